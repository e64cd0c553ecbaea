// A lane's events one at a time, as the writers want them.

import { append } from '../../base/maps.ts';
import { type Arg, argOffsets, decodeArgs } from '../../model/args.ts';
import type { Block } from '../../model/block.ts';
import { type Op, opAt } from '../../model/block.ts';
import type { CallKind } from '../../model/call-kind.ts';
import type { SeriesKind } from '../../model/records.ts';
import { blockOf, blocksOf } from '../../model/scan.ts';
import type { StackId } from '../../model/stacks/stack-table.ts';
import { type Lane, pointsAt, restatedNamesOf, type Trace } from '../../model/trace.ts';
import type { Source } from '../writer.ts';

export interface Call {
  row: number;
  name: string;
  kind: CallKind;
  startNs: number;
  durationNs: number;
  depth: number;
  /** More than 1 where the recorder folded calls. */
  count: number;
  neverReturned: boolean;
  /** Among its lane's stacks. */
  stack: StackId;
  args: Arg[];
  ops: Op[];
}

export interface Point {
  kind: SeriesKind;
  name: string;
  timeNs: number;
  /** NaN for none. */
  value: number;
  args: Arg[];
}

/** Adds the block's ops to the lists of their calls, for the calls to which `keyOf` gives a key. */
function addOps(lists: Map<number, Op[]>, { ops }: Block, keyOf: (call: number) => number | null): void {
  for (let i = 0; i < ops.count; i++) {
    const key = ops.call[i] < 0 ? null : keyOf(ops.call[i]);
    if (key === null) continue;
    append(lists, key, opAt(ops, i));
  }
}

/** By row: the ops that lie in a later block than their call. */
function lateOpsOf(trace: Trace, lane: Lane): Map<number, Op[]> {
  const late = new Map<number, Op[]>();
  for (const [index, { opCount }] of lane.blocks.entries()) {
    if (index === 0 || opCount === 0) continue;
    const block = blockOf(trace, lane, index);
    addOps(late, block, (call) => (call < block.carried ? block.carriedRow[call] : null));
  }
  return late;
}

/** By start, a caller before those it calls. */
export function* callsOf({ trace, shiftsNs, stretch }: Source, lane: Lane): Generator<Call> {
  const { texts } = lane.strings;
  const late = lateOpsOf(trace, lane);
  const openRows = new Set(lane.openCalls.map(({ row }) => row));
  const [fromNs, toNs] = [stretch.fromNs, stretch.toNs].map((ns) => ns - shiftsNs[lane.index]);
  // The copy that a later block carries has no arguments, so a call that began earlier is read from its own block.
  const [first] = blocksOf(trace, lane, { fromNs, toNs });
  const carriedRows = Array.from(first?.block.carriedRow ?? []);
  for (const [index, meta] of lane.blocks.entries()) {
    const holdsCarried = carriedRows.some((row) => row >= meta.firstRow && row < meta.firstRow + meta.rowCount);
    if (meta.fromNs >= toNs || (meta.toNs < fromNs && !holdsCarried)) continue;
    const block = blockOf(trace, lane, index);
    const offsets = argOffsets(block.argLength);
    const own = new Map<number, Op[]>();
    addOps(own, block, (call) => call);
    for (let i = block.carried; i < block.count && block.startNs[i] < toNs; i++) {
      const row = meta.firstRow + i - block.carried;
      if (block.startNs[i] < fromNs && block.startNs[i] + block.durationNs[i] <= fromNs) continue;
      const { text, kind } = trace.names[lane.nameIds[block.name[i]]];
      const ops = own.get(i) ?? [];
      yield {
        row,
        name: text,
        kind,
        startNs: block.startNs[i] + shiftsNs[lane.index],
        durationNs: block.durationNs[i],
        depth: block.depth[i],
        count: 1 + block.repeats[i],
        stack: block.stack[i],
        neverReturned: openRows.has(row),
        args: decodeArgs(block.args, offsets[i], offsets[i + 1], texts),
        ops: late.has(row) ? ops.concat(late.get(row) ?? []) : ops,
      };
    }
  }
}

/** For a format that cannot mark a state as only repeating a call, so that it would count twice when read back. */
export function* distinctCallsOf(source: Source, lane: Lane): Generator<Call> {
  const restated = new Set(restatedNamesOf(lane).map((name) => lane.strings.texts[name]));
  for (const call of callsOf(source, lane)) if (!restated.has(call.name)) yield call;
}

/** Series by series. */
export function* pointsOf({ trace, shiftsNs, stretch }: Source, lane: Lane, only?: SeriesKind): Generator<Point> {
  const { texts } = lane.strings;
  for (const { kind, name, blocks } of lane.series.filter(({ kind }) => kind === (only ?? kind))) {
    for (const meta of blocks) {
      const { count, timeNs, value, args, argLength } = pointsAt(trace, meta);
      const offsets = argOffsets(argLength);
      for (let i = 0; i < count; i++) {
        const atNs = timeNs[i] + shiftsNs[lane.index];
        if (atNs < stretch.fromNs || atNs >= stretch.toNs) continue;
        yield {
          kind,
          name: kind === 'step' ? 'step' : texts[name],
          timeNs: atNs,
          value: value[i],
          args: decodeArgs(args, offsets[i], offsets[i + 1], texts),
        };
      }
    }
  }
}
