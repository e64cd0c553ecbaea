import type { Ops } from '../../model/block.ts';
import { Flow, flowOf, NO_SEMANTICS, type Semantics, synchronises } from '../../model/call-semantics.ts';
import { ANY_SOURCE, ANY_TAG, NULL_PEER, OpKind, SendMode } from '../../model/ops.ts';
import type { Context } from '../base/context.ts';
import { type Member, worldRankOf } from '../base/groups.ts';
import type { OpRun } from '../base/op-walker.ts';
import { type Attendance, type Collectives, rootRankOf } from './collectives.ts';
import type { Ledger } from './ledger.ts';
import type { Mailroom } from './mailroom.ts';
import { type EndPool, EndState, MessageEnd } from './message-end.ts';
import { isUnresolved } from './receive-order.ts';
import type { Replayer } from './replay.ts';
import type { Request, Track } from './track.ts';

/** No op has it. */
const NO_COMM = -2;

/** Turns a lane's ops into message ends and collective calls, and follows each request from posting to completion. */
export class Matcher {
  // The op in hand, and its call.
  private track!: Track;
  private ops!: Ops;
  private op = 0;
  private peer = 0;
  private request = 0;
  private blockIndex = 0;
  private row = -1;
  private role: Semantics = NO_SEMANTICS;
  private startNs = 0;
  private endNs = 0;
  private comm = NO_COMM;
  private member: Member | undefined = undefined;

  constructor(
    private readonly context: Context,
    private readonly mailroom: Mailroom,
    private readonly collectives: Collectives,
    private readonly ledger: Ledger,
    private readonly replay: Replayer | null,
    private readonly pool: EndPool,
  ) {}

  take(track: Track, { block, blockIndex, meta, from, to }: OpRun): void {
    const { ops, carried } = block;
    const { semantics } = this.context;
    this.track = track;
    this.ops = ops;
    this.blockIndex = blockIndex;
    this.comm = NO_COMM;
    const { kind: kinds, call: calls, peer: peers, request: requests } = ops;
    const { name, startNs, durationNs } = block;
    const { nameIds } = track.lane;
    for (let op = from, lastCall = -1; op < to; op++) {
      const kind = kinds[op];
      if (kind >= OpKind.fileRead && kind <= OpKind.get) continue;
      const call = calls[op];
      this.op = op;
      this.peer = peers[op] | 0;
      this.request = requests[op];
      if (call !== lastCall || call < 0) {
        lastCall = call;
        this.row = call < 0 ? -1 : call < carried ? block.carriedRow[call] : meta.firstRow + call - carried;
        if (track.deferred.length > 0 && track.deferredRow !== this.row) this.endCall(track);
        this.role = call < 0 ? NO_SEMANTICS : semantics[nameIds[name[call]]];
        this.startNs = call < 0 ? ops.timeNs[op] : startNs[call];
        this.endNs = call < 0 ? this.startNs : this.startNs + durationNs[call];
      }
      this.takeOp(kind);
    }
  }

  /** `MPI_Sendrecv` posts both of its halves before it waits for either. */
  endCall(track: Track): void {
    for (let end = track.deferred.pop(); end; end = track.deferred.pop()) {
      this.replay?.wait(track, end, track.deferredRow, false);
      this.pool.release(end);
    }
  }

  private takeOp(kind: number): void {
    if (kind === OpKind.send) this.send();
    else if (kind === OpKind.received) this.received();
    else if (kind === OpKind.receivePosted) this.receivePosted();
    else if (kind === OpKind.completed) this.finishRequest(EndState.complete);
    else if (kind === OpKind.collective) this.collective();
    else if (kind === OpKind.cancelled) this.finishRequest(EndState.cancelled);
    else if (kind === OpKind.released) this.finishRequest(EndState.released);
    else if (kind === OpKind.awaited) this.await(this.track.endpoint.requests.get(this.request) ?? null);
    else if (kind === OpKind.probe) this.probe();
    else this.paired(kind);
  }

  private memberOfOp(): Member | undefined {
    const comm = this.ops.comm[this.op];
    if (comm !== this.comm) {
      this.comm = comm;
      this.member = this.context.groups.memberOf(this.track.lane.process, comm);
    }
    return this.member;
  }

  private newEnd(isSend: boolean): MessageEnd {
    return this.describe(this.pool.take(isSend, this.track, this.row, this.startNs));
  }

  private describe(end: MessageEnd): MessageEnd {
    end.member = this.memberOfOp();
    end.peerRank = worldRankOf(end.member, this.peer);
    end.tag = this.ops.tag[this.op];
    end.bytes = this.ops.bytes[this.op];
    return end;
  }

  private newSend(): MessageEnd {
    const send = this.newEnd(true);
    const mode = this.ops.mode[this.op];
    const { sendMode } = this.role;
    send.mode = mode === SendMode.standard ? sendMode : mode;
    this.replay?.post(this.track, send);
    return send;
  }

  /** A receive as posted. A source that the trace does not give counts as any. */
  private newPattern(): MessageEnd {
    const receive = this.newEnd(false);
    if (this.peer < 0) receive.peerRank = ANY_SOURCE;
    if (!receive.member) receive.tag = ANY_TAG;
    receive.isWildcard =
      receive.peerRank === ANY_SOURCE || receive.tag === ANY_TAG || this.track.endpoint.hidesWildcards;
    return receive;
  }

  private send(): void {
    if (this.peer === NULL_PEER) return;
    const { request } = this;
    const send = this.newSend();
    send.isSettled = request === 0 || !this.track.endpoint.cancels;
    const isFollowed = request !== 0 && this.track.endpoint.endsRequests;
    if (isFollowed) this.track.endpoint.requests.set(request, send);
    if (this.row === this.track.openRow) this.await(send);
    else if (this.role.blocksOnSend) this.complete(send);
    this.mailroom.addSend(send);
    if (send.isLost) this.replay?.review(send);
    if (!isFollowed && this.row !== this.track.openRow) this.pool.release(send);
  }

  private receivePosted(): void {
    const { track, request } = this;
    if (this.peer === NULL_PEER || !this.context.trace.facts.receives) return;
    if (request === 0 && this.row !== track.openRow) {
      track.blockingPostRow = this.peer < 0 || this.ops.tag[this.op] === ANY_TAG ? this.row : -2;
      return;
    }
    const receive = this.newPattern();
    receive.isSettled = !track.endpoint.cancels && !isUnresolved(receive);
    if (request === 0) this.await(receive);
    else track.endpoint.requests.set(request, receive);
    this.replay?.post(track, receive);
    track.endpoint.receiveOrder.add(receive, this.mailroom);
  }

  private received(): void {
    const { track } = this;
    const posted = this.takeRequest();
    if (posted instanceof MessageEnd && !posted.isSend) {
      const { isSettled } = posted;
      if (isSettled && posted.mailbox !== null) posted.bytes = this.ops.bytes[this.op];
      else this.describe(posted);
      this.completeReceive(posted);
      if (!isSettled) this.settle(posted);
    } else if (this.peer !== NULL_PEER) {
      const receive = this.wholeReceive();
      track.endpoint.receiveOrder.add(receive, this.mailroom);
      if (receive.isLost) this.replay?.review(receive);
    }
  }

  /** A receive whose posting is this same call, or is not on file. */
  private wholeReceive(): MessageEnd {
    const { track } = this;
    const receive = this.newEnd(false);
    receive.isSettled = true;
    receive.isWildcard = track.blockingPostRow === this.row || track.endpoint.hidesWildcards;
    // It may have been posted at any earlier time, so its send never has to wait for it.
    receive.isReplayed = !this.role.blocksOnReceive;
    this.replay?.post(track, receive);
    this.completeReceive(receive);
    return receive;
  }

  private completeReceive(receive: MessageEnd): void {
    receive.doneBlock = this.blockIndex;
    receive.doneOp = this.op;
    this.complete(receive);
    this.ledger.addReceipt(this.track, receive);
  }

  private complete(end: MessageEnd): void {
    end.state = EndState.complete;
    end.doneTrack = this.track;
    end.doneRow = this.row;
    end.doneNs = this.endNs;
    if (end.isSend && end.partner !== null) this.ledger.noteBuffering(end, end.partner);
    if (this.replay === null || end.mode === SendMode.buffered || this.row < 0) return;
    if (this.role.blocksOnSend && this.role.blocksOnReceive) {
      end.holds++;
      this.track.deferred.push(end);
      this.track.deferredRow = this.row;
    } else {
      this.replay.wait(this.track, end, this.row, this.role.completesSome);
    }
  }

  private settle(end: MessageEnd): void {
    if (end.mailbox !== null) this.mailroom.settle(end);
    else end.isSettled = true;
  }

  private takeRequest(): Request | undefined {
    return this.request === 0 ? undefined : this.track.endpoint.requests.take(this.request);
  }

  private finishRequest(state: EndState): void {
    const request = this.takeRequest();
    if (request === undefined) return;
    if (!(request instanceof MessageEnd)) {
      this.replay?.waitForCollective(this.track, request, this.row, this.role.completesSome);
      return;
    }
    // A receive that completes without a `received` op took a message that the trace does not describe.
    if (state === EndState.complete && request.isSend) this.complete(request);
    else request.state = state === EndState.complete ? EndState.released : state;
    this.settle(request);
    this.pool.release(request);
  }

  private await(request: Request | null): void {
    if (this.row === this.track.openRow) this.track.awaited.push(request);
  }

  private probe(): void {
    if (this.row === this.track.openRow && this.peer !== NULL_PEER) this.track.probe = this.newPattern();
  }

  private collective(): void {
    const { track, row, role, ops, op } = this;
    const member = this.memberOfOp();
    if (!member || row < 0 || !role.isOrdered || member.group.members.length < 2) return;
    const meeting = this.collectives.nextMeeting(member, track.lane.index, this.blockIndex, op);
    const bytes = ops.bytes[op];
    const flow = member.group.isInter || !synchronises(role, bytes) ? Flow.unknown : flowOf(role, ops.mode[op]);
    const rootRank = rootRankOf(role, member, this.peer);
    const call: Attendance = { meeting, member, track, row, role, flow, bytes, rootRank, isReplayed: false };
    const mayReorder = !role.blocksOnCollective || track.endpoint.mpiTracks.length > 1;
    this.collectives.attend(call, this.startNs * track.map.scale + track.map.shiftNs, mayReorder);
    if (this.request !== 0) track.endpoint.requests.set(this.request, call);
    else if (row === track.openRow) this.await(call);
    if (role.blocksOnCollective) this.replay?.waitForCollective(track, call, row, false);
    else this.replay?.postCollective(track, call);
  }

  private paired(kind: number): void {
    const id = this.request;
    if (kind === OpKind.pairedSend) {
      const send = this.newSend();
      if (this.role.blocksOnSend) this.complete(send);
      this.ledger.addPairedMessage(id, send);
      this.pool.release(send);
    } else if (kind === OpKind.pairedReceive) {
      this.ledger.addPairedMessage(id, this.wholeReceive());
    } else {
      const end = this.pool.take(kind === OpKind.flowOut, this.track, this.row, this.startNs);
      end.doneRow = this.row;
      end.doneBlock = this.blockIndex;
      end.doneOp = this.op;
      end.doneNs = this.startNs;
      this.ledger.addFlow(id, end);
    }
  }
}
