import type { Block } from '../../model/block.ts';
import { NO_SEMANTICS, type Semantics } from '../../model/call-semantics.ts';
import { type TimeMap, toAxisNs } from '../../model/clock.ts';
import { OpKind } from '../../model/ops.ts';
import { blockOf } from '../../model/scan.ts';
import type { Lane, Process } from '../../model/trace.ts';
import { type Context, countVerbs } from '../base/context.ts';
import { initOf } from '../base/mpi-span.ts';
import { countOps } from '../base/op-walker.ts';
import type { PostedReceives } from './match-queues.ts';
import { PollRun } from './poll-run.ts';
import { Call, type MessageEnd, type Request } from './requests.ts';

const SLOTS = 64;

/** Active requests by id. Adding to and deleting from a Map costs as much as matching, so most stay out of it. */
class RequestTable {
  private ids: number[] = [];
  private slots: (Request | undefined)[] = [];
  private overflow: Map<number, Request> | null = null;

  set(id: number, request: Request): void {
    const slot = id & (SLOTS - 1);
    while (this.slots.length <= slot) {
      this.ids.push(0);
      this.slots.push(undefined);
    }
    const older = this.slots[slot];
    if (older !== undefined && this.ids[slot] !== id) {
      this.overflow ??= new Map();
      this.overflow.set(this.ids[slot], older);
    }
    this.ids[slot] = id;
    this.slots[slot] = request;
  }

  get(id: number): Request | undefined {
    const slot = id & (SLOTS - 1);
    return (this.ids[slot] === id && this.slots[slot]) || this.overflow?.get(id);
  }

  take(id: number): Request | undefined {
    const slot = id & (SLOTS - 1);
    const request = slot < this.ids.length && this.ids[slot] === id ? this.slots[slot] : undefined;
    if (request !== undefined) {
      this.slots[slot] = undefined;
      return request;
    }
    const older = this.overflow?.get(id);
    this.overflow?.delete(id);
    return older;
  }

  values(): Request[] {
    return [...this.slots.filter((request) => request !== undefined), ...(this.overflow?.values() ?? [])];
  }
}

/** What matching keeps for a process. */
export class ProcessState {
  readonly requests = new RequestTable();
  readonly threads: ThreadState[] = [];
  /** Those that send, receive or join collectives. */
  mpiThreads: ThreadState[] = [];
  readonly cancels: boolean;
  /** The trace says what became of its send requests, so they are worth keeping. */
  readonly endsRequests: boolean;
  /** The trace does not show which of its receives could have taken another message. */
  readonly hidesWildcards: boolean;

  constructor(
    { trace, semantics }: Context,
    readonly process: Process,
    readonly posted: PostedReceives,
  ) {
    const { cancelled, completed, released } = OpKind;
    this.cancels = countOps(process.lanes, cancelled) + countVerbs(process.lanes, semantics, /^cancel$/) > 0;
    this.endsRequests = trace.facts.openCalls || countOps(process.lanes, cancelled, completed, released) > 0;
    // Only a format that keeps calls that never returned keeps their wildcards too. A probe hides one as well.
    this.hidesWildcards = !trace.facts.openCalls || countVerbs(process.lanes, semantics, /probe$/) > 0;
  }
}

const NO_ROW = -2;

/** What matching keeps for a lane. It passes over all of the lane's calls, to see those that have no ops. */
export class ThreadState {
  /** The row of its innermost MPI call that never returned, what that waits for, and what it probes for. */
  readonly openRow: number;
  /** Null stands for a request that the trace does not describe. */
  readonly awaited: (Request | null)[] = [];
  openProbe: MessageEnd | null = null;
  /** The last blocking receive that had a wildcard. */
  wildcardRow = NO_ROW;
  /** The call whose ops are being taken, the probe that came just before it, and `MPI_Finalize` once passed. */
  call: Call | null = null;
  probe: Call | null = null;
  finalize: Call | null = null;
  /** The calls of one-sided epochs that were passed since. They have no ops. */
  readonly epochCalls: Call[] = [];
  private blockIndex = 0;
  /** The next call to pass, in that block. */
  private index = 0;
  // On the aligned axis: the end of the last call that communicates and of the one before, and the time outside them.
  private leftNs = NaN;
  private idleFromNs = NaN;
  private usefulNs = 0;
  readonly polls: PollRun;
  private lastProbe: Call | null = null;

  constructor(
    private readonly context: Context,
    readonly lane: Lane,
    readonly owner: ProcessState,
    /** To the aligned axis. */
    readonly map: TimeMap,
  ) {
    const { trace, semantics } = context;
    const open = lane.openCalls.findLast(({ name }) => semantics[lane.nameIds[name]].isCommunication);
    this.openRow = open && trace.facts.openCalls ? open.row : NO_ROW;
    this.leftNs = toAxisNs(map, initOf(context, lane)?.toNs ?? lane.fromNs);
    this.polls = new PollRun(map, owner.process.cpuReadings);
    owner.threads.push(this);
  }

  /** Passes the calls up to the one at `index` of a block, or with -1 those that start by `untilNs`, in the lane's time. */
  advance(block: Block, blockIndex: number, index: number, untilNs: number): void {
    for (; this.blockIndex < blockIndex; this.blockIndex++, this.index = 0) {
      const earlier = blockOf(this.context.trace, this.lane, this.blockIndex);
      this.pass(earlier, earlier.count);
    }
    let end = index + 1;
    if (index < 0) for (end = this.index; end < block.count && block.startNs[end] <= untilNs; ) end++;
    this.pass(block, end);
  }

  private pass(block: Block, end: number): void {
    const { lane, map } = this;
    const { semantics } = this.context;
    for (let at = Math.max(this.index, block.carried); at < end; this.index = ++at) {
      const what = semantics[lane.nameIds[block.name[at]]];
      const fromNs = block.startNs[at] * map.scale + map.shiftNs;
      const toNs = fromNs + block.durationNs[at] * map.scale;
      if (toNs < this.leftNs) continue;
      if (what.isPoll) this.polls.add(fromNs, Math.max(0, fromNs - this.leftNs), 1 + block.repeats[at]);
      else this.polls.fromNs = NaN;
      if (!what.isCommunication) continue;
      this.idleFromNs = this.leftNs;
      if (fromNs > this.leftNs) this.usefulNs += fromNs - this.leftNs;
      this.leftNs = toNs;
      if (!what.isProbe && !what.isEpochCall && !what.isFinalize) continue;
      const call = this.newCall(lane.blocks[this.blockIndex].firstRow + at - block.carried, what, fromNs, toNs);
      if (what.isProbe) this.lastProbe = call;
      else if (what.isEpochCall) this.epochCalls.push(call);
      else this.finalize ??= call;
    }
  }

  /** Makes the call that was passed last the one in hand. Times are on the aligned axis. */
  begin(row: number, semantics: Semantics, startNs: number, endNs: number): Call {
    this.call = this.newCall(row, semantics, startNs, endNs);
    this.probe = this.lastProbe !== null && this.lastProbe.row < row ? this.lastProbe : null;
    this.lastProbe = null;
    this.polls.fromNs = NaN;
    return this.call;
  }

  /** Passes the rest of the lane, and gives a call that stands for its end. */
  end(): Call {
    const last = this.lane.blocks.length - 1;
    if (last >= 0) this.advance(blockOf(this.context.trace, this.lane, last), last, -1, Infinity);
    const endNs = toAxisNs(this.map, this.lane.toNs);
    return this.finalize ?? this.newCall(-1, NO_SEMANTICS, endNs, endNs);
  }

  private newCall(row: number, semantics: Semantics, startNs: number, endNs: number): Call {
    const call = new Call(this.lane, this.owner.process.rank, row, semantics, startNs, endNs);
    call.idleFromNs = this.idleFromNs;
    call.usefulNs = this.usefulNs + Math.max(0, startNs - this.leftNs);
    if (semantics.isPoll && this.polls.fromNs < startNs) {
      call.waitFromNs = this.polls.fromNs;
      call.pollGapNs = this.polls.gapNs;
    }
    return call;
  }
}
