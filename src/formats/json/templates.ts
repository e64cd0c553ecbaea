import { countNewlines, NEWLINE } from './syntax.ts';

export const ValueType = { number: 0, string: 1, json: 2 } as const;
export type ValueType = (typeof ValueType)[keyof typeof ValueType];
/** In place of a value's type: the record ends after this text. */
export const RECORD_END = 3;

const MAX_EDGES = 1 << 14;
/** Edges are tried in turn, so a value that varies too much stops being part of the text. */
const MAX_FIXED_SIBLINGS = 24;
const MAX_SIBLINGS = 64;

/** A stretch of fixed text, and the value that follows it. */
export class Edge<Leaf> {
  readonly length: number;
  /** The text in words of eight bytes, the last of which overlaps the one before; or its bytes, if it has fewer. */
  readonly words: Float64Array;
  readonly newlines: number;
  child: Edge<Leaf> | null = null;
  sibling: Edge<Leaf> | null = null;
  /** For the last edge of a record. */
  leaf: Leaf | null = null;

  constructor(
    readonly text: Uint8Array,
    readonly type: number,
    readonly field: number,
  ) {
    const view = new DataView(text.buffer, text.byteOffset, text.length);
    this.length = text.length;
    this.newlines = text.includes(NEWLINE) ? countNewlines(text, 0, text.length) : 0;
    const wordAt = (_: unknown, word: number): number => view.getFloat64(Math.min(8 * word, text.length - 8), true);
    this.words =
      text.length < 8 ? Float64Array.from(text) : Float64Array.from({ length: Math.ceil(text.length / 8) }, wordAt);
  }

  /** The bytes must reach to the end of the text. */
  isAt(view: DataView, at: number): boolean {
    const { words, length } = this;
    if (length < 8) {
      for (let i = 0; i < length; i++) if (view.getUint8(at + i) !== words[i]) return false;
      return true;
    }
    // Like texts differ most often at their ends.
    let word = words.length - 1;
    if (view.getFloat64(at + length - 8, true) !== words[word]) return false;
    while (--word >= 0) if (view.getFloat64(at + 8 * word, true) !== words[word]) return false;
    return true;
  }
}

/** A record that was parsed, to learn from. */
export interface Sample {
  view: DataView;
  start: number;
  end: number;
  /** By field. `mayFix`: its value is a string that may become part of the fixed text. */
  values: { from: number; to: number; type: ValueType; mayFix: boolean }[];
}

/**
 * A tree of the fixed text between the values of the records seen so far. Tracers print few shapes of record, so most
 * can be checked against it eight bytes at a time, with no look at their keys.
 */
export class Templates<Leaf> {
  readonly root = new Edge<Leaf>(new Uint8Array(0), RECORD_END, 0);
  private edgeCount = 0;

  /** Gives the record's leaf, or null if there is no room for it. `leafFor` learns which values were fixed. */
  add(sample: Sample, leafFor: (isFixed: boolean[]) => Leaf): Leaf | null {
    const { values } = sample;
    const isFixed = values.map(() => true);
    let edge: Edge<Leaf> | null = this.root;
    for (let next = 0, at = sample.start; edge && next <= values.length; ) {
      let field = next;
      while (values[field]?.mayFix) field++;
      const parent: Edge<Leaf> = edge;
      edge = field > next ? this.childFor(parent, sample, at, field, MAX_FIXED_SIBLINGS) : null;
      edge ??= this.childFor(parent, sample, at, next, MAX_SIBLINGS);
      next = (edge?.field ?? 0) + 1;
      at = values[next - 1]?.to;
      isFixed[next - 1] = false;
    }
    if (edge) edge.leaf ??= leafFor(isFixed);
    return edge?.leaf ?? null;
  }

  /** The edge for the text from `at` up to this field's value. */
  private childFor(
    parent: Edge<Leaf>,
    { view, end, values }: Sample,
    at: number,
    field: number,
    maxSiblings: number,
  ): Edge<Leaf> | null {
    const { from = end, type = RECORD_END } = values[field] ?? {};
    let last: Edge<Leaf> | null = null;
    let siblings = 0;
    for (let edge = parent.child; edge; edge = edge.sibling, siblings++) {
      if (edge.length === from - at && edge.type === type && edge.field === field && edge.isAt(view, at)) return edge;
      last = edge;
    }
    if (siblings >= maxSiblings || this.edgeCount >= MAX_EDGES) return null;
    const text = new Uint8Array(view.buffer, view.byteOffset + at, from - at).slice();
    const edge = new Edge<Leaf>(text, type, field);
    this.edgeCount++;
    if (last) last.sibling = edge;
    else parent.child = edge;
    return edge;
  }
}
