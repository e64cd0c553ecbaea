import type { LaneWriter } from '../../model/lane-writer.ts';
import type { CallKey } from '../../model/rows.ts';
import type { StringId, StringTable } from '../../model/strings.ts';
import { MAX_LAYOUTS, RecordScanner } from '../json/record-scanner.ts';
import { ValueType } from '../json/templates.ts';
import { ABSENT, type Layout, layoutOf, mayFix } from './layout.ts';

/** Past this many, the strings of arguments are unlikely to repeat, and are kept with their events. */
const MAX_SHARED_STRINGS = 1 << 16;
/** A scanner that has seen more strings than this is not passed on to the next piece. */
const MAX_INHERITED_STRINGS = 1 << 12;

/** The ids that one piece's builder has for what the scanner knows. */
export class BuilderIds {
  /** By the scanner's string id; -1 until it is needed. */
  readonly ofString: StringId[] = [];
  /** By the layout's id, the keys in the order of `shown`. */
  readonly ofLayout = new Map<number, StringId[]>();

  constructor(readonly table: StringTable) {}
}

/** The record that was just scanned. Any field may be absent, and a number may be written as a string. */
export class EventRecord extends RecordScanner<Layout> {
  /** Of the piece that is being read. Pieces take turns, so each sets this before it scans. */
  ids!: BuilderIds;

  constructor() {
    let layoutCount = 0;
    super((fields) => layoutOf(fields, layoutCount++), mayFix);
  }

  /** The letter of `ph`, or 0. */
  get phase(): number {
    const { phase, own } = this.layout;
    return phase === ABSENT ? this.bytes[this.from[own.ph]] : phase;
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
    const { ofString, table } = this.ids;
    while (ofString.length <= id) ofString.push(-1);
    if (ofString[id] < 0) ofString[id] = table.idOf(this.strings.texts[id]);
    return ofString[id];
  }

  /** Adds to the lane's last event. `skipped` is a field that the event already stands for. */
  writeArgs({ args }: LaneWriter, skipped = ABSENT, withCategory = true): void {
    const keys = this.keyIds();
    const { shown, types } = this.layout;
    for (let index = 0; index < shown.length; index++) {
      const { field, inArgs } = shown[index];
      const key = keys[index];
      if (field === skipped || !(inArgs || withCategory)) continue;
      if (types[field] === ValueType.number && Math.abs(this.wholes[field]) <= Number.MAX_SAFE_INTEGER) {
        args.number(key, this.exactNumberOf(field));
      } else if (types[field] !== ValueType.string) args.json(key, this.bytes, this.from[field], this.to[field]);
      else if (!inArgs || this.ids.ofString.length < MAX_SHARED_STRINGS) args.string(key, this.sharedIdOf(field));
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
    return this.fractions[field] === 0 ? this.wholes[field] : Number(this.textOf(field));
  }

  keyIds(): StringId[] {
    const { ofLayout, table } = this.ids;
    const { id, shown } = this.layout;
    const keys = ofLayout.get(id) ?? shown.map(({ text }) => table.idOf(text));
    if (ofLayout.size < MAX_LAYOUTS) ofLayout.set(id, keys);
    return keys;
  }

  private readQuotedNumber(field: number): boolean {
    if (this.shape.fixedIds[field] >= 0) return false;
    const [, sign, digits, fraction = ''] = /^\s*(-?)(\d+)(\.\d+)?\s*$/.exec(this.textOf(field)) ?? [];
    this.wholes[field] = Number(sign + digits);
    this.fractions[field] = Number(`${sign}0${fraction}`);
    return digits !== undefined;
  }
}

let inherited: EventRecord | undefined;

/** Learning and compiling the shapes of records costs as much as reading megabytes, so pieces share a scanner. */
export function sharedRecord(): EventRecord {
  if (!inherited || inherited.strings.texts.length > MAX_INHERITED_STRINGS) inherited = new EventRecord();
  return inherited;
}
