// What each thread's last call was waiting for when the trace ended.
import { rowOf } from '../../model/block.ts';
import { Flow, NO_SEMANTICS, type Semantics } from '../../model/call-semantics.ts';
import { toAxisNs } from '../../model/clock.ts';
import { SendMode } from '../../model/ops.ts';
import { findRow, type Lane } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';
import type { Attendance, Collectives } from '../matching/collectives.ts';
import { fits } from '../matching/leftovers.ts';
import { EndState, MessageEnd } from '../matching/message-end.ts';
import type { Ending } from '../matching/sweep.ts';
import type { Request, Track } from '../matching/track.ts';

export interface Need {
  request: Request;
  /** The call cannot return until the others act. Otherwise it might, and is merely likely to wait for them. */
  isCertain: boolean;
}

export interface Wait {
  track: Track;
  row: number;
  role: Semantics;
  needs: Need[];
}

/** No MPI in common use buffers a larger send by default. */
const MAX_EAGER_BYTES = 256 << 10;
/** A rank that died inside a call looks like one that waits there, unless it was seen alive this long after entering. */
const SIGN_OF_LIFE_NS = 50e6;
/** A call that may return by itself, and has not in this time, is waiting. */
const PATIENCE_NS = 300e6;
/** Printing a backtrace and dying takes no longer than this. */
const DYING_NS = 1e9;

function lastRoleOf(
  { trace, semantics }: Context,
  lane: Lane,
): { role: Semantics; row: number; startNs: number } | null {
  const place = findRow(trace, lane, lane.callCount - 1);
  if (!place) return null;
  const { meta, block, index } = place;
  return {
    role: semantics[lane.nameIds[block.name[index]]],
    row: rowOf(meta, block, index),
    startNs: block.startNs[index],
  };
}

export class NeedFinder {
  /** When the last rank was last seen alive, on the aligned axis. */
  private readonly endNs: number;

  constructor(
    private readonly context: Context,
    private readonly ending: Ending,
    private readonly collectives: Collectives,
  ) {
    const tracks = ending.endpoints.flatMap((endpoint) => endpoint.tracks);
    this.endNs = tracks.reduce((latest, { map, lane }) => Math.max(latest, toAxisNs(map, lane.toNs)), 0);
  }

  /** Null for a thread that is in no MPI call and is not polling, or that died in its call. */
  waitOf(track: Track): Wait | null {
    const open = track.lane.openCalls.find(({ row }) => row === track.openRow);
    const role = open ? this.context.semantics[track.lane.nameIds[open.name]] : NO_SEMANTICS;
    if (!open || role.isPoll) return this.pollOf(track);
    const lastedNs = track.lane.toNs - open.startNs;
    if (role.verb === 'abort' || this.hasDied(track, lastedNs)) return null;
    const requests = track.probe && !this.canBeProbed(track.probe) ? [track.probe] : track.awaited;
    const unmet = requests.filter((request): request is Request => request !== null && !this.isMet(request));
    const underWay = requests.filter(
      (request): request is Request => request instanceof MessageEnd && isUnderWay(request),
    );
    // `MPI_Waitany` returns as soon as one request is met.
    const mayBeStuck = lastedNs >= SIGN_OF_LIFE_NS && !(role.completesSome && unmet.length < requests.length);
    const needs = unmet.map((request) => ({ request, isCertain: mayBeStuck && this.mustWait(request) }));
    if (mayBeStuck && underWay.length === 0) this.judgeDoubtful(needs, role, lastedNs >= PATIENCE_NS);
    const likely = underWay.map((request) => ({ request, isCertain: false }));
    return { track, row: open.row, role, needs: [...needs, ...likely] };
  }

  /** It exited, as on a fatal MPI error, or its signs of life ended soon after it entered and well before the others'. */
  private hasDied({ endpoint, lane, map }: Track, lastedNs: number): boolean {
    if (endpoint.process.ending === 'running') return false;
    // The recorder's heartbeat slows as the run goes on.
    const beatNs = Math.min(1e9, 20e6 + (lane.toNs - lane.fromNs) / 20);
    const isOutlived = this.endNs - toAxisNs(map, lane.toNs) > 3 * beatNs + 2 * lastedNs;
    return lastedNs < DYING_NS && (endpoint.process.ending === 'closed' || isOutlived);
  }

  /** A rank that was last seen testing for messages that nobody has sent is likely to wait for them. */
  private pollOf(track: Track): Wait | null {
    const last = lastRoleOf(this.context, track.lane);
    if (!last?.role.isPoll) return null;
    const unmet = track.endpoint.requests.values().filter((request) => !this.isMet(request));
    const needs = unmet.map((request) => ({ request, isCertain: false }));
    return needs.length > 0 ? { track, row: last.row, role: last.role, needs } : null;
  }

  private canBeProbed(probe: MessageEnd): boolean {
    return this.ending.sendsTo.get(probe.track.lane.process)?.some((send) => fits(send, probe)) ?? false;
  }

  private isMet(request: Request): boolean {
    if (!(request instanceof MessageEnd)) {
      const { meeting } = request;
      return (
        meeting.arrived >= meeting.group.members.length && !isMismatched(this.collectives, request) && isWhole(request)
      );
    }
    return request.partner !== null || request.state !== EndState.pending || request.mode === SendMode.buffered;
  }

  private mustWait(request: Request): boolean {
    if (!(request instanceof MessageEnd)) {
      const { role, flow, rootRank, member, meeting, bytes } = request;
      if (isMismatched(this.collectives, request)) return true;
      if (flow === Flow.fromRoot && rootRank !== member.process.rank) return !meeting.hasRoot && rootRank >= 0;
      if (flow === Flow.toRoot && rootRank === member.process.rank) return true;
      return (
        flow === Flow.everyone ||
        bytes > MAX_EAGER_BYTES ||
        (!role.carriesData && /^(comm|cart|\w*graph|intercomm)_/.test(role.verb))
      );
    }
    if (request.isLost || this.ending.contested.has(request)) return false;
    const isTooLarge = request.bytes > Math.max(MAX_EAGER_BYTES, this.ending.largestBufferedBytes);
    return !request.isSend || request.mode === SendMode.synchronous || isTooLarge;
  }

  /**
   * A send that MPI may buffer, or a collective that need not synchronise, could have been killed on its way out.
   * It counts where nothing else explains the wait, and it has lasted or is larger than any that was buffered.
   */
  private judgeDoubtful(needs: Need[], role: Semantics, hasLasted: boolean): void {
    if (!role.completesSome && needs.some(({ isCertain }) => isCertain)) return;
    const doubtful = needs.filter(({ isCertain }) => !isCertain);
    const largestBytes = doubtful.reduce((most, { request }) => Math.max(most, request.bytes), 0);
    for (const need of doubtful) {
      const { request } = need;
      const isSend = request instanceof MessageEnd;
      if (isSend && (request.isLost || this.ending.contested.has(request))) continue;
      if (!role.completesSome && request.bytes < largestBytes) continue;
      need.isCertain = hasLasted || (isSend && request.bytes > this.ending.largestBufferedBytes);
    }
  }
}

/** Both ends are posted, and the other process has yet to play its part. */
function isUnderWay(end: MessageEnd): boolean {
  return end.state === EndState.pending && end.partner?.state === EndState.pending;
}

/** All members of its communicator are in the trace. */
export function isWhole({ meeting: { group } }: Attendance): boolean {
  return group.ranks?.length === group.members.length;
}

export function isMismatched(collectives: Collectives, { meeting }: Attendance): boolean {
  const agenda = collectives.agendas[meeting.group.index];
  return !!agenda?.mismatch && meeting.ordinal >= agenda.mismatch.ordinal;
}
