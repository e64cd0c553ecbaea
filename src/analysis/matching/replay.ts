import type { CallId } from '../../model/findings.ts';
import { SendMode } from '../../model/ops.ts';
import { Ring } from '../base/ring.ts';
import { Flow } from '../base/roles.ts';
import { type Attendance, idOf } from './collectives.ts';
import { type EndPool, EndState, MessageEnd } from './message-end.ts';
import type { Endpoint, Request, Track } from './track.ts';

/** One rank of a cycle: the call in which it would stop, and the request that this call would wait for. */
export interface Stall {
  call: CallId;
  request: Request;
}

/** A step is a request and a code: `POST`, or twice the row of the call that waits, plus 1 if it need not wait. */
const POST = -4;
/** Cycles are looked for when this many steps are waiting, and at the end. */
const FIRST_REVIEW_STEPS = 1 << 14;
/** Beyond this many for each lane, and the least in all, a step whose partner has not turned up is let through. */
const MAX_STEPS_EACH = 192;
const LEAST_MAX_STEPS = 1 << 19;
const MAX_CYCLES = 1 << 16;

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
export class Replay {
  readonly cycles: Stall[][] = [];
  private readonly runners: Runner[];
  private readonly due: Runner[] = [];
  private readonly suspects: Runner[] = [];
  /** By seat: how many collectives it has entered. */
  private readonly entered: Float64Array;
  private waitingSteps = 0;
  private reviewAt = FIRST_REVIEW_STEPS;
  private visit = 0;
  /** Following chains of waits may cost this much more, which keeps the whole linear in the number of steps. */
  private allowance = 1 << 20;

  constructor(
    tracks: Track[],
    private readonly endpoints: Endpoint[],
    seatCount: number,
    private readonly pool: EndPool,
  ) {
    this.entered = new Float64Array(seatCount);
    this.runners = tracks.map((track) => new Runner(track, track.endpoint.mpiTracks.length > 1));
  }

  post(track: Track, request: Request): void {
    const runner = this.runners[track.index];
    if (runner.steps.size === 0) this.enter(runner, request);
    else this.enqueue(runner, request, POST);
  }

  /** A blocking collective needs no `post` before. With `isOptional`, the call could have returned without this. */
  wait(track: Track, request: Request, row: number, isOptional: boolean): void {
    const runner = this.runners[track.index];
    const isIdle = runner.steps.size === 0;
    if (isIdle && this.mayPass(runner, request)) return;
    this.enqueue(runner, request, 2 * row + (isOptional ? 1 : 0));
    if (isIdle) this.suspect(runner);
  }

  /** Says that the end has found its partner, or never will. */
  review(end: MessageEnd): void {
    if (end.isAwaited) this.wake(end.doneTrack);
  }

  /** Goes as far as what has been seen allows. */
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
    if (request instanceof MessageEnd) request.holds++;
    this.waitingSteps++;
    this.allowance += 4;
  }

  private enter(runner: Runner, request: Request): void {
    request.isReplayed = true;
    if (request instanceof MessageEnd) {
      if (request.isWildcard) runner.openWildcards++;
      if (request.partner !== null) this.review(request.partner);
      return;
    }
    const { meeting, seat } = request;
    const isRoot = request.rootRank === seat.process.rank;
    this.entered[seat.index] = meeting.ordinal + 1;
    meeting.isRootReplayed ||= isRoot;
    if ((++meeting.replayedCount === meeting.group.seats.length || isRoot) && meeting.waiters) {
      for (const track of meeting.waiters.splice(0)) this.wake(track);
    }
  }

  private mayPass(runner: Runner, request: Request): boolean {
    if (request instanceof MessageEnd) {
      const isMet = request.partner?.isReplayed || request.isLost || request.state === EndState.cancelled;
      request.isAwaited = !isMet && !runner.isExcused;
      if (request.isAwaited) return false;
      if (request.isWildcard) runner.openWildcards--;
      return true;
    }
    if (!request.isReplayed) this.enter(runner, request);
    if (runner.isExcused || !needsOthers(request)) return true;
    request.meeting.waiters ??= [];
    if (request.meeting.waiters.at(-1) !== runner.track) request.meeting.waiters.push(runner.track);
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
      this.waitingSteps -= steps.size;
      for (; steps.size > 0; steps.dropFirst()) {
        const request = steps.first;
        if (steps.firstCode === POST) this.enter(runner, request);
        else if (!this.mayPass(runner, request)) break;
        if (request instanceof MessageEnd) this.pool.release(request);
      }
      this.waitingSteps += steps.size;
      if (steps.size > 0) this.suspect(runner);
    }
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
      if (this.allowance < 0) for (const runner of this.runners) this.excuse(runner);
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
    const { seats } = meeting.group;
    for (; meeting.nextAbsentSeat < seats.length; meeting.nextAbsentSeat++) {
      const { index, process } = seats[meeting.nextAbsentSeat];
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
    const isCertain = cycle.every(({ steps, openWildcards }) => steps.firstCode % 2 === 0 && openWildcards <= 0);
    if (!sender || !isCertain) {
      this.letThrough(sender ?? cycle[0]);
      return;
    }
    const stalls = cycle.map(({ track, steps }) => ({
      call: idOf({ track, row: steps.firstCode / 2 }),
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

function needsOthers({ meeting, seat, flow, rootRank }: Attendance): boolean {
  if (meeting.dissenters || meeting.group.isInter || meeting.replayedCount >= meeting.group.seats.length) return false;
  if (flow === Flow.fromRoot) return rootRank >= 0 && !meeting.isRootReplayed;
  return flow === Flow.everyone || (flow === Flow.toRoot && rootRank === seat.process.rank);
}
