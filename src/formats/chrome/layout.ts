import type { Field } from '../json/record-scanner.ts';
import type { ValueType } from '../json/templates.ts';

export const ABSENT = -1;

const OWN_KEYS = [
  'ph',
  'name',
  'cat',
  'ts',
  'dur',
  'tdur',
  'pid',
  'tid',
  'id',
  'id2',
  'bp',
  'bind_id',
  'flow_in',
  'flow_out',
  'sf',
  'stack',
] as const;
const ARG_KEYS = [
  'name',
  'value',
  'labels',
  'sort_index',
  'fname',
  'fhash',
  'ret',
  'size',
  'hostname',
  'dtype',
  'in msg nelems',
  'input dims',
  'input type',
  'rankline_rank',
  'rankline_world_size',
  'rankline_calls',
  'rankline_step',
] as const;

/** Which field of a record holds what. */
export interface Layout {
  own: Record<(typeof OWN_KEYS)[number], number>;
  arg: Record<(typeof ARG_KEYS)[number], number>;
  types: ValueType[];
  hasArgs: boolean;
  /** A number of its own among the scanner's layouts. */
  id: number;
  /** The letter of `ph` where the layout fixes it, 0 where it has none, and else `ABSENT`. */
  phase: number;
  /** What is shown with the event: its category, and all under `args`. */
  shown: { field: number; text: string; inArgs: boolean }[];
}

function phaseOf(field: Field | undefined): number {
  return field?.fixedText === undefined ? (field ? ABSENT : 0) : field.fixedText.charCodeAt(0) || 0;
}

export function layoutOf(fields: Field[], id: number): Layout {
  const find = <Key extends string>(keys: readonly Key[], inArgs: boolean): Record<Key, number> =>
    Object.fromEntries(
      keys.map((key) => [key, fields.findIndex((field) => field.inArgs === inArgs && field.key.toLowerCase() === key)]),
    ) as Record<Key, number>;
  const own = find(OWN_KEYS, false);
  const shown = fields.flatMap(({ key, inArgs }, field) =>
    (inArgs && !key.startsWith('rankline_')) || field === own.cat ? [{ field, text: key, inArgs }] : [],
  );
  return {
    own,
    arg: find(ARG_KEYS, true),
    types: fields.map(({ type }) => type),
    shown,
    id,
    phase: phaseOf(fields[own.ph]),
    hasArgs: shown.some(({ inArgs }) => inArgs),
  };
}

/** The values that most records repeat. */
export function mayFix({ key, inArgs }: Field, text: string): boolean {
  return inArgs
    ? text === '' || key === 'Trace name' || text.startsWith('MPI_COMM_')
    : key === 'name' || key === 'cat' || key === 'ph';
}
