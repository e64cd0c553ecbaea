// What a shared part takes from the analyses of the whole trace, since it could not work it out again.

import type { Diagnosis } from '../analysis/analysis.ts';
import { worldRankOf } from '../analysis/base/groups.ts';
import { messagesOf } from '../analysis/matching/message-log.ts';
import type { Steps } from '../analysis/steps/steps.ts';
import { firstWhere } from '../base/search.ts';
import type { StoredExcerpt } from '../formats/shared-file/format.ts';
import { type MatchedMessage, type OpPlace, Pairing } from '../formats/shared-file/pairing.ts';
import type { Stretch } from '../model/scan.ts';
import { findRow, type Lane, type Process, type Trace } from '../model/trace.ts';
import type { OpenTrace } from './open-trace.ts';

export interface Part {
  processes: Process[];
  /** In the lane's own time. */
  stretchOf(lane: Lane): Stretch;
}

function* messagesIn({ context: { trace }, matches }: Diagnosis): Generator<MatchedMessage> {
  const rankOf = (lane: number): number => trace.processes[trace.lanes[lane].process].rank;
  for (const lane of trace.lanes) {
    for (const { send, receive, sentNs, receivedNs, postRow, request, tag } of messagesOf(matches.messages, lane)) {
      yield {
        send: { lane: send.lane, row: send.row, timeNs: sentNs },
        receive: { lane: receive.lane, row: receive.row, timeNs: receivedNs },
        ...{ postRow, request, tag, sender: rankOf(send.lane), receiver: rankOf(receive.lane) },
      };
    }
  }
}

function keptTest(trace: Trace, { processes, stretchOf }: Part): (place: OpPlace) => boolean {
  const stretches = new Map(processes.flatMap(({ lanes }) => lanes.map((lane) => [lane.index, stretchOf(lane)])));
  return ({ lane, row, timeNs }) => {
    const stretch = stretches.get(lane);
    if (!stretch) return false;
    const call = findRow(trace, trace.lanes[lane], row);
    if (!call) return timeNs >= stretch.fromNs && timeNs <= stretch.toNs;
    const startNs = call.block.startNs[call.index];
    if (startNs > stretch.toNs) return false;
    const isOpen = trace.lanes[lane].openCalls.some((open) => open.row === row);
    return isOpen || startNs + call.block.durationNs[call.index] >= stretch.fromNs;
  };
}

export function pairingOf(diagnosis: Diagnosis, part: Part): Pairing {
  const { trace, groups } = diagnosis.context;
  const whole = {
    messages: messagesIn(diagnosis),
    collectives: diagnosis.matches.collectives.instances(),
    hasEveryEnd: trace.facts.sends && trace.facts.receives && !trace.processes.some(({ gap }) => gap),
    worldPeerOf: (lane: number, { comm, peer }: { comm: number; peer: number }): number =>
      worldRankOf(groups.memberOf(trace.lanes[lane].process, comm), peer),
  };
  return new Pairing(whole, keptTest(trace, part));
}

/** Those that reach into the part, under the numbers that they have in the whole run. */
export function foundStepsOf(steps: Steps, { processes, stretchOf }: Part): StoredExcerpt['foundSteps'] {
  if (!steps.areFound) return undefined;
  const ofProcess = processes.map((process) => {
    const { timesNs, numbers, endNs } = steps.of(process);
    const [lane] = process.lanes;
    if (!lane || timesNs.length === 0) return { firstNumber: 0, edgesNs: [] };
    const { fromNs, toNs } = stretchOf(lane);
    const edgesNs = [...timesNs, endNs];
    const first = Math.max(0, firstWhere(edgesNs, (ns) => ns - lane.shiftNs > fromNs) - 1);
    const last = firstWhere(edgesNs, (ns) => ns - lane.shiftNs > toNs);
    return { firstNumber: numbers[first] ?? 0, edgesNs: last > first ? edgesNs.slice(first, last + 1) : [] };
  });
  return { explanation: steps.explanation, ofProcess };
}

/** The axis and the clocks of the whole trace. */
export function excerptOf(open: OpenTrace, processes: Process[]): StoredExcerpt {
  const { trace } = open;
  const { method, explanation, corrections, uncertaintyNs } = open.finalAlignment();
  const [raw, aligned] = [open.axis('raw'), open.axis('aligned')].map(({ startNs, durationNs }) => ({
    startNs,
    durationNs,
  }));
  const kept = <Item>(items: Item[]): Item[] => processes.map(({ index }) => items[index]);
  const alignment = { method, explanation, corrections: kept(corrections), uncertaintyNs: kept(uncertaintyNs) };
  const hasEveryRank = processes.length === trace.processes.length && (!trace.excerpt || trace.excerpt.hasEveryRank);
  return { originNs: String(trace.originNs), raw, aligned, alignment, hasEveryRank };
}
