import { type Axis, toAxisNs } from '../../model/clock.ts';
import type { CallId } from '../../model/findings.ts';
import { OpKind } from '../../model/ops.ts';
import type { Context } from '../base/context.ts';
import { countOps } from '../base/op-walker.ts';
import { overlapNs, type Scope, type Stretch, stretchOf } from '../base/scope.ts';
import { TimeQueue } from '../base/time-queue.ts';
import type { Matches } from '../matching/sweep.ts';
import { CollectiveWaits, MessageWaits, WaitKind, type WaitSink, type WaitStream } from './wait-streams.ts';

/** All go by process, and the first two by `WaitKind` before that. */
export interface Blame {
  causedNs: Float64Array[];
  worst: (CallId | null)[][];
  worstNs: Float64Array[];
  sufferedNs: Float64Array;
  /** Time that its sends waited for a late receiver. */
  heldNs: Float64Array;
}

/** A shorter wait is the network's latency: it goes to the peer, and is not traced further back. */
const MIN_TRACED_NS = 20_000;
const PULL_EVENTS = 128;
const KIND = 0;
const VICTIM = 1;
const ROW = 2;
const CULPRIT = 3;
const FROM_NS = 4;
const TO_NS = 5;
const FIELDS = 6;

/** A rank that is late because it was itself kept waiting passes the blame on. */
class Accuser {
  readonly blame: Blame;
  // By lane: its last wait that still explains why it is late, and who began it.
  private readonly origin: Int32Array;
  private readonly excuseFromNs: Float64Array;
  private readonly excuseToNs: Float64Array;
  private readonly processOfLane: Int32Array;

  constructor(
    { trace }: Context,
    /** By lane, on the aligned axis: only the time within it counts. */
    private readonly stretches: Stretch[],
  ) {
    const byProcess = (): Float64Array => new Float64Array(trace.processes.length);
    const worst = [0, 1].map(() => trace.processes.map((): CallId | null => null));
    this.blame = {
      causedNs: [byProcess(), byProcess()],
      worst,
      worstNs: [byProcess(), byProcess()],
      sufferedNs: byProcess(),
      heldNs: byProcess(),
    };
    this.origin = new Int32Array(trace.lanes.length);
    this.excuseFromNs = new Float64Array(trace.lanes.length);
    this.excuseToNs = new Float64Array(trace.lanes.length);
    this.processOfLane = Int32Array.from(trace.lanes, ({ process }) => process);
  }

  charge(kind: number, victim: number, row: number, culprit: number, fromNs: number, toNs: number): void {
    const process = this.processOfLane[culprit];
    if (process === this.processOfLane[victim]) return;
    const { blame } = this;
    const waitNs = overlapNs(this.stretches[victim], fromNs, toNs);
    if (kind === WaitKind.lateReceiver) {
      blame.heldNs[this.processOfLane[victim]] += waitNs;
      return;
    }
    blame.causedNs[kind][process] += waitNs;
    blame.sufferedNs[this.processOfLane[victim]] += waitNs;
    if (waitNs <= blame.worstNs[kind][process]) return;
    blame.worstNs[kind][process] = waitNs;
    blame.worst[kind][process] = { lane: victim, row };
  }

  /** Takes waits in the order in which they ended. */
  trace(kind: number, victim: number, row: number, peer: number, fromNs: number, toNs: number): void {
    const { origin, excuseFromNs, excuseToNs } = this;
    const waitNs = toNs - fromNs;
    // Without its own wait the peer would have come that much earlier, if the wait was recent.
    const excuseNs = excuseToNs[peer] - excuseFromNs[peer];
    const isRecent = excuseToNs[peer] <= toNs && toNs - excuseToNs[peer] < waitNs + excuseNs / 2;
    const isOthers = this.processOfLane[origin[peer]] !== this.processOfLane[victim];
    // What both of them waited at the same time made neither late for the other.
    const sharedNs =
      Math.min(excuseToNs[peer], excuseToNs[victim]) - Math.max(excuseFromNs[peer], excuseFromNs[victim]);
    const passedNs = isRecent && isOthers ? Math.min(waitNs, excuseNs - Math.max(0, sharedNs)) : 0;
    if (passedNs > 0) this.charge(kind, victim, row, origin[peer], fromNs, fromNs + passedNs);
    if (passedNs < waitNs) this.charge(kind, victim, row, peer, fromNs + passedNs, toNs);
    // A short wait soon after a long one does not replace it.
    const ownNs = excuseToNs[victim] - excuseFromNs[victim];
    if (waitNs < ownNs && fromNs - excuseToNs[victim] < ownNs / 2) return;
    origin[victim] = 2 * passedNs > waitNs ? origin[peer] : peer;
    excuseFromNs[victim] = fromNs;
    excuseToNs[victim] = toNs;
  }
}

/** The longer waits of a stream, a batch at a time. */
class Batch {
  readonly values: number[] = [];
  count = 0;
  next = 0;

  constructor(readonly stream: WaitStream) {}
}

function streamsOf(context: Context, aligned: Axis, { messages, collectives }: Matches, scope: Scope): WaitStream[] {
  return context.trace.lanes.flatMap((lane) => {
    const stretch = stretchOf(scope, lane);
    const pages = messages.pagesOfLane[lane.index];
    const streams: WaitStream[] = pages.length > 0 ? [new MessageWaits(context, aligned, lane, pages, stretch)] : [];
    if (countOps([lane], OpKind.collective) === 0) return streams;
    return [...streams, new CollectiveWaits(context, aligned.maps[lane.index], lane, collectives, stretch)];
  });
}

/** Charges the time lost to late senders and at collectives to the rank where the delay began. */
export async function assignBlame(context: Context, aligned: Axis, matches: Matches, scope: Scope): Promise<Blame> {
  const stretches = context.trace.lanes.map((lane) => {
    const { fromNs, toNs } = stretchOf(scope, lane);
    return { fromNs: toAxisNs(aligned.maps[lane.index], fromNs), toNs: toAxisNs(aligned.maps[lane.index], toNs) };
  });
  const accuser = new Accuser(context, stretches);
  const batches = streamsOf(context, aligned, matches, scope).map((stream) => new Batch(stream));
  let batch = batches[0];
  const sink: WaitSink = (kind, victim, row, culprit, fromNs, toNs) => {
    if (toNs - fromNs < MIN_TRACED_NS) {
      accuser.charge(kind, victim, row, culprit, fromNs, toNs);
      return;
    }
    const { values, count } = batch;
    values[count + KIND] = kind;
    values[count + VICTIM] = victim;
    values[count + ROW] = row;
    values[count + CULPRIT] = culprit;
    values[count + FROM_NS] = fromNs;
    values[count + TO_NS] = toNs;
    batch.count += FIELDS;
  };
  const queue = new TimeQueue(batches.length);
  for (let index = 0; index < batches.length; index++) queue.add(index, -Infinity);
  for (let work = 0; queue.size > 0; work++) {
    batch = batches[queue.first];
    const { values, next } = batch;
    if (next < batch.count) {
      accuser.trace(
        values[next + KIND] | 0,
        values[next + VICTIM] | 0,
        values[next + ROW],
        values[next + CULPRIT] | 0,
        values[next + FROM_NS],
        values[next + TO_NS],
      );
      batch.next += FIELDS;
    }
    let hasMore = true;
    if (batch.next === batch.count) {
      batch.next = batch.count = 0;
      hasMore = batch.stream.pull(PULL_EVENTS, sink);
      work += PULL_EVENTS;
    }
    queue.moveFirst(batch.count > 0 ? values[batch.next + TO_NS] : hasMore ? -Infinity : Infinity);
    if (work < 4096) continue;
    work = 0;
    if (scope.pacer.isDue()) await scope.pacer.pause();
  }
  return accuser.blame;
}
