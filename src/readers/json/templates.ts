import { grown } from '../../model/columns.ts';

export const ValueType = { number: 0, string: 1, json: 2 } as const;
export type ValueType = (typeof ValueType)[keyof typeof ValueType];
/** In place of a value's type: the record ends after this text. */
export const RECORD_END = 3;

// An edge is a run of ints: these fields, then its text as little-endian words, the last one padded with zeros.
export const LENGTH = 0;
export const TYPE = 1;
/** The first edge that may follow; for the last edge of a record, the index of its layout. */
export const CHILD = 2;
export const SIBLING = 3;
export const NEWLINES = 4;
export const WORDS = 5;

const MAX_INTS = 1 << 20;
const MAX_SIBLINGS = 48;

/**
 * A tree of the fixed text between the values of the records seen so far. Tracers print few shapes of record, so most
 * can be checked against it four bytes at a time, with no look at their keys.
 */
export class Templates {
  /** Edge 0 is the root and matches nothing, so 0 also means "no edge". */
  edges = new Int32Array(512);
  private used = WORDS;

  /** `texts` has one more entry than `types`: the text after the last value. */
  add(texts: Uint8Array[], types: number[], layoutIndex: number): void {
    let parent = 0;
    for (const [place, text] of texts.entries()) {
      parent = this.childFor(parent, text, types[place] ?? RECORD_END);
      if (parent === 0) return;
    }
    this.edges[parent + CHILD] = layoutIndex;
  }

  private childFor(parent: number, text: Uint8Array, type: number): number {
    const words = new Int32Array((text.length >> 2) + 1);
    new Uint8Array(words.buffer).set(text);
    let link = parent + CHILD;
    let siblings = 0;
    for (let edge = this.edges[link]; edge !== 0; edge = this.edges[link], siblings++) {
      const { edges } = this;
      const isSame = edges[edge + LENGTH] === text.length && edges[edge + TYPE] === type;
      if (isSame && words.every((word, i) => edges[edge + WORDS + i] === word)) return edge;
      link = edge + SIBLING;
    }
    const edge = this.used;
    const end = edge + WORDS + words.length;
    if (siblings >= MAX_SIBLINGS || end > MAX_INTS) return 0;
    if (end > this.edges.length) this.edges = grown(this.edges, 2 * end);
    this.edges.set([text.length, type, 0, 0, text.filter((byte) => byte === 0x0a).length], edge);
    this.edges.set(words, edge + WORDS);
    this.edges[link] = edge;
    this.used = end;
    return edge;
  }
}
