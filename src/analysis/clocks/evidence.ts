// Facts that tie clocks together, from the start and the end of the run.
import { addTo } from '../../base/maps.ts';
import { OpKind } from '../../model/ops.ts';
import { blockOf } from '../../model/scan.ts';
import type { Lane, Process } from '../../model/trace.ts';
import { type Context, ranToItsEnd } from '../base/context.ts';
import type { Member } from '../base/groups.ts';
import { initOf } from '../base/mpi-span.ts';
import { countOps, mpiLanesOf, type OpPlace, OpWalker, startOf } from '../base/op-walker.ts';
import { type CallSpan, Sample, type TimedMessage } from './sample.ts';

export interface Evidence {
  /** Calls of which none can end before all have started. Each list ascends by process. */
  collectives: CallSpan[][];
  messages: TimedMessage[];
}

function lanesOf(process: Process): Lane[] {
  const lanes = mpiLanesOf(process);
  if (lanes.length > 0) return lanes;
  return process.lanes.filter((lane) => countOps([lane], OpKind.pairedSend, OpKind.pairedReceive) > 0);
}

export function opTotalOf(lanes: readonly Lane[]): number {
  let total = 0;
  for (const lane of lanes) for (const count of lane.opCounts) total += count;
  return total;
}

function lastOps(lane: Lane, count: number): OpPlace {
  let blockIndex = lane.blocks.length;
  let wanted = count;
  while (blockIndex > 0 && wanted > 0) wanted -= lane.blocks[--blockIndex].opCount;
  return { lane, blockIndex, op: Math.max(0, -wanted) };
}

async function sampleFrom(context: Context, starts: OpPlace[][], opsEach: number): Promise<Sample> {
  const sample = new Sample(context);
  for (const places of starts) {
    const walker = new OpWalker(context.trace, places);
    for (let left = opsEach, run = walker.nextRun(left); run; run = left > 0 ? walker.nextRun(left) : null) {
      sample.add(run);
      left -= run.to - run.from;
    }
    if (context.pacer.isDue()) await context.pacer.pause();
  }
  return sample;
}

/** How many collectives each member had entered before these places. */
async function countCollectivesBefore(context: Context, places: OpPlace[]): Promise<Map<Member, number>> {
  const { trace, groups, semantics, pacer } = context;
  const counts = new Map<Member, number>();
  for (const { lane, blockIndex, op: lastOp } of places) {
    if (countOps([lane], OpKind.collective) === 0) continue;
    const byComm: number[] = [];
    for (let index = 0; index <= blockIndex && index < lane.blocks.length; index++) {
      const { ops, name } = blockOf(trace, lane, index);
      for (let op = 0, to = index === blockIndex ? lastOp : ops.count; op < to; op++) {
        if (ops.kind[op] !== OpKind.collective || ops.call[op] < 0 || ops.comm[op] < 0) continue;
        if (semantics[lane.nameIds[name[ops.call[op]]]].isOrdered)
          byComm[ops.comm[op]] = (byComm[ops.comm[op]] ?? 0) + 1;
      }
      if (pacer.isDue()) await pacer.pause();
    }
    for (const [comm, count] of Object.entries(byComm)) {
      const member = groups.memberOf(lane.process, Number(comm));
      if (member) addTo(counts, member, count);
    }
  }
  return counts;
}

function isEveryMessageReceived({ trace }: Context): boolean {
  const sent = trace.lanes.reduce((sum, lane) => sum + lane.sentMessages, 0);
  const received = countOps(trace.lanes, OpKind.received);
  return trace.facts.receives && (received === sent || received === countOps(trace.lanes, OpKind.send));
}

/** Reads about `opsEach` ops from each end of each process. */
export async function gatherEvidence(context: Context, opsEach: number): Promise<Evidence> {
  const { trace } = context;
  const evidence: Evidence = { collectives: [], messages: [] };
  const lanes = trace.processes.map(lanesOf).filter((list) => list.length > 0);
  const hasTail = lanes.every((list) => list.length === 1) && lanes.some((list) => opTotalOf(list) > 2 * opsEach);
  const starts = lanes.map((list) => list.map(startOf));
  const head = await sampleFrom(context, starts, hasTail ? opsEach : 2 * opsEach);
  head.addCollectives(evidence.collectives, () => 0);
  head.addPairedMessages(evidence.messages);
  if (trace.facts.sends && context.gapReason === null) head.addOrderedMessages(evidence.messages, false);
  if (!hasTail) return evidence;

  const tailStarts = (): OpPlace[][] => lanes.map(([lane]) => [lastOps(lane, opsEach)]);
  const tail = await sampleFrom(context, tailStarts(), opsEach);
  tail.addPairedMessages(evidence.messages);
  if (context.gapReason !== null) return evidence;
  // In a whole run, all members have made the same calls by the end, so the last ones can be counted backwards.
  if (trace.processes.every((process) => ranToItsEnd(context, process))) {
    tail.addCollectives(evidence.collectives, (_, count) => -count);
    if (trace.facts.sends && isEveryMessageReceived(context)) tail.addOrderedMessages(evidence.messages, true);
  } else {
    const counts = await countCollectivesBefore(context, tailStarts().flat());
    tail.addCollectives(evidence.collectives, (member) => counts.get(member) ?? 0);
  }
  return evidence;
}

/** The standard does not promise it, but launchers let no rank leave `MPI_Init` long before the last has entered. */
const INIT_SLACK_NS = 50e6;

export function initSpans(context: Context): CallSpan[] {
  const spans: CallSpan[] = [];
  for (const { index, rank, lanes } of context.trace.processes) {
    if (context.groups.processOf(rank) !== index) continue;
    for (const lane of lanes) {
      const init = initOf(context, lane);
      if (!init) continue;
      const isOpen = lane.openCalls.some(({ startNs }) => startNs === init.fromNs);
      const endNs = isOpen ? Infinity : init.toNs + lane.shiftNs + INIT_SLACK_NS;
      spans.push({ process: index, startNs: init.fromNs + lane.shiftNs, endNs });
      break;
    }
  }
  return spans;
}
