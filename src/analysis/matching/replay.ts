// The replay takes each thread's calls in order, and leaves a call only once every call that it depends on has been
// entered. Its listener therefore sees causes before their effects, whatever the clocks say. The replay runs beside
// the matching, and holds only the calls whose partners have yet to be seen.
//
// When it checks sends, it also holds each standard send until its receive is posted, as an MPI without buffers
// would. A cycle of dependencies that every MPI has is then a deadlock that a legal MPI can produce.
import { objectList } from '../../base/object-list.ts';
import type { CallId } from '../../model/findings.ts';
import { SendMode } from '../../model/ops.ts';
import { Dependency } from './dependency.ts';
import { type Call, CollectiveCall, type Instance, MessageEnd, type Request } from './requests.ts';

/** One rank of a cycle: the call in which it stops, and the request that this call waits for. */
export interface Stall {
  call: CallId;
  request: Request;
}

export interface ReplayListener {
  enter(call: Call): void;
  /** Once for each request that the call completes, before it is left. */
  complete(call: Call, request: Request, dependency: Dependency): void;
  leave(call: Call): void;
}

/** Cycles are looked for when this many calls are held, and at the end. */
const FIRST_REVIEW_CALLS = 1 << 12;
/** Beyond this many for each lane, and the least in all, a call whose partner has not turned up is let go. */
const MAX_CALLS_EACH = 192;
const LEAST_MAX_CALLS = 1 << 16;
const MAX_CYCLES = 1 << 16;
const ALLOWANCE_PER_CALL = 4;

class Runner {
  first: Call | null = null;
  last: Call | null = null;
  /** How many of the first call's requests it has passed. */
  passed = 0;
  /** The call that the next request waits for, and whether it would in every MPI. */
  heldBy: Call | Instance | null = null;
  isHeldForCertain = false;
  isDue = false;
  isSuspect = false;
  /** Wildcard receives that it has posted and not yet completed. */
  openWildcards = 0;
  visit = 0;

  constructor(
    readonly lane: number,
    public checksSends: boolean,
  ) {}

  get request(): Request {
    return ((this.first as Call).completes as Request[])[this.passed];
  }
}

export class Replay {
  /** Those that the run would have stopped in without buffering. */
  readonly cycles: Stall[][] = [];
  private readonly runners: Runner[];
  private readonly due = objectList<Runner>();
  private readonly suspects = objectList<Runner>();
  private readonly sweptNs: Float64Array;
  private readonly dependency: Dependency;
  private heldCount = 0;
  private reviewAt = FIRST_REVIEW_CALLS;
  /** A call that ended before this no longer waits for the sweep to find its partner. */
  private givenUpNs = -Infinity;
  private visit = 0;
  /** Following chains of waits may cost this much more, which keeps the whole linear in the number of calls. */
  private allowance = 1 << 20;

  constructor(
    /** By lane. */
    checksSends: boolean[],
    private readonly listener: ReplayListener,
  ) {
    this.runners = checksSends.map((checks, lane) => new Runner(lane, checks));
    this.sweptNs = new Float64Array(checksSends.length).fill(-Infinity);
    this.dependency = new Dependency(this.sweptNs);
  }

  /** Takes a lane's next call, with all of its requests. */
  add(call: Call): void {
    const runner = this.runners[call.lane.index];
    this.sweptNs[runner.lane] = call.startNs;
    this.heldCount++;
    if (runner.last !== null) {
      runner.last.next = call;
      runner.last = call;
    } else {
      runner.first = runner.last = call;
      this.wake(runner.lane);
    }
  }

  /** Says that more is known of the end's partner. */
  review(end: MessageEnd): void {
    if (end.awaitedBy >= 0) this.wake(end.awaitedBy);
  }

  /** Says that the call has been entered, or that the instance has come further. */
  wakeWaiters(awaited: Call | Instance): void {
    if (awaited.waiters === null) return;
    for (const lane of awaited.waiters) this.wake(lane);
    awaited.waiters = null;
  }

  /** Goes as far as what has been seen allows. The sweep has seen all that happened before `sweptNs`. */
  advance(sweptNs: number): void {
    this.runDue();
    if (this.heldCount < this.reviewAt) return;
    const maxCalls = Math.max(LEAST_MAX_CALLS, MAX_CALLS_EACH * this.runners.length);
    if (this.heldCount > maxCalls) this.givenUpNs = sweptNs;
    this.breakCycles();
    this.reviewAt =
      Math.min(2 * this.heldCount, this.heldCount + maxCalls / 4) + FIRST_REVIEW_CALLS + this.runners.length;
  }

  finish(): void {
    this.givenUpNs = Infinity;
    this.breakCycles();
  }

  private wake(lane: number): void {
    const runner = this.runners[lane];
    if (runner.isDue || runner.first === null) return;
    runner.isDue = true;
    this.due.push(runner);
  }

  private runDue(): void {
    for (let runner = this.due.pop(); runner; runner = this.due.pop()) {
      this.run(runner);
      runner.isDue = false;
      if (runner.first !== null) this.suspect(runner);
    }
  }

  private suspect(runner: Runner): void {
    if (!runner.isSuspect) this.suspects.push(runner);
    runner.isSuspect = true;
  }

  private run(runner: Runner): void {
    for (let call = runner.first; call !== null; call = runner.first) {
      if (!call.isEntered) this.enter(runner, call);
      const { completes } = call;
      while (completes !== null && runner.passed < completes.length) {
        if (this.mustHold(runner, call, completes[runner.passed])) return;
        this.pass(runner, call, completes[runner.passed]);
      }
      this.listener.leave(call);
      runner.first = call.next;
      if (call.next === null) runner.last = null;
      call.completes = call.joins = call.next = null;
      runner.passed = 0;
      this.heldCount--;
      this.allowance += ALLOWANCE_PER_CALL;
    }
  }

  private enter(runner: Runner, call: Call): void {
    call.isEntered = true;
    runner.openWildcards += call.wildcardsPosted;
    this.listener.enter(call);
    this.wakeWaiters(call);
    if (call.joins === null) return;
    for (const { instance } of call.joins) {
      instance.idealNs = Math.max(instance.idealNs, call.idealNs);
      if (++instance.enteredCount + instance.absentCount >= instance.calls.length) this.wakeWaiters(instance);
    }
  }

  private mustHold(runner: Runner, call: Call, request: Request): boolean {
    const { dependency } = this;
    const isKnown = dependency.find(call, request) || call.endNs < this.givenUpNs;
    const { on, needsAll, isCertain } = dependency;
    if (request instanceof MessageEnd) {
      const { partner } = request;
      const isUnbuffered = runner.checksSends && request.mode === SendMode.standard && partner?.isPostingKnown;
      if (isUnbuffered && !partner.posting.isEntered) return hold(runner, partner.posting, true);
      if (on !== null && !on.isEntered) return hold(runner, on, isCertain);
      request.awaitedBy = isKnown ? -1 : runner.lane;
      runner.heldBy = null;
      return !isKnown;
    }
    const { instance } = request;
    if (!isKnown || (needsAll && instance.enteredCount < instance.arrivedCount))
      return hold(runner, instance, isCertain);
    return on !== null && !on.isEntered && hold(runner, on, isCertain);
  }

  /** Expects `dependency` to be that of the request. */
  private pass(runner: Runner, call: Call, request: Request): void {
    if (request instanceof MessageEnd && request.isWildcard && request.completion === call) runner.openWildcards--;
    this.listener.complete(call, request, this.dependency);
    runner.passed++;
  }

  private breakCycles(): void {
    for (const { lane } of this.runners) this.wake(lane);
    this.runDue();
    let firstVisit = this.visit + 1;
    for (let start = this.suspects.pop(); start; start = this.suspects.pop()) {
      start.isSuspect = false;
      const chain = this.chainFrom(start, firstVisit);
      const blocker = chain.length > 0 ? this.blockerOf(chain[chain.length - 1]) : null;
      if (blocker?.visit !== this.visit) continue;
      this.breakCycle(chain.slice(chain.indexOf(blocker)));
      if (this.allowance + ALLOWANCE_PER_CALL * this.heldCount < 0) this.stopChecking(this.runners);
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
      if (runner.visit >= firstVisit || runner.first === null) break;
      runner.visit = this.visit;
      chain.push(runner);
    }
    this.allowance -= chain.length;
    return chain;
  }

  /** The runner that has yet to enter the call that this one waits for. */
  private blockerOf({ heldBy }: Runner): Runner | null {
    if (heldBy === null) return null;
    if ('lane' in heldBy) return this.runners[heldBy.lane.index];
    const { calls } = heldBy;
    if (!heldBy.isClosed) return null;
    while (heldBy.nextUnentered < calls.length && (calls[heldBy.nextUnentered]?.posting.isEntered ?? true)) {
      heldBy.nextUnentered++;
    }
    const call = calls[heldBy.nextUnentered];
    return call ? this.runners[call.posting.lane.index] : null;
  }

  /** Where a rank of the cycle might have gone another way, one send is taken as buffered, which is legal too. */
  private breakCycle(cycle: Runner[]): void {
    const doubtful = cycle.find(({ isHeldForCertain }) => !isHeldForCertain);
    const sender = cycle.find(
      ({ request }) => !(request instanceof CollectiveCall) && request.mode === SendMode.standard,
    );
    const isForced = cycle.every(
      ({ first, checksSends, openWildcards }) => checksSends && !first?.semantics.completesSome && openWildcards <= 0,
    );
    if (!doubtful && sender && isForced) {
      const stalls = cycle.map(({ first, request }) => ({ call: (first as Call).id, request }));
      if (this.cycles.length < MAX_CYCLES) this.cycles.push(stalls);
      this.stopChecking(cycle);
      return;
    }
    const runner = doubtful ?? sender ?? cycle[0];
    this.dependency.find(runner.first as Call, runner.request);
    this.pass(runner, runner.first as Call, runner.request);
    this.wake(runner.lane);
  }

  private stopChecking(runners: Runner[]): void {
    for (const runner of runners) {
      runner.checksSends = false;
      this.wake(runner.lane);
    }
    if (runners === this.runners) this.allowance = Infinity;
  }
}

function hold(runner: Runner, awaited: Call | Instance, isCertain: boolean): true {
  if (awaited.waiters === null) awaited.waiters = [runner.lane];
  else if (runner.heldBy !== awaited || awaited.waiters.at(-1) !== runner.lane) awaited.waiters.push(runner.lane);
  runner.heldBy = awaited;
  runner.isHeldForCertain = isCertain;
  return true;
}
