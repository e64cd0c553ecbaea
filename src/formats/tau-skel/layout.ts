import type { Field } from '../json/record-scanner.ts';
import { ValueType } from '../json/templates.ts';

export const ABSENT = -1;

/** Which field of a record holds what, in any of TAU's dialects. */
export interface Layout {
  start: number;
  duration: number;
  name: number;
  category: number;
  thread: number;
  step: number;
  /** How many calls a record from `rankline convert` stands for. */
  calls: number;
  hasOldKeys: boolean;
  comm: number;
  commOut: number;
  root: number;
  /** `size` alone, which the op stands for; and the field that best gives a collective's bytes. */
  size: number;
  bytes: number;
  path: number;
  result: number;
  /** Present on stdio calls, whose result counts items. */
  items: number;
  stream: number;
  /** Everything but the record's own keys. */
  args: ArgField[];
  /** A number of its own among the scanner's layouts. */
  id: number;
}

export interface ArgField {
  field: number;
  text: string;
  type: ValueType;
  isAddress: boolean;
  fixedText: string | undefined;
}

/** Buffer addresses seldom repeat, and would swell the string table. */
const ADDRESS_KEYS = new Set(['buf', 'ptr', 'vec']);

const FIXED_KEYS = new Set(['function', 'name', 'type', 'cat', 'ph']);

/** The values that are the same on every rank. */
export function mayFix({ key, inArgs }: Field, text: string): boolean {
  return (!inArgs && FIXED_KEYS.has(key)) || text.startsWith('MPI_COMM_');
}

export function layoutOf(fields: Field[], id: number): Layout {
  const keys = fields.map(({ key }) => key.toLowerCase());
  const find = (type: ValueType | null, wanted: string[], mayBeInArgs: boolean): number => {
    const places = wanted.map((key) =>
      fields.findIndex(
        (field, i) => keys[i] === key && field.type === (type ?? field.type) && (mayBeInArgs || !field.inArgs),
      ),
    );
    return places.find((place) => place !== ABSENT) ?? ABSENT;
  };
  const hasOldKeys = find(null, ['timestamp'], false) !== ABSENT;
  const own = {
    start: find(ValueType.number, [hasOldKeys ? 'timestamp' : 'ts'], false),
    duration: find(ValueType.number, [hasOldKeys ? 'duration' : 'dur'], false),
    name: find(ValueType.string, [hasOldKeys ? 'function' : 'name'], false),
    category: find(ValueType.string, [hasOldKeys ? 'type' : 'cat'], false),
    thread: find(ValueType.number, ['tid'], false),
    step: find(ValueType.number, ['step'], false),
    calls: find(ValueType.number, ['rankline_calls'], false),
  };
  const notArgs = new Set([...Object.values(own), find(null, ['ph'], false), find(null, ['pid'], false)]);
  const isRepeat = (i: number): boolean => keys[i] === 'pathname' && keys.indexOf(keys[i]) < i;
  return {
    ...own,
    id,

    hasOldKeys,
    comm: find(ValueType.string, ['comm_in', 'comm', 'local_comm'], true),
    commOut: find(ValueType.string, ['comm_out'], true),
    root: find(ValueType.number, ['root'], true),
    size: find(ValueType.number, ['size'], true),
    bytes: find(ValueType.number, ['size', 'sendsize', 'sendbytes', 'recvsize', 'recvbytes', 'bytes'], true),
    path: find(ValueType.string, ['pathname', 'path'], true),
    result: find(ValueType.number, ['return'], true),
    items: find(ValueType.number, ['nmemb'], true),
    stream: find(null, ['stream'], true),
    args: fields
      .map(({ key, type, fixedText }, field) => ({
        field,
        text: key,
        type,
        isAddress: ADDRESS_KEYS.has(key),
        fixedText,
      }))
      .filter(({ field }) => !notArgs.has(field) && !isRepeat(field)),
  };
}
