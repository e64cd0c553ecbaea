// Finds the wait states as the replay goes through the run, and says how far each was only passed on.
//
// A call waits from its start until the last call that it depends on starts. That cause was late either through its
// own work or because it had been kept waiting itself. To tell which, the two threads are compared since they were
// last in step: whatever the cause waited more than the victim in that interval is passed on to those waits, and the
// rest is the cause's own delay. This follows Böhme et al., "Identifying the root causes of wait states in large-scale
// parallel applications". `blame.ts` then carries the costs back to where they began.
//
// The same pass keeps a second clock, for an ideal network, on which a call takes no time but for its dependencies.
import type { Stretch } from '../../model/scan.ts';
import type { Trace } from '../../model/trace.ts';
import type { Dependency } from '../matching/dependency.ts';
import type { ReplayListener } from '../matching/replay.ts';
import { type Call, CollectiveCall, MessageEnd, type PathStep, type Request } from '../matching/requests.ts';
import { extendedPath, PairTimes, partingNs, WaitHistory } from './history.ts';
import { WaitField, WaitKind, WaitLog } from './wait-log.ts';

class Thread {
  readonly history = new WaitHistory();
  path: PathStep | null = null;
  /** When all ranks were last in step: before the call in hand, and with it. */
  inStepNs = -Infinity;
  everyoneNs = -Infinity;
  /** Its time on an ideal network, less its useful time. */
  idealShiftNs = 0;
  // Of the call in hand: its latest dependency, the request that has it, and when it ends on an ideal network.
  cause: Call | null = null;
  request: Request | null = null;
  idealEndNs = 0;
}

/** What a wait needs to know of the thread that ended it. */
export type Cause = Pick<Call, 'lane' | 'row' | 'isEntered' | 'waitedNs' | 'path'>;

export class WaitStates implements ReplayListener {
  readonly log: WaitLog;
  /** By lane: the length of its run on an ideal network. */
  readonly idealEndsNs: Float64Array;
  private readonly threads: Thread[];
  private readonly pairTimes: PairTimes;

  constructor(
    private readonly trace: Trace,
    /** In this part of the aligned axis some waits cannot be seen, so none is logged and none is traced through it. */
    private readonly dropped: Stretch | null,
  ) {
    this.log = new WaitLog(trace.store, trace.lanes.length);
    this.idealEndsNs = new Float64Array(trace.lanes.length);
    this.threads = trace.lanes.map(() => new Thread());
    this.pairTimes = new PairTimes(trace.lanes.length);
  }

  enter(call: Call): void {
    const thread = this.threads[call.lane.index];
    call.idealNs = call.usefulNs + thread.idealShiftNs;
    call.waitedNs = thread.history.totalNs;
    call.path = thread.path;
    thread.cause = thread.request = null;
    thread.idealEndNs = 0;
  }

  complete(call: Call, request: Request, { on, needsAll }: Dependency): void {
    if (on === null || !call.semantics.isCommunication) return;
    const thread = this.threads[call.lane.index];
    let { idealNs } = on;
    if (needsAll && request instanceof CollectiveCall) {
      idealNs = request.instance.idealNs;
      if (request.instance.calls.length === this.trace.processes.length && on.startNs >= call.startNs)
        thread.everyoneNs = on.startNs;
    }
    if (idealNs > thread.idealEndNs) thread.idealEndNs = idealNs;
    // Where one late call holds up both a send and a receive, as between two Sendrecvs, the wait is for its message.
    const takesTie = on.startNs === thread.cause?.startNs && request instanceof MessageEnd && !request.isSend;
    const isLatest = takesTie || on.startNs > (thread.cause?.startNs ?? call.waitFromNs);
    if (on.lane.process === call.lane.process || !isLatest) return;
    thread.cause = on;
    thread.request = request;
  }

  leave(call: Call): void {
    const thread = this.threads[call.lane.index];
    const { cause, request } = thread;
    const pollGapNs = cause === null ? 0 : call.pollGapNs;
    const idealEndNs = Math.max(call.idealNs - pollGapNs, thread.idealEndNs);
    thread.idealShiftNs = idealEndNs - call.usefulNs;
    if (idealEndNs > this.idealEndsNs[call.lane.index]) this.idealEndsNs[call.lane.index] = idealEndNs;
    if (cause !== null && request !== null) {
      // Clocks that disagree may put the cause after the call's end.
      const toNs = Math.min(cause.startNs, call.endNs);
      const waitNs = this.add(kindOf(request), call, call.waitFromNs, toNs, cause, pollGapNs);
      const { waitedIn } = this.log;
      const inCall = waitedIn.get(call.semantics) ?? { ns: 0 };
      if (inCall.ns === 0) waitedIn.set(call.semantics, inCall);
      inCall.ns += Math.max(0, waitNs - pollGapNs);
      if (request instanceof MessageEnd) request.waitNs += waitNs;
    }
    thread.inStepNs = thread.everyoneNs;
  }

  /** A thread as the replay left it. */
  causeAtEnd(lane: Call['lane'], row: number): Cause {
    const { history, path } = this.threads[lane.index];
    return { lane, row, isEntered: true, waitedNs: history.totalNs, path };
  }

  /** Logs a wait, and gives its length. */
  add(
    kind: WaitKind,
    call: Pick<Call, 'lane' | 'row'>,
    startNs: number,
    endNs: number,
    cause: Cause,
    pollGapNs: number,
  ): number {
    const lane = call.lane.index;
    const causeLane = cause.lane.index;
    const own = this.threads[lane];
    const other = this.threads[causeLane];
    const toNs = Math.round(endNs);
    const { dropped } = this;
    const seenFromNs =
      dropped !== null && toNs > dropped.fromNs && kind !== WaitKind.unreturned ? dropped.toNs : -Infinity;
    // The waits of a thread never overlap, though its calls may nest.
    const fromNs = Math.round(Math.max(startNs, seenFromNs, own.path?.endNs ?? -Infinity));
    if (toNs <= fromNs) return 0;
    const metNs = this.pairTimes.replace(lane, causeLane, toNs);
    let claimNs = 0;
    let passedNs = 0;
    if (cause.isEntered && cause.waitedNs > 0) {
      const partedNs = partingNs(lane, own.path, causeLane, cause.path);
      const inStepNs = Math.min(fromNs, Math.max(own.inStepNs, seenFromNs, metNs, partedNs));
      claimNs = cause.waitedNs - other.history.totalAt(inStepNs);
      if (claimNs > 0)
        passedNs = Math.min(toNs - fromNs, claimNs - own.history.totalNs + own.history.totalAt(inStepNs));
    }
    const at = this.log.append();
    const { values } = this.log;
    values[at + WaitField.kind] = kind;
    values[at + WaitField.lane] = lane;
    values[at + WaitField.row] = call.row;
    values[at + WaitField.toNs] = toNs;
    values[at + WaitField.lengthNs] = toNs - fromNs;
    values[at + WaitField.causeLane] = causeLane;
    values[at + WaitField.causeRow] = cause.row;
    values[at + WaitField.passedNs] = Math.max(0, passedNs);
    values[at + WaitField.claimNs] = passedNs > 0 ? claimNs : 0;
    values[at + WaitField.skipNs] = passedNs > 0 ? other.history.totalNs - cause.waitedNs : 0;
    values[at + WaitField.pollGapNs] = Math.round(pollGapNs);
    own.history.add(fromNs, toNs);
    own.path = extendedPath(toNs, causeLane, cause.path);
    this.log.waitedNs[lane] = own.history.totalNs;
    return toNs - fromNs;
  }
}

function kindOf(request: Request): WaitKind {
  if (!(request instanceof MessageEnd)) return WaitKind.collective;
  if (request.posting.semantics.isEpochCall) return WaitKind.oneSided;
  return request.isSend ? WaitKind.lateReceiver : WaitKind.lateSender;
}
