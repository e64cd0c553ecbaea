// What each thread's last call was waiting for when the trace ended.

import { rowOf } from '../../model/block.ts';
import { Flow, NO_SEMANTICS, type Semantics } from '../../model/call-semantics.ts';
import { toAxisNs } from '../../model/clock.ts';
import type { CallId } from '../../model/findings.ts';
import { SendMode } from '../../model/ops.ts';
import { findRow, type Lane } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';
import type { Collectives } from '../matching/collectives.ts';
import { fits } from '../matching/leftovers.ts';
import { type CollectiveCall, EndState, MessageEnd, type Request } from '../matching/requests.ts';
import type { Ending } from '../matching/sweep.ts';
import type { ThreadState } from '../matching/thread-state.ts';

export interface Need {
  request: Request;
  /** The call cannot return until the others act. Otherwise it might, and is merely likely to wait for them. */
  isCertain: boolean;
}

export interface OpenWait {
  thread: ThreadState;
  call: CallId;
  /** Since when it has waited, on the aligned axis. */
  fromNs: number;
  semantics: Semantics;
  needs: Need[];
}

/** No MPI in common use buffers a larger send by default. */
const MAX_EAGER_BYTES = 256 << 10;
/** A rank that died inside a call looks like one that waits there, unless it was seen alive this long after entering. */
const SIGN_OF_LIFE_NS = 50e6;
/** A call that may return by itself, and has not in this time, is waiting. */
export const PATIENCE_NS = 300e6;
/** Printing a backtrace and dying takes no longer than this. */
const DYING_NS = 1e9;

function lastCallOf(
  { trace, semantics }: Context,
  lane: Lane,
): { semantics: Semantics; row: number; startNs: number } | null {
  const place = findRow(trace, lane, lane.callCount - 1);
  if (!place) return null;
  const { meta, block, index } = place;
  return {
    semantics: semantics[lane.nameIds[block.name[index]]],
    row: rowOf(meta, block, index),
    startNs: block.startNs[index],
  };
}

/** The recorder's heartbeat slows as the run goes on. */
export function heartbeatNs({ fromNs, toNs }: Lane): number {
  return Math.min(1e9, 20e6 + (toNs - fromNs) / 20);
}

export class NeedFinder {
  /** When the last rank was last seen alive, on the aligned axis. */
  readonly endNs: number;

  constructor(
    private readonly context: Context,
    private readonly ending: Ending,
    private readonly collectives: Collectives,
  ) {
    const threads = ending.processes.flatMap((owner) => owner.threads);
    this.endNs = threads.reduce((latest, { map, lane }) => Math.max(latest, toAxisNs(map, lane.toNs)), 0);
  }

  /** Null for a thread that is in no MPI call and is not polling, or that died in its call. */
  waitOf(thread: ThreadState): OpenWait | null {
    const open = thread.lane.openCalls.find(({ row }) => row === thread.openRow);
    const semantics = open ? this.context.semantics[thread.lane.nameIds[open.name]] : NO_SEMANTICS;
    if (!open || semantics.isPoll) return this.pollOf(thread);
    const lastedNs = thread.lane.toNs - open.startNs;
    if (semantics.verb === 'abort' || this.hasDied(thread, lastedNs)) return null;
    const requests = thread.openProbe && !this.canBeProbed(thread.openProbe) ? [thread.openProbe] : thread.awaited;
    const unmet = requests.filter((request): request is Request => request !== null && !this.isMet(request));
    const underWay = requests.filter(
      (request): request is Request => request instanceof MessageEnd && isUnderWay(request),
    );
    // `MPI_Waitany` returns as soon as one request is met.
    const mayBeStuck = lastedNs >= SIGN_OF_LIFE_NS && !(semantics.completesSome && unmet.length < requests.length);
    const needs = unmet.map((request) => ({ request, isCertain: mayBeStuck && this.mustWait(request) }));
    if (mayBeStuck && underWay.length === 0) this.judgeDoubtful(needs, semantics, lastedNs >= PATIENCE_NS);
    const likely = underWay.map((request) => ({ request, isCertain: false }));
    const call = { lane: thread.lane.index, row: open.row };
    return { thread, call, fromNs: toAxisNs(thread.map, open.startNs), semantics, needs: [...needs, ...likely] };
  }

  /** It exited, as on a fatal MPI error, or its signs of life ended soon after it entered and well before the others'. */
  private hasDied({ owner, lane, map }: ThreadState, lastedNs: number): boolean {
    if (owner.process.ending === 'running') return false;
    const isOutlived = this.endNs - toAxisNs(map, lane.toNs) > 3 * heartbeatNs(lane) + 2 * lastedNs;
    return lastedNs < DYING_NS && (owner.process.ending === 'closed' || isOutlived);
  }

  /** A rank that was last seen testing for messages that nobody has sent is likely to wait for them. */
  private pollOf(thread: ThreadState): OpenWait | null {
    const last = lastCallOf(this.context, thread.lane);
    if (!last?.semantics.isPoll) return null;
    const unmet = thread.owner.requests.values().filter((request) => !this.isMet(request));
    const needs = unmet.map((request) => ({ request, isCertain: false }));
    const fromNs = thread.polls.fromNs >= 0 ? thread.polls.fromNs : toAxisNs(thread.map, last.startNs);
    const call = { lane: thread.lane.index, row: last.row };
    return needs.length > 0 ? { thread, call, fromNs, semantics: last.semantics, needs } : null;
  }

  private canBeProbed(probe: MessageEnd): boolean {
    return this.ending.sendsTo.get(probe.posting.lane.process)?.some((send) => fits(send, probe)) ?? false;
  }

  private isMet(request: Request): boolean {
    if (!(request instanceof MessageEnd)) {
      const { instance } = request;
      return (
        instance.arrivedCount >= instance.group.members.length &&
        !isMismatched(this.collectives, request) &&
        isWhole(request)
      );
    }
    return request.partner !== null || request.state !== EndState.pending || request.mode === SendMode.buffered;
  }

  private mustWait(request: Request): boolean {
    if (!(request instanceof MessageEnd)) {
      const { posting, flow, synchronises, rootRank, instance, bytes } = request;
      const { carriesData, verb } = posting.semantics;
      if (isMismatched(this.collectives, request)) return true;
      if (synchronises && flow === Flow.fromRoot && !request.isRoot) return !instance.root && rootRank >= 0;
      if (synchronises && (flow === Flow.everyone || (flow === Flow.toRoot && request.isRoot))) return true;
      return bytes > MAX_EAGER_BYTES || (!carriesData && /^(comm|cart|\w*graph|intercomm)_/.test(verb));
    }
    if (request.isLost || this.ending.contested.has(request)) return false;
    const isTooLarge = request.bytes > Math.max(MAX_EAGER_BYTES, this.ending.largestBufferedBytes);
    return !request.isSend || request.mode === SendMode.synchronous || isTooLarge;
  }

  /**
   * A send that MPI may buffer, or a collective that need not synchronise, could have been killed on its way out.
   * It counts where nothing else explains the wait, and it has lasted or is larger than any that was buffered.
   */
  private judgeDoubtful(needs: Need[], semantics: Semantics, hasLasted: boolean): void {
    if (!semantics.completesSome && needs.some(({ isCertain }) => isCertain)) return;
    const doubtful = needs.filter(({ isCertain }) => !isCertain);
    const largestBytes = doubtful.reduce((most, { request }) => Math.max(most, request.bytes), 0);
    for (const need of doubtful) {
      const { request } = need;
      const isSend = request instanceof MessageEnd;
      if (isSend && (request.isLost || this.ending.contested.has(request))) continue;
      if (!semantics.completesSome && request.bytes < largestBytes) continue;
      need.isCertain = hasLasted || (isSend && request.bytes > this.ending.largestBufferedBytes);
    }
  }
}

/** Both ends are posted, and the other process has yet to play its part. */
function isUnderWay(end: MessageEnd): boolean {
  return end.state === EndState.pending && end.partner?.state === EndState.pending;
}

/** All members of its communicator are in the trace. */
function isWhole({ instance: { group } }: CollectiveCall): boolean {
  return group.ranks?.length === group.members.length;
}

export function isMismatched(collectives: Collectives, { instance }: CollectiveCall): boolean {
  return collectives.isPastMismatch(instance);
}
