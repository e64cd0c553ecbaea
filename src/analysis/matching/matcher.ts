import type { Block } from '../../model/block.ts';
import { Flow, flowOf, NO_SEMANTICS, synchronises } from '../../model/call-semantics.ts';
import { ANY_SOURCE, ANY_TAG, isFileOp, MAYBE_CANCELLED, NULL_PEER, OpKind, SendMode } from '../../model/ops.ts';
import type { Lane } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';
import { type Member, worldRankOf } from '../base/groups.ts';
import type { OpRun } from '../base/op-walker.ts';
import type { Collectives } from './collectives.ts';
import type { Epochs } from './epochs.ts';
import type { MatchQueues } from './match-queues.ts';
import type { Replay } from './replay.ts';
import { type Call, CollectiveCall, EndState, type Instance, MessageEnd, type Request } from './requests.ts';
import type { ThreadState } from './thread-state.ts';

/** Is shown each request beside the op that posts it, and each pair as it is found. */
export interface MatchObserver {
  posted(request: Request, lane: Lane, block: Block, op: number): void;
  matched(send: MessageEnd, receive: MessageEnd): void;
  /** No more calls will join it. */
  closed(instance: Instance): void;
}

export interface MatcherParts {
  queues: MatchQueues;
  collectives: Collectives;
  replay: Replay;
  /** Null for a trace without one-sided transfers. */
  epochs: Epochs | null;
  observer: MatchObserver | null;
  /** Takes an end that the trace itself pairs with the other of the same id. */
  addPaired(id: number, end: MessageEnd, isFlow: boolean): void;
  completedSend(send: MessageEnd): void;
}

/** No op has it. */
const NO_COMM = -2;

function complete(call: Call, request: Request): void {
  if (call.completes === null) call.completes = [request];
  else call.completes.push(request);
}

/** Turns a lane's ops into message ends and collective calls, and follows each request from posting to completion. */
export class Matcher {
  // The op in hand, and its call.
  private thread!: ThreadState;
  private block!: Block;
  private call!: Call;
  private blockIndex = 0;
  private op = 0;
  private peer = 0;
  private request = 0;
  private comm = NO_COMM;
  private member: Member | undefined = undefined;

  constructor(
    private readonly context: Context,
    private readonly parts: MatcherParts,
  ) {}

  take(thread: ThreadState, { block, blockIndex, meta, from, to }: OpRun): void {
    const { ops, carried } = block;
    this.thread = thread;
    this.block = block;
    this.blockIndex = blockIndex;
    this.comm = NO_COMM;
    for (let op = from; op < to; op++) {
      const kind = ops.kind[op];
      if (isFileOp(kind)) continue;
      const index = ops.call[op];
      const row = index < 0 ? -1 : index < carried ? block.carriedRow[index] : meta.firstRow + index - carried;
      // A probe that returned matters only through the receive that follows it.
      if (kind === OpKind.probe && row !== thread.openRow) continue;
      this.op = op;
      this.peer = ops.peer[op] | 0;
      this.request = ops.request[op];
      this.call = thread.call !== null && thread.call.row === row && row >= 0 ? thread.call : this.begin(index, row);
      this.takeOp(kind);
    }
  }

  /** Hands the replay the thread's last calls. */
  endThread(thread: ThreadState): void {
    const { collectives } = this.parts;
    this.endCall(thread);
    const last = thread.end();
    this.endEpochCalls(thread, -1);
    const member = this.context.groups.memberOf(thread.lane.process, 0);
    if (last === thread.finalize && member && !collectives.finalize.calls[member.place]) {
      const joined = new CollectiveCall(collectives.finalize, member, last, Flow.unknown, false, 0, -1);
      last.joins = [joined];
      if (last.row !== thread.openRow) complete(last, joined);
      collectives.join(joined);
    }
    this.hand(last);
  }

  private begin(index: number, row: number): Call {
    const { thread, block } = this;
    const { scale, shiftNs } = thread.map;
    this.endCall(thread);
    const laneNs = index < 0 ? block.ops.timeNs[this.op] : block.startNs[index];
    thread.advance(block, this.blockIndex, index, laneNs);
    if (thread.epochCalls.length > 0) this.endEpochCalls(thread, row);
    const startNs = laneNs * scale + shiftNs;
    if (index < 0) return thread.begin(row, NO_SEMANTICS, startNs, startNs);
    const semantics = this.context.semantics[thread.lane.nameIds[block.name[index]]];
    return thread.begin(row, semantics, startNs, startNs + block.durationNs[index] * scale);
  }

  private endCall(thread: ThreadState): void {
    if (thread.probe?.completes) this.hand(thread.probe);
    if (thread.call !== null) this.hand(thread.call);
    thread.probe = thread.call = null;
  }

  /** But for the one in `row`, which has ops after all. */
  private endEpochCalls(thread: ThreadState, row: number): void {
    for (const call of thread.epochCalls.splice(0))
      if (call.row !== row && call.row !== thread.openRow) this.hand(call);
  }

  private hand(call: Call): void {
    this.parts.epochs?.add(call);
    this.parts.replay.add(call);
  }

  private transfer(): void {
    const target = this.context.groups.processOf(worldRankOf(this.memberOfOp(), this.peer));
    if (target >= 0) this.parts.epochs?.transfer(this.thread.lane.process, target);
  }

  private takeOp(kind: number): void {
    if (kind === OpKind.send) this.send();
    else if (kind === OpKind.received) this.received();
    else if (kind === OpKind.receivePosted) this.receivePosted();
    else if (kind === OpKind.completed) this.finishRequest(EndState.complete);
    else if (kind === OpKind.collective) this.collective();
    else if (kind === OpKind.cancelled) this.finishRequest(EndState.cancelled);
    else if (kind === OpKind.released) this.finishRequest(EndState.released);
    else if (kind === OpKind.awaited) this.await(this.thread.owner.requests.get(this.request) ?? null);
    else if (kind === OpKind.put || kind === OpKind.get) this.transfer();
    else if (kind === OpKind.probe) this.thread.openProbe = this.peer === NULL_PEER ? null : this.newPattern();
    else this.paired(kind);
  }

  private get neverReturned(): boolean {
    return this.call.row === this.thread.openRow;
  }

  private memberOfOp(): Member | undefined {
    const comm = this.block.ops.comm[this.op];
    if (comm !== this.comm) {
      this.comm = comm;
      this.member = this.context.groups.memberOf(this.thread.lane.process, comm);
    }
    return this.member;
  }

  private newEnd(isSend: boolean): MessageEnd {
    const { thread } = this;
    const end = this.describe(new MessageEnd(isSend, this.call));
    if (!isSend && thread.probe !== null && thread.probe.completes === null) complete(thread.probe, end);
    this.parts.observer?.posted(end, thread.lane, this.block, this.op);
    return end;
  }

  private describe(end: MessageEnd): MessageEnd {
    end.member = this.memberOfOp();
    end.peerRank = worldRankOf(end.member, this.peer);
    end.tag = this.block.ops.tag[this.op];
    end.bytes = this.block.ops.bytes[this.op];
    return end;
  }

  private newSend(): MessageEnd {
    const send = this.newEnd(true);
    const mode = this.block.ops.mode[this.op];
    send.mode = mode === SendMode.standard ? this.call.semantics.sendMode : mode;
    if (this.neverReturned) this.await(send);
    else if (this.call.semantics.blocksOnSend) this.completeEnd(send);
    return send;
  }

  /** A receive as posted. A source that the trace does not give counts as any. */
  private newPattern(): MessageEnd {
    const receive = this.newEnd(false);
    if (this.peer < 0) receive.peerRank = ANY_SOURCE;
    if (!receive.member) receive.tag = ANY_TAG;
    receive.isWildcard = receive.isUnresolved || this.thread.owner.hidesWildcards;
    if (receive.isWildcard) this.call.wildcardsPosted++;
    return receive;
  }

  private send(): void {
    if (this.peer === NULL_PEER) return;
    const { request } = this;
    const { owner } = this.thread;
    const send = this.newSend();
    send.isSettled = request === 0 || !owner.cancels;
    send.hasRequest = request !== 0 && owner.endsRequests;
    if (send.hasRequest) owner.requests.set(request, send);
    this.parts.queues.addSend(send);
  }

  private receivePosted(): void {
    const { thread, request } = this;
    if (this.peer === NULL_PEER || !this.context.trace.facts.receives) return;
    if (request === 0 && !this.neverReturned) {
      if (this.peer < 0 || this.block.ops.tag[this.op] === ANY_TAG) thread.wildcardRow = this.call.row;
      return;
    }
    const receive = this.newPattern();
    receive.isSettled = !thread.owner.cancels && !receive.isUnresolved;
    receive.hasRequest = request !== 0;
    if (request === 0) this.await(receive);
    else thread.owner.requests.set(request, receive);
    thread.owner.posted.add(receive);
  }

  private received(): void {
    const posted = this.takeRequest();
    if (posted instanceof MessageEnd && !posted.isSend) {
      if (posted.isSettled && posted.channel !== null) posted.bytes = this.block.ops.bytes[this.op];
      else this.describe(posted);
      this.completeEnd(posted);
      this.parts.queues.settle(posted);
    } else if (this.peer !== NULL_PEER) {
      this.thread.owner.posted.add(this.wholeReceive());
    }
  }

  /** A receive whose posting is this same call, or is not on file. */
  private wholeReceive(): MessageEnd {
    const { thread, call } = this;
    const receive = this.newEnd(false);
    receive.isSettled = true;
    receive.isWildcard = thread.wildcardRow === call.row || thread.owner.hidesWildcards;
    if (receive.isWildcard) call.wildcardsPosted++;
    receive.isPostingKnown = call.semantics.blocksOnReceive;
    this.completeEnd(receive);
    return receive;
  }

  private completeEnd(end: MessageEnd): void {
    end.state = EndState.complete;
    end.completion = this.call;
    end.doneBlock = this.blockIndex;
    end.doneOp = this.op;
    complete(this.call, end);
    if (end.partner === null) return;
    if (end.isSend) this.parts.completedSend(end);
    this.parts.replay.review(end.partner);
  }

  private takeRequest(): Request | undefined {
    return this.request === 0 ? undefined : this.thread.owner.requests.take(this.request);
  }

  private finishRequest(state: EndState): void {
    const request = this.takeRequest();
    if (request instanceof CollectiveCall) complete(this.call, request);
    if (!(request instanceof MessageEnd)) return;
    // A receive that completes without a `received` op took a message that the trace does not describe.
    if (state === EndState.complete && request.isSend) this.completeEnd(request);
    else request.state = state === EndState.complete ? EndState.released : state;
    const isInDoubt = state === EndState.released && this.block.ops.mode[this.op] === MAYBE_CANCELLED;
    if (isInDoubt) this.parts.queues.withdraw(request, this.call.endNs);
    else this.parts.queues.settle(request);
  }

  private await(request: Request | null): void {
    if (this.neverReturned) this.thread.awaited.push(request);
  }

  private collective(): void {
    const { thread, call, block, op } = this;
    const { semantics } = call;
    const { collectives, observer } = this.parts;
    const member = this.memberOfOp();
    if (!member || !semantics.isOrdered || member.group.members.length < 2) return;
    const { isInter } = member.group;
    const instance = collectives.nextInstance(
      member,
      !semantics.blocksOnCollective || thread.owner.mpiThreads.length > 1,
    );
    const bytes = block.ops.bytes[op];
    const flow = isInter ? Flow.unknown : flowOf(semantics, block.ops.mode[op]);
    // Some tracers give root 0 for calls that have none, and each side of an intercommunicator spells it differently.
    const rootRank = flow === Flow.fromRoot || flow === Flow.toRoot ? worldRankOf(member, this.peer) : -1;
    const isCertain = flow !== Flow.unknown && synchronises(semantics, bytes);
    const joined = new CollectiveCall(instance, member, call, flow, isCertain, bytes, rootRank);
    if (call.joins === null) call.joins = [joined];
    else call.joins.push(joined);
    observer?.posted(joined, thread.lane, block, op);
    collectives.join(joined);
    if (this.request !== 0) thread.owner.requests.set(this.request, joined);
    else if (this.neverReturned) this.await(joined);
    else if (semantics.blocksOnCollective) complete(call, joined);
  }

  private paired(kind: number): void {
    if (kind === OpKind.pairedSend) this.parts.addPaired(this.request, this.newSend(), false);
    else if (kind === OpKind.pairedReceive) this.parts.addPaired(this.request, this.wholeReceive(), false);
    else if (kind === OpKind.flowOut || kind === OpKind.flowIn) {
      const end = new MessageEnd(kind === OpKind.flowOut, this.call);
      end.doneBlock = this.blockIndex;
      end.doneOp = this.op;
      this.parts.addPaired(this.request, end, true);
    }
  }
}
