import { type Axis, toAxisNs } from '../../model/clock.ts';
import type { CallId } from '../../model/findings.ts';
import { OpKind } from '../../model/ops.ts';
import { overlapNs, type Scope, type Stretch, stretchOf } from '../../model/scan.ts';
import type { Context } from '../base/context.ts';
import { countOps } from '../base/op-walker.ts';
import { TimeQueue } from '../base/time-queue.ts';
import type { Matches } from '../matching/sweep.ts';
import { CollectiveWaits, MessageWaits, type WaitStream } from './wait-streams.ts';
import { CULPRIT, FIELDS, FROM_NS, KIND, ROW, TO_NS, VICTIM, WaitKind, Waits } from './waits.ts';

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
const PULLS_BETWEEN_PAUSES = 32;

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

  /** Charges the short waits, and moves the others into `long`. */
  sort({ values, length }: Waits, long: Waits): void {
    long.start(length / FIELDS);
    for (let at = 0; at < length; at += FIELDS) {
      const fromNs = values[at + FROM_NS];
      const toNs = values[at + TO_NS];
      if (toNs - fromNs < MIN_TRACED_NS) this.charge(values, at, values[at + CULPRIT] | 0, fromNs, toNs);
      else long.add(values[at + KIND], values[at + VICTIM], values[at + ROW], values[at + CULPRIT], fromNs, toNs);
    }
  }

  /** A part of the wait at `at`. */
  private charge(values: Float64Array, at: number, culprit: number, fromNs: number, toNs: number): void {
    const kind = values[at + KIND] | 0;
    const victim = values[at + VICTIM] | 0;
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
    blame.worst[kind][process] = { lane: victim, row: values[at + ROW] };
  }

  /** Takes waits in the order in which they ended. */
  trace(values: Float64Array, at: number): void {
    const victim = values[at + VICTIM] | 0;
    const peer = values[at + CULPRIT] | 0;
    const fromNs = values[at + FROM_NS];
    const toNs = values[at + TO_NS];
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
    if (passedNs > 0) this.charge(values, at, origin[peer], fromNs, fromNs + passedNs);
    if (passedNs < waitNs) this.charge(values, at, peer, fromNs + passedNs, toNs);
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
  readonly waits = new Waits();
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

/** Gives the batch that ran out, which is still the first in the queue. */
function traceUntilSpent(accuser: Accuser, batches: Batch[], queue: TimeQueue): Batch {
  for (;;) {
    const batch = batches[queue.first];
    const { values, length } = batch.waits;
    if (batch.next < length) accuser.trace(values, batch.next);
    batch.next += FIELDS;
    if (batch.next >= length) return batch;
    queue.moveFirst(values[batch.next + TO_NS]);
  }
}

/** Charges the time lost to late senders and at collectives to the rank where the delay began. */
export async function assignBlame(context: Context, aligned: Axis, matches: Matches, scope: Scope): Promise<Blame> {
  const stretches = context.trace.lanes.map((lane) => {
    const { fromNs, toNs } = stretchOf(scope, lane);
    return { fromNs: toAxisNs(aligned.maps[lane.index], fromNs), toNs: toAxisNs(aligned.maps[lane.index], toNs) };
  });
  const accuser = new Accuser(context, stretches);
  const batches = streamsOf(context, aligned, matches, scope).map((stream) => new Batch(stream));
  const queue = new TimeQueue(batches.length);
  for (let index = 0; index < batches.length; index++) queue.add(index, -Infinity);
  const pulled = new Waits();
  for (let pulls = 1; queue.size > 0; pulls++) {
    const batch = traceUntilSpent(accuser, batches, queue);
    pulled.start(2 * PULL_EVENTS);
    const hasMore = batch.stream.pull(PULL_EVENTS, pulled);
    accuser.sort(pulled, batch.waits);
    batch.next = 0;
    queue.moveFirst(batch.waits.length > 0 ? batch.waits.values[TO_NS] : hasMore ? -Infinity : Infinity);
    if (pulls % PULLS_BETWEEN_PAUSES === 0 && scope.pacer.isDue()) await scope.pacer.pause();
  }
  return accuser.blame;
}
