import { MAX_DIGITS, writeDigitTables } from '../wasm/digit-code.ts';
import { type Call, Program, type Running } from '../wasm/program.ts';
import { Window } from '../wasm/window.ts';
import * as Matcher from './matcher-code.ts';
import { Result } from './matcher-code.ts';
import { countNewlines } from './syntax.ts';
import type { Edge, Templates } from './templates.ts';
import { LOOKAHEAD, MAX_TEMPLATE_FIELDS, type Values } from './values.ts';

/** Longer code takes longer to compile than it saves. It bounds the slots too. */
export const MAX_EDGES = 256;
const MAX_TEXT_BYTES = 1024;
const LEAST_WALKS = 2;

/** A reader's own code, which may take a matched record so that it never reaches JavaScript. */
export interface Taker {
  memoryBytes: number;
  /** The function gets the shape's slot and the window's shift, and gives 1 if it took the record. */
  define(program: Program): Call;
}

/** The edges of the most walked shapes, those of the first in front. */
function mostUsedEdges<Shape>({ ends }: Templates<Shape>): Edge<Shape>[] {
  const chosen = new Set<Edge<Shape>>();
  for (const end of ends.filter(({ walks }) => walks >= LEAST_WALKS).sort((a, b) => b.walks - a.walks)) {
    const path: Edge<Shape>[] = [];
    for (let edge = end; edge.parent && !chosen.has(edge); edge = edge.parent) path.push(edge);
    // A zero would match the padding after the window.
    if (path.some(({ text }) => text.length > MAX_TEXT_BYTES || text.includes(0))) continue;
    if (chosen.size + path.length <= MAX_EDGES) for (const edge of path) chosen.add(edge);
  }
  return [...chosen];
}

/** Matches the commonest shapes of record several times as fast as a walk of their tree. */
export class CompiledTemplates<Shape> {
  /** Of the record that `next` gave. Its slot is its index in `shapes`. */
  slot = 0;
  start = 0;
  newlines = 0;
  /** Where `next` found no record: the end of the last one that was taken. */
  resumeAt = 0;
  /** The line ends that `next` passed, up to `start` or else `resumeAt`. */
  lines = 0;
  readonly memory: ArrayBuffer;
  readonly window: Window;
  private readonly results: Int32Array;
  private readonly main: Running['main'];

  private constructor(
    { memory, main }: Running,
    readonly shapes: Shape[],
    private readonly values: Values,
  ) {
    this.memory = memory;
    this.main = main;
    this.window = new Window(memory, Matcher.WINDOW);
    this.results = new Int32Array(memory, Matcher.RESULTS, Object.keys(Result).length);
    writeDigitTables(memory);
    new Float64Array(memory, Matcher.POWERS).set(
      Array.from({ length: MAX_DIGITS }, (_, power) => Number(`1e${power}`)),
    );
    new Uint8Array(memory, Matcher.CLASSES).set(Array.from({ length: 256 }, (_, byte) => Matcher.classOf(byte)));
    values.moveColumns({
      wholes: new Float64Array(memory, Matcher.WHOLES, MAX_TEMPLATE_FIELDS),
      fractions: new Float64Array(memory, Matcher.FRACTIONS, MAX_TEMPLATE_FIELDS),
      from: new Int32Array(memory, Matcher.FROM, MAX_TEMPLATE_FIELDS),
      to: new Int32Array(memory, Matcher.TO, MAX_TEMPLATE_FIELDS),
      hashes: new Int32Array(memory, Matcher.HASHES, MAX_TEMPLATE_FIELDS),
    });
  }

  /** Null where WebAssembly cannot run. */
  static of<Shape>(templates: Templates<Shape>, values: Values, taker?: Taker): CompiledTemplates<Shape> | null {
    const edges = mostUsedEdges(templates);
    const ends = edges.filter(({ leaf }) => leaf !== null);
    const program = new Program();
    const rare = {
      number: program.host((field, address) => compiled?.readNumber(field, address) ?? -1),
      json: program.host((_field, address) => compiled?.readJson(address) ?? -1),
    };
    Matcher.defineMatcher(program, edges, ends, rare, taker?.define(program));
    const running = program.start(Matcher.TAKER + (taker?.memoryBytes ?? 0));
    const shapes = ends.map(({ leaf }) => leaf as Shape);
    const compiled: CompiledTemplates<Shape> | null = running && new CompiledTemplates(running, shapes, values);
    return compiled;
  }

  /** From the end of a record in the values' bytes, gives the end of the next that is not taken, or -1. */
  next(from: number): number {
    const { window, results } = this;
    let address = -1;
    this.resumeAt = from;
    this.lines = 0;
    do {
      if (window.mustMoveTo(this.resumeAt)) window.moveTo(this.values.bytes, this.resumeAt);
      address = this.main(this.resumeAt - window.shift, window.shift);
      this.resumeAt = results[Result.resumeAt];
      this.lines += results[Result.lines];
    } while (address < 0 && window.mustMoveTo(this.resumeAt));
    this.slot = results[Result.slot];
    this.start = results[Result.start];
    this.newlines = results[Result.newlines];
    return address < 0 ? -1 : address + window.shift;
  }

  private readNumber(field: number, address: number): number {
    const { values, window } = this;
    const limit = window.end - LOOKAHEAD;
    const at = address + window.shift;
    return this.addressOf(at <= limit ? values.matchNumber(field, at, limit) : -1);
  }

  private readJson(address: number): number {
    const at = address + this.window.shift;
    const end = this.values.matchJson(at);
    this.results[Result.newlines] += countNewlines(this.values.bytes, at, end);
    return this.addressOf(end);
  }

  private addressOf(at: number): number {
    return at < 0 || at > this.window.end ? -1 : at - this.window.shift;
  }
}
