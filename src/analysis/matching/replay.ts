import { objectList } from '../../base/object-list.ts';
import { Flow } from '../../model/call-semantics.ts';
import type { CallId } from '../../model/findings.ts';
import { SendMode } from '../../model/ops.ts';
import { Ring } from '../base/ring.ts';
import { type Attendance, idOf, waitsForOthers } from './collectives.ts';
import { type EndPool, EndState, MessageEnd } from './message-end.ts';
import type { Endpoint, Request, Track } from './track.ts';

/** One rank of a cycle: the call in which it would stop, and the request that this call would wait for. */
export interface Stall {
  call: CallId;
  request: Request;
}

/** Is told of each lane's posts and waits, in their order, beside the matching. */
export interface Replayer {
  readonly cycles: Stall[][];
  /** It cannot tell how the run would go on. */
  readonly isStuck: boolean;
  post(track: Track, end: MessageEnd): void;
  /** With `isOptional`, the call could have returned without this. */
  wait(track: Track, end: MessageEnd, row: number, isOptional: boolean): void;
  postCollective(track: Track, call: Attendance): void;
  /** A blocking collective needs no `postCollective` before. */
  waitForCollective(track: Track, call: Attendance, row: number, isOptional: boolean): void;
  /** Says that the end has found its partner, or never will. */
  review(end: MessageEnd): void;
  /** Goes as far as what has been seen allows. */
  advance(): void;
  finish(): void;
}

/** A step is a request and a code: `POST`, or four times the row of the call that waits, plus these flags. */
const POST = -8;
const OPTIONAL = 1;
const COLLECTIVE = 2;
const ALLOWANCE_PER_STEP = 4;
/** Cycles are looked for when this many steps are waiting, and at the end. */
const FIRST_REVIEW_STEPS = 1 << 14;
/** Beyond this many for each lane, and the least in all, a step whose partner has not turned up is let through. */
const MAX_STEPS_EACH = 192;
const LEAST_MAX_STEPS = 1 << 19;
const MAX_CYCLES = 1 << 16;

function waitCode(row: number, isOptional: boolean): number {
  return 4 * row + (isOptional ? OPTIONAL : 0);
}

class Runner {
  readonly steps = new Ring<Request>();
  isDue = false;
  isSuspect = false;
  /** Wildcard receives that it has posted and not yet waited for. */
  openWildcards = 0;
  visit = 0;

  constructor(
    readonly track: Track,
    /** It never waits: its cycle has been reported, or other threads of its process make MPI calls too. */
    public isExcused: boolean,
  ) {}
}

/**
 * Runs the program again as though MPI buffered no standard send, beside the matching and from its results.
 * It keeps only waits that every MPI has, so a cycle among them is one that a legal MPI can produce.
 */
export class Replay implements Replayer {
  readonly cycles: Stall[][] = [];
  readonly isStuck = false;
  private readonly runners: Runner[];
  private readonly due = objectList<Runner>();
  private readonly suspects = objectList<Runner>();
  /** By member: how many collectives it has entered. */
  private readonly entered: Float64Array;
  private waitingSteps = 0;
  private reviewAt = FIRST_REVIEW_STEPS;
  private visit = 0;
  /** Following chains of waits may cost this much more, which keeps the whole linear in the number of steps. */
  private allowance = 1 << 20;

  constructor(
    tracks: Track[],
    private readonly endpoints: Endpoint[],
    memberCount: number,
    private readonly pool: EndPool,
  ) {
    this.entered = new Float64Array(memberCount);
    this.runners = tracks.map((track) => new Runner(track, track.endpoint.mpiTracks.length > 1));
  }

  // Ends and collective calls take separate ways throughout, since code that sees both kinds is much slower.

  post(track: Track, end: MessageEnd): void {
    const runner = this.runners[track.index];
    if (runner.steps.size === 0) {
      this.enter(runner, end);
      return;
    }
    end.holds++;
    this.enqueue(runner, end, POST);
  }

  wait(track: Track, end: MessageEnd, row: number, isOptional: boolean): void {
    const runner = this.runners[track.index];
    if (runner.steps.size === 0) {
      if (this.mayPass(runner, end)) return;
      this.suspect(runner);
    }
    end.holds++;
    this.enqueue(runner, end, waitCode(row, isOptional));
  }

  postCollective(track: Track, call: Attendance): void {
    const runner = this.runners[track.index];
    if (runner.steps.size === 0) this.attend(call);
    else this.enqueue(runner, call, POST | COLLECTIVE);
  }

  waitForCollective(track: Track, call: Attendance, row: number, isOptional: boolean): void {
    const runner = this.runners[track.index];
    if (runner.steps.size === 0) {
      if (this.mayLeave(runner, call)) return;
      this.suspect(runner);
    }
    this.enqueue(runner, call, waitCode(row, isOptional) + COLLECTIVE);
  }

  review(end: MessageEnd): void {
    if (end.isAwaited) this.wake(end.doneTrack);
  }

  advance(): void {
    this.runDue();
    if (this.waitingSteps < this.reviewAt) return;
    const maxSteps = Math.max(LEAST_MAX_STEPS, MAX_STEPS_EACH * this.runners.length);
    this.untangle(this.waitingSteps > maxSteps);
    this.reviewAt = Math.min(2 * this.waitingSteps, this.waitingSteps + maxSteps / 4) + FIRST_REVIEW_STEPS;
  }

  finish(): void {
    this.untangle(true);
  }

  private enqueue(runner: Runner, request: Request, code: number): void {
    runner.steps.push(request, code);
    this.waitingSteps++;
  }

  private enter(runner: Runner, end: MessageEnd): void {
    end.isReplayed = true;
    if (end.isWildcard) runner.openWildcards++;
    if (end.partner !== null) this.review(end.partner);
  }

  private attend(call: Attendance): void {
    const { meeting, member } = call;
    const isRoot = call.rootRank >= 0 && call.rootRank === member.process.rank;
    call.isReplayed = true;
    this.entered[member.index] = meeting.ordinal + 1;
    meeting.isRootReplayed ||= isRoot;
    if ((++meeting.replayedCount === meeting.size || isRoot) && meeting.waiters) {
      for (const track of meeting.waiters) this.wake(track);
      meeting.waiters = null;
    }
  }

  private mayPass(runner: Runner, end: MessageEnd): boolean {
    const { partner } = end;
    const isMet = partner?.isReplayed || end.isLost || end.state === EndState.cancelled;
    end.isAwaited = !isMet && !runner.isExcused;
    if (end.isAwaited) return false;
    if (end.isWildcard) runner.openWildcards--;
    return true;
  }

  private mayLeave(runner: Runner, call: Attendance): boolean {
    if (!call.isReplayed) this.attend(call);
    if (runner.isExcused || !needsOthers(call)) return true;
    const { meeting } = call;
    if (meeting.waiters === null) meeting.waiters = [runner.track];
    else if (meeting.waiters[meeting.waiters.length - 1] !== runner.track) meeting.waiters.push(runner.track);
    return false;
  }

  private wake(track: Track): void {
    const runner = this.runners[track.index];
    if (runner.isDue || runner.steps.size === 0) return;
    runner.isDue = true;
    this.due.push(runner);
  }

  private suspect(runner: Runner): void {
    if (!runner.isSuspect) this.suspects.push(runner);
    runner.isSuspect = true;
  }

  private runDue(): void {
    for (let runner = this.due.pop(); runner; runner = this.due.pop()) {
      runner.isDue = false;
      const { steps } = runner;
      const { size } = steps;
      while (steps.size > 0 && this.step(runner, steps.first, steps.firstCode)) steps.dropFirst();
      this.waitingSteps -= size - steps.size;
      this.allowance += ALLOWANCE_PER_STEP * (size - steps.size);
      if (steps.size > 0) this.suspect(runner);
    }
  }

  /** False when the runner must wait here. */
  private step(runner: Runner, request: Request, code: number): boolean {
    if (code & COLLECTIVE) {
      if (code !== (POST | COLLECTIVE)) return this.mayLeave(runner, request as Attendance);
      this.attend(request as Attendance);
      return true;
    }
    const end = request as MessageEnd;
    if (code === POST) this.enter(runner, end);
    else if (!this.mayPass(runner, end)) return false;
    this.pool.release(end);
    return true;
  }

  /** Finds and breaks cycles. With `isForced`, it also lets through waits whose partner is not in sight. */
  private untangle(isForced: boolean): void {
    for (const runner of this.runners) this.wake(runner.track);
    this.runDue();
    let firstVisit = this.visit + 1;
    for (let start = this.suspects.pop(); start; start = this.suspects.pop()) {
      start.isSuspect = false;
      const chain = this.chainFrom(start, firstVisit);
      const last = chain.at(-1);
      if (!last) continue;
      const blocker = this.blockerOf(last);
      if (blocker?.visit === this.visit) this.breakCycle(chain.slice(chain.indexOf(blocker)));
      else if (isForced && !blocker) this.letThrough(last);
      else continue;
      if (this.allowance + ALLOWANCE_PER_STEP * this.waitingSteps < 0)
        for (const runner of this.runners) this.excuse(runner);
      this.runDue();
      this.suspect(start);
      firstVisit = this.visit + 1;
    }
  }

  /** Follows who waits for whom, until it meets a runner that was visited since anything last moved. */
  private chainFrom(start: Runner, firstVisit: number): Runner[] {
    const chain: Runner[] = [];
    this.visit++;
    for (let runner: Runner | null = start; runner; runner = this.blockerOf(runner)) {
      if (runner.visit >= firstVisit || runner.steps.size === 0) break;
      runner.visit = this.visit;
      chain.push(runner);
    }
    this.allowance -= chain.length;
    return chain;
  }

  /** A runner that this one waits for, and that is held up itself. */
  private blockerOf(runner: Runner): Runner | null {
    const request = runner.steps.first;
    const track = request instanceof MessageEnd ? request.partner?.track : this.absentee(request);
    const blocker = track && this.runners[track.index];
    return blocker && blocker.steps.size > 0 ? blocker : null;
  }

  private absentee({ meeting, flow, rootRank }: Attendance): Track | undefined {
    const { members } = meeting.group;
    for (; meeting.nextAbsentSeat < members.length; meeting.nextAbsentSeat++) {
      const { index, process } = members[meeting.nextAbsentSeat];
      const isNeeded = flow !== Flow.fromRoot || process.rank === rootRank;
      if (isNeeded && this.entered[index] <= meeting.ordinal) return this.endpoints[process.index].mpiTracks[0];
    }
    return undefined;
  }

  /** Where a rank of the cycle might have gone another way, one send is taken as buffered, which is legal too. */
  private breakCycle(cycle: Runner[]): void {
    const sender = cycle.find(
      ({ steps }) => steps.first instanceof MessageEnd && steps.first.mode === SendMode.standard,
    );
    const isCertain = cycle.every(({ steps, openWildcards }) => !(steps.firstCode & OPTIONAL) && openWildcards <= 0);
    if (!sender || !isCertain) {
      this.letThrough(sender ?? cycle[0]);
      return;
    }
    const stalls = cycle.map(({ track, steps }) => ({
      call: idOf({ track, row: Math.floor(steps.firstCode / 4) }),
      request: steps.first,
    }));
    for (const { request } of stalls) if (request instanceof MessageEnd) request.holds++;
    if (this.cycles.length < MAX_CYCLES) this.cycles.push(stalls);
    for (const runner of cycle) this.excuse(runner);
  }

  private excuse(runner: Runner): void {
    runner.isExcused = true;
    this.wake(runner.track);
  }

  private letThrough(runner: Runner): void {
    if ((runner.steps.first as Partial<MessageEnd>).isWildcard) runner.openWildcards--;
    runner.steps.dropFirst();
    this.waitingSteps--;
    this.wake(runner.track);
  }
}

function needsOthers(call: Attendance): boolean {
  const { meeting } = call;
  if (meeting.dissenters || meeting.replayedCount >= meeting.size) return false;
  return waitsForOthers(call) && !(call.flow === Flow.fromRoot && meeting.isRootReplayed);
}
