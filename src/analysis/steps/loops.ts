// Finds the loops in a sequence of calls, nested ones included.
//
// A stretch that is directly repeated is folded into one item, whose symbol stands for its body whatever the number of
// repetitions. Short bodies are folded first, so that an outer loop repeats exactly even where its inner loops vary in
// length. Each pass tries, at each place, only the next few recurrences of its symbol, and compares them by hash; the
// number of passes is bounded, so the time is linear.
import type { Pacer } from '../../base/pacer.ts';

const LONGEST_BODY = 4096;
const RECURRENCES_TRIED = 24;
const MAX_PASSES = 48;
const HASH_FACTOR = 0x9e3779b1;

/** One stretch of repetitions. Places count the calls of the sequence. */
export interface LoopRun {
  /** Where each iteration starts, and then where the last one ends. */
  edges: Int32Array;
}

export interface Loop {
  body: number[];
  runs: LoopRun[];
}

export interface Loops {
  /** By symbol. Calls keep their own symbols, also when one is repeated by itself; other loops get higher ones. */
  bySymbol: (Loop | undefined)[];
  callSymbolCount: number;
}

/** `starts` has one more entry, for the end. */
interface Items {
  symbols: Int32Array;
  starts: Int32Array;
}

function isSame(symbols: Int32Array, a: number, b: number, length: number): boolean {
  for (let i = 0; i < length; i++) if (symbols[a + i] !== symbols[b + i]) return false;
  return true;
}

class Folder {
  readonly bySymbol: (Loop | undefined)[];
  /** By a hash that is the same for all rotations of a body. */
  private readonly symbolsByCycle = new Map<number, number[]>();
  private readonly powers = new Int32Array(LONGEST_BODY + 1);

  constructor(callSymbolCount: number) {
    this.bySymbol = new Array(callSymbolCount).fill(undefined);
    this.powers[0] = 1;
    for (let i = 1; i <= LONGEST_BODY; i++) this.powers[i] = Math.imul(this.powers[i - 1], HASH_FACTOR);
  }

  /** Writes the folded items over the given ones. */
  pass({ symbols, starts }: Items, longestBody: number): Items {
    const count = symbols.length;
    const [hashes, next] = [new Int32Array(count + 1), new Int32Array(count)];
    const upcoming = new Int32Array(this.bySymbol.length).fill(count);
    for (let i = 0; i < count; i++) hashes[i + 1] = Math.imul(hashes[i], HASH_FACTOR) + symbols[i] + 1;
    for (let i = count - 1; i >= 0; i--) [next[i], upcoming[symbols[i]]] = [upcoming[symbols[i]], i];
    const hashOf = (at: number, length: number): number =>
      (hashes[at + length] - Math.imul(hashes[at], this.powers[length])) | 0;
    let kept = 0;
    for (let at = 0; at < count; ) {
      let period = 0;
      for (let tries = 0, again = next[at]; period === 0 && tries < RECURRENCES_TRIED; tries++, again = next[again]) {
        const length = again - at;
        if (length > longestBody || again + length > count) break;
        if (hashOf(at, length) === hashOf(again, length) && isSame(symbols, at, again, length)) period = length;
      }
      const [symbol, shift] = period > 0 ? this.loopAt(symbols, at, period) : [0, 1];
      for (const end = at + shift; at < end; at++, kept++) [symbols[kept], starts[kept]] = [symbols[at], starts[at]];
      if (period === 0) continue;
      let trips = 1;
      while (at + (trips + 1) * period <= count && isSame(symbols, at, at + trips * period, period)) trips++;
      const edges = Int32Array.from({ length: trips + 1 }, (_, trip) => starts[at + trip * period]);
      (this.bySymbol[symbol] as Loop).runs.push({ edges });
      [symbols[kept], starts[kept++]] = [symbol, starts[at]];
      at += trips * period;
    }
    starts[kept] = starts[count];
    return { symbols: symbols.subarray(0, kept), starts };
  }

  /** The loop's symbol, and how far on its body starts: a loop that is met again in mid-body keeps its first form. */
  private loopAt(symbols: Int32Array, at: number, period: number): [symbol: number, shift: number] {
    let cycle = period;
    for (let i = at; i < at + period; i++)
      cycle = (cycle + Math.imul(symbols[i] + 1, symbols[i + 1] * HASH_FACTOR + 7)) | 0;
    const known = this.symbolsByCycle.get(cycle) ?? [];
    for (const symbol of known) {
      const { body } = this.bySymbol[symbol] as Loop;
      for (let shift = 0; shift < period && body.length === period; shift++)
        if (body.every((item, i) => item === symbols[at + shift + i])) return [symbol, shift];
    }
    const body = Array.from(symbols.subarray(at, at + period));
    const symbol = period === 1 ? body[0] : this.bySymbol.length;
    // Two runs of one loop, side by side, are just that loop.
    this.bySymbol[symbol] ??= { body, runs: [] };
    if (period > 1) this.symbolsByCycle.set(cycle, [...known, symbol]);
    return [symbol, 0];
  }
}

export async function findLoops(calls: Int32Array, callSymbolCount: number, pacer: Pacer): Promise<Loops> {
  const folder = new Folder(callSymbolCount);
  let items: Items = { symbols: calls.slice(), starts: Int32Array.from({ length: calls.length + 1 }, (_, at) => at) };
  for (let longestBody = 1, passes = 0; longestBody <= LONGEST_BODY && passes < MAX_PASSES; passes++) {
    const before = items.symbols.length;
    items = folder.pass(items, longestBody);
    // A fold can make a short body that was not there before.
    if (items.symbols.length > 0.9 * before) longestBody *= 2;
    if (pacer.isDue()) await pacer.pause();
  }
  for (const loop of folder.bySymbol) if (loop) loop.runs = innermostRuns(loop.runs);
  return { bySymbol: folder.bySymbol, callSymbolCount };
}

/** In order. A run that only joins earlier runs of its own loop gives way to them. */
function innermostRuns(runs: LoopRun[]): LoopRun[] {
  const sorted = runs.toSorted((a, b) => a.edges[0] - b.edges[0] || endOf(b) - endOf(a));
  return sorted.filter((run, i) => i + 1 === sorted.length || sorted[i + 1].edges[0] >= endOf(run));
}

export function endOf({ edges }: LoopRun): number {
  return edges[edges.length - 1];
}

export function iterationsOf({ runs }: Loop): number {
  return runs.reduce((sum, { edges }) => sum + edges.length - 1, 0);
}

/** The loops directly inside one. */
export function innerLoopsOf({ bySymbol }: Loops, loop: Loop): Loop[] {
  return [...new Set(loop.body)].flatMap((symbol) =>
    bySymbol[symbol] && bySymbol[symbol] !== loop ? bySymbol[symbol] : [],
  );
}

/** The symbols of the calls in a body, in order, each inner loop taken once. */
export function* callsIn(loops: Loops, body: number[]): Generator<number> {
  for (const symbol of body) {
    if (symbol < loops.callSymbolCount) yield symbol;
    else yield* callsIn(loops, (loops.bySymbol[symbol] as Loop).body);
  }
}
