import type { Context } from '../../analysis/base/context.ts';
import { mainLaneOf } from '../../analysis/base/mpi-span.ts';
import type { CallSiteNumbers } from '../../analysis/steps/call-sites.ts';
import { InputError } from '../../base/errors.ts';
import { argOffsets, decodeArgs } from '../../model/args.ts';
import { type Op, opAt, rowOf } from '../../model/block.ts';
import { CallKind } from '../../model/call-kind.ts';
import { isFileOp } from '../../model/ops.ts';
import { blocksOf } from '../../model/scan.ts';
import { type Frame, siteIndexOf } from '../../model/stacks/frame.ts';
import { framesOf } from '../../model/stacks/stack-table.ts';
import type { Lane, Process } from '../../model/trace.ts';
import type { Departures } from './actions.ts';

/** An MPI or file call of the trace. */
export interface Call {
  name: string;
  /** As `mpiVerbOf` spells it; empty for a file call. */
  verb: string;
  /** In recorded time. */
  startNs: number;
  endNs: number;
  count: number;
  neverReturned: boolean;
  site: number;
  frame?: Frame;
  ops: Op[];
  path?: string;
  args: Map<string, string | number>;
}

const NO_ARGS: Call['args'] = new Map();
/** Decoding arguments is slow, and the commonest calls need none. */
const NEEDS_NO_ARGS = /^(i?[sbr]?send|i?recv|sendrecv|wait|test|start|iprobe)(all|any|some|_replace)?$/;

async function callsOnLane(
  { trace, semantics, pacer }: Context,
  lane: Lane,
  sites: CallSiteNumbers,
  hasFiles: boolean,
): Promise<Call[]> {
  const { texts } = lane.strings;
  const openRows = new Set(lane.openCalls.map(({ row }) => row));
  const frames = new Map<number, Frame>();
  const calls: Call[] = [];
  let byRow = new Map<number, Call>();
  for (const { block, meta } of blocksOf(trace, lane)) {
    const offsets = argOffsets(block.argLength);
    // A call that reaches into this block may have ops in it.
    byRow = new Map(Array.from(block.carriedRow, (row) => [row, byRow.get(row) as Call]));
    for (let at = block.carried; at < block.count; at++) {
      const nameId = lane.nameIds[block.name[at]];
      const [{ verb }, { text: name, kind }, stack] = [semantics[nameId], trace.names[nameId], block.stack[at]];
      if (verb === '' && !(hasFiles && kind === CallKind.fileIo)) continue;
      if (stack > 0 && !frames.has(stack)) {
        const all = framesOf(lane.stacks, stack);
        frames.set(stack, all[siteIndexOf(all)]);
      }
      const startNs = block.startNs[at] + lane.shiftNs;
      const args = NEEDS_NO_ARGS.test(verb) ? [] : decodeArgs(block.args, offsets[at], offsets[at + 1], texts);
      const call: Call = {
        name,
        verb: verb === 'start' && /all/i.test(name) ? 'startall' : verb,
        startNs,
        endNs: startNs + block.durationNs[at],
        count: 1 + block.repeats[at],
        neverReturned: openRows.has(rowOf(meta, block, at)),
        site: sites.of(lane.stacks, stack),
        frame: frames.get(stack),
        ops: [],
        args: args.length > 0 ? new Map(args.map(({ key, value }) => [key, value])) : NO_ARGS,
      };
      byRow.set(rowOf(meta, block, at), call);
      calls.push(call);
    }
    const { count, call: owners, kind, comm } = block.ops;
    for (let op = 0; op < count; op++) {
      const call = owners[op] < 0 ? undefined : byRow.get(rowOf(meta, block, owners[op]));
      call?.ops.push(opAt(block.ops, op));
      if (call && isFileOp(kind[op])) call.path = texts[comm[op]];
    }
    if (pacer.isDue()) await pacer.pause();
  }
  return calls;
}

/** A rank's calls in the order of their starts. Threads that take turns in MPI become one; the rest cannot. */
export async function recordedCallsOf(
  context: Context,
  process: Process,
  sites: CallSiteNumbers,
  departures: Departures,
): Promise<Call[]> {
  const main = mainLaneOf(context, process.lanes);
  let calls: Call[] = [];
  for (const lane of process.lanes) {
    const fileCalls = lane.totals.filter(
      ({ name }) => context.trace.names[lane.nameIds[name]].kind === CallKind.fileIo,
    );
    if (lane !== main && fileCalls.length > 0)
      departures.add(
        'File calls of other threads than the main one are left out',
        fileCalls.reduce((sum, { count }) => sum + count, 0),
      );
    const own = await callsOnLane(context, lane, sites, lane === main);
    if (own.length === 0) continue;
    const isFirst = calls.length === 0;
    calls = calls.concat(own);
    if (isFirst) continue;
    calls.sort((a, b) => a.startNs - b.startNs);
    const blocking = calls.filter(({ verb, ops }) => verb !== '' && ops.length > 0);
    if (blocking.some((call, i) => call.startNs < blocking[i - 1]?.endNs))
      throw new InputError(
        `threads of rank ${process.rank} were in MPI at the same time, and a skeleton has one thread`,
      );
    departures.add('The MPI calls of several threads are made by one', 0);
  }
  return calls;
}
