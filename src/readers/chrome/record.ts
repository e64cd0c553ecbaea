import type { LaneWriter } from '../../model/lane-writer.ts';
import type { CallKey } from '../../model/rows.ts';
import type { StringId, StringTable } from '../../model/strings.ts';
import { type Field, RecordScanner } from '../json/record-scanner.ts';
import { ValueType } from '../json/templates.ts';

export const ABSENT = -1;

/** Past this many, the strings of arguments are unlikely to repeat, and are kept with their events. */
const MAX_SHARED_STRINGS = 1 << 16;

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
  'bind_id',
  'flow_in',
  'flow_out',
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
  /** What is shown with the event: its category, and all under `args`. */
  shown: { field: number; key: StringId; text: string; inArgs: boolean }[];
}

function layoutOf(fields: Field[], strings: StringTable): Layout {
  const find = <Key extends string>(keys: readonly Key[], inArgs: boolean): Record<Key, number> =>
    Object.fromEntries(
      keys.map((key) => [key, fields.findIndex((field) => field.inArgs === inArgs && field.key.toLowerCase() === key)]),
    ) as Record<Key, number>;
  const own = find(OWN_KEYS, false);
  const shown = fields.flatMap(({ key, inArgs }, field) =>
    (inArgs && !key.startsWith('rankline_')) || field === own.cat
      ? [{ field, key: strings.idOf(key), text: key, inArgs }]
      : [],
  );
  return {
    own,
    arg: find(ARG_KEYS, true),
    types: fields.map(({ type }) => type),
    shown,
    hasArgs: shown.some(({ inArgs }) => inArgs),
  };
}

/** The values that most records repeat. */
function mayFix({ key, inArgs }: Field): boolean {
  return !inArgs && (key === 'name' || key === 'cat');
}

/** The record that was just scanned. Any field may be absent, and a number may be written as a string. */
export class EventRecord extends RecordScanner<Layout> {
  /** From the scanner's string ids to the builder's. */
  private readonly sharedIds: StringId[] = [];

  constructor(private readonly table: StringTable) {
    super((fields) => layoutOf(fields, table), mayFix);
  }

  /** Whether the field holds a number, which is then in `wholes` and `fractions`. */
  holdsNumber(field: number): boolean {
    if (field === ABSENT) return false;
    return this.layout.types[field] === ValueType.number || this.readQuotedNumber(field);
  }

  numberOr(field: number, fallback: number): number {
    return this.holdsNumber(field) ? this.numberOf(field) : fallback;
  }

  textOr(field: number, fallback = ''): string {
    if (field === ABSENT) return fallback;
    return this.layout.types[field] === ValueType.string
      ? this.strings.texts[this.stringIdOf(field)]
      : this.textOf(field);
  }

  /** An index into `strings.texts`, for a field of any type. */
  textIdOf(field: number): number {
    if (field === ABSENT) return this.strings.idOf(this.bytes, 0, 0);
    if (this.layout.types[field] === ValueType.string) return this.stringIdOf(field);
    return this.strings.idOf(this.bytes, this.from[field], this.to[field]);
  }

  /** A number that differs for different values, to look things up by. */
  codeOf(field: number): number {
    const isWhole = field !== ABSENT && this.layout.types[field] === ValueType.number && this.fractions[field] === 0;
    return isWhole && Math.abs(this.wholes[field]) <= Number.MAX_SAFE_INTEGER
      ? this.wholes[field]
      : -0.5 - this.textIdOf(field);
  }

  /** The builder's id of the field's text. */
  sharedIdOf(field: number): StringId {
    const id = this.textIdOf(field);
    while (this.sharedIds.length <= id) this.sharedIds.push(-1);
    if (this.sharedIds[id] < 0) this.sharedIds[id] = this.table.idOf(this.strings.texts[id]);
    return this.sharedIds[id];
  }

  /** Adds to the lane's last event. `skipped` is a field that the event already stands for. */
  writeArgs({ args }: LaneWriter, skipped = ABSENT, withCategory = true): void {
    const { shown, types } = this.layout;
    for (let index = 0; index < shown.length; index++) {
      const { field, key, inArgs } = shown[index];
      if (field === skipped || !(inArgs || withCategory)) continue;
      if (types[field] === ValueType.number && Math.abs(this.wholes[field]) <= Number.MAX_SAFE_INTEGER) {
        args.number(key, this.fractions[field] === 0 ? this.wholes[field] : this.exactNumberOf(field));
      } else if (types[field] !== ValueType.string) args.json(key, this.bytes, this.from[field], this.to[field]);
      else if (!inArgs || this.sharedIds.length < MAX_SHARED_STRINGS) args.string(key, this.sharedIdOf(field));
      else args.text(key, this.textOf(field));
    }
  }

  /** Ends a slice, and adds this record's arguments to it. */
  leave(lane: LaneWriter, endNs: number, key: CallKey): void {
    const { hasArgs } = this.layout;
    if (lane.leave(endNs, key, hasArgs) && hasArgs) this.writeArgs(lane, ABSENT, false);
  }

  /** A whole part plus a fraction can be one bit off the number as it was written, which would show. */
  exactNumberOf(field: number): number {
    const sum = this.numberOf(field);
    const rounded = Math.round(sum * 1e6) / 1e6;
    return Math.abs(rounded - sum) <= Math.abs(sum) * 4e-16 ? rounded : Number(this.textOf(field));
  }

  private readQuotedNumber(field: number): boolean {
    const { bytes } = this;
    const to = this.to[field];
    let at = this.from[field];
    let whole = 0;
    for (; at < to && bytes[at] >= 48 && bytes[at] <= 57; at++) whole = whole * 10 + (bytes[at] - 48);
    this.wholes[field] = whole;
    this.fractions[field] = 0;
    if (at === to) return to > this.from[field];
    const [, sign, digits, fraction = ''] = /^\s*(-?)(\d+)(\.\d+)?\s*$/.exec(this.textOf(field)) ?? [];
    this.wholes[field] = Number(sign + digits);
    this.fractions[field] = Number(`${sign}0${fraction}`);
    return digits !== undefined;
  }
}
