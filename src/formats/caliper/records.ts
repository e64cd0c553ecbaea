import type { PartBuilder } from '../../model/part-builder.ts';
import { ByteStrings, textOf } from '../files/byte-strings.ts';

import { isDigit, isLineEnd, LineParser, lineEndAt } from '../files/lines.ts';
import { type EventContext, EventWriter } from './events.ts';
import { type Attribute, NO_SLOT, SLOT_COUNT, Slot, Tree } from './tree.ts';

const COMMA = 44;
const EQUALS = 61;
const BACKSLASH = 92;
const LOWER_CASE = 32;
const [A, C, D, G, I, N, P, R] = [...'acdginpr'].map((letter) => letter.charCodeAt(0));
const RECORD_KEY = '__rec=';

function unescaped(bytes: Uint8Array): string {
  return textOf(bytes).replace(/\\(.)/gs, (_, escaped) => (escaped === 'n' ? '\n' : escaped));
}

function takesNumbers({ isText, slot }: Attribute): boolean {
  return !isText && slot !== Slot.comm;
}

/** The values of one `key=a=b=c` field. */
class List {
  count = 0;
  /** NaN where a value is not a plain whole number. */
  readonly numbers: number[] = [];
  readonly starts: number[] = [];
  readonly ends: number[] = [];

  /** From the field's first `=`. Gives the index of the comma or line end after it. */
  parse(bytes: Uint8Array, from: number): number {
    let at = from;
    let count = 0;
    while (bytes[at] === EQUALS) {
      const start = ++at;
      let number = 0;
      for (; isDigit(bytes[at]); at++) number = number * 10 + (bytes[at] - 48);
      let byte = bytes[at];
      for (; byte !== EQUALS && byte !== COMMA && !isLineEnd(byte); byte = bytes[++at]) {
        if (byte > 32 || at === start) number = NaN;
        if (byte === BACKSLASH && !isLineEnd(bytes[at + 1])) at++;
      }
      this.numbers[count] = at === start ? NaN : number;
      this.starts[count] = start;
      // White space at the end of a line is an editor's, and no part of the value.
      let end = at;
      if (byte !== EQUALS && byte !== COMMA) while (end > start && bytes[end - 1] <= 32) end--;
      this.ends[count++] = end;
    }
    this.count = count;
    return at;
  }
}

/** Reads the records of one .cali file. */
export class RecordParser extends LineParser {
  readonly events: EventWriter;
  hasGlobals = false;
  isTorn = false;
  private readonly tree: Tree;
  private readonly texts = new ByteStrings(unescaped);

  private readonly id = new List();
  private readonly refs = new List();
  private readonly attributes = new List();
  private readonly data = new List();
  private readonly parent = new List();
  private readonly ignored = new List();

  constructor(
    path: string,
    private readonly builder: PartBuilder,
  ) {
    super(path);
    this.tree = new Tree(builder.strings);
    this.events = new EventWriter(path, this.tree, builder, () => this.place());
  }

  protected line(bytes: Uint8Array, from: number): number {
    const isRecord = bytes[from] === RECORD_KEY.charCodeAt(0) && bytes[from + RECORD_KEY.length - 1] === EQUALS;
    const kind = isRecord ? bytes[from + RECORD_KEY.length] | LOWER_CASE : 0;
    const end = isRecord ? this.fields(bytes, from) : lineEndAt(bytes, from);
    // The globals come last in a whole file, so any other last line without its line end is torn.
    const isUsed = (kind === G || !this.isUnterminated) && this.record(kind, bytes);
    if (!isUsed && this.isUnterminated) {
      this.isTorn = true;
      this.builder.damage('truncated-file', 'it ends inside a record', this.place(), 0);
    } else if (!isUsed) {
      const cause = 'it is not a whole Caliper record, or refers to one that is missing';
      this.builder.damage('skipped-records', cause, this.place());
    }
    return end;
  }

  private fields(bytes: Uint8Array, from: number): number {
    this.id.count = this.refs.count = this.attributes.count = this.data.count = this.parent.count = 0;
    for (let at = from; ; at++) {
      const list = this.listOf(bytes[at] | LOWER_CASE);
      while (bytes[at] !== EQUALS && bytes[at] !== COMMA && !isLineEnd(bytes[at])) at++;
      at = list.parse(bytes, at);
      if (bytes[at] !== COMMA) return at;
    }
  }

  private listOf(initial: number): List {
    if (initial === R) return this.refs;
    if (initial === A) return this.attributes;
    if (initial === D) return this.data;
    return initial === I ? this.id : initial === P ? this.parent : this.ignored;
  }

  private record(kind: number, bytes: Uint8Array): boolean {
    if (kind === N) return this.node(bytes);
    const context = kind === C || kind === G ? this.contextOfRecord() : null;
    if (!context || !this.fillSlots(context, bytes)) return false;
    if (kind === G) {
      this.events.writeGlobals(context.slots);
      this.hasGlobals = true;
      return true;
    }
    this.events.write(context);
    return true;
  }

  private node(bytes: Uint8Array): boolean {
    const { id, attributes, data, parent } = this;
    if (id.count !== 1 || attributes.count !== 1 || Number.isNaN(id.numbers[0])) return false;
    const text = data.count === 0 ? '' : unescaped(bytes.subarray(data.starts[0], data.ends[data.count - 1]));
    return this.tree.define(id.numbers[0], attributes.numbers[0], text, parent.count ? parent.numbers[0] : undefined);
  }

  private contextOfRecord(): EventContext | null {
    const { refs, attributes, tree } = this;
    const nodes = refs.numbers.slice(0, refs.count).map((id) => tree.nodes.get(id));
    const own = attributes.numbers.slice(0, attributes.count).map((id) => tree.attributes.get(id));
    if (!nodes.every((node) => node !== undefined) || !own.every((attribute) => attribute !== undefined)) return null;
    const slots: number[] = [];
    while (slots.length < SLOT_COUNT) slots.push(NaN);
    for (const { slots: pairs } of nodes) for (let at = 0; at < pairs.length; at += 2) slots[pairs[at]] = pairs[at + 1];
    const trigger = own.findLast(({ action }) => action) ?? tree.attributes.get(slots[Slot.trigger]);
    return { slots, attributes: own, trigger };
  }

  private fillSlots({ slots, attributes }: EventContext, bytes: Uint8Array): boolean {
    const { data, tree } = this;
    if (attributes.length !== data.count) return false;
    for (let index = 0; index < attributes.length; index++) {
      const attribute = attributes[index];
      if (attribute.slot === NO_SLOT) continue;
      const number = data.numbers[index];
      if (number >= 0 && takesNumbers(attribute)) {
        slots[attribute.slot] = number * attribute.scale;
      } else {
        const text = this.texts.idOf(bytes, data.starts[index], data.ends[index]);
        slots[attribute.slot] = tree.valueOf(attribute, this.texts.texts[text]);
      }
    }
    return true;
  }
}
