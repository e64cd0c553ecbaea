import { type Axis, toAxisNs } from '../../model/clock.ts';
import { SendMode } from '../../model/ops.ts';
import type { Trace } from '../../model/trace.ts';
import { LinkLog } from './link-log.ts';
import type { MatchListener } from './mailroom.ts';
import type { EndPool, MessageEnd } from './message-end.ts';
import type { Replayer } from './replay.ts';
import type { Track } from './track.ts';

export interface Hope {
  mayGetSend(receive: MessageEnd): boolean;
}

/** Records each pair as it is found. */
export class Ledger implements MatchListener {
  readonly messages: LinkLog;
  readonly flows: LinkLog;
  /** The largest standard send that completed before its receive was posted; -1 for none. */
  largestBufferedBytes = -1;
  /** Ends that the trace itself pairs, by their id, until the other end turns up. */
  readonly lonelyMessages = new Map<number, MessageEnd>();
  private readonly lonelyFlows = new Map<number, MessageEnd>();

  constructor(
    trace: Trace,
    axes: readonly Axis[],
    private readonly replay: Replayer | null,
    private readonly pool: EndPool,
  ) {
    this.messages = new LinkLog(trace, axes, false);
    this.flows = new LinkLog(trace, axes, true);
  }

  matched(send: MessageEnd, receive: MessageEnd): void {
    send.partner = receive;
    receive.partner = send;
    this.noteBuffering(send, receive);
    this.replay?.review(send);
    this.replay?.review(receive);
  }

  noteBuffering(send: MessageEnd, receive: MessageEnd | null): void {
    if (send.bytes <= this.largestBufferedBytes || send.mode !== SendMode.standard) return;
    const postedNs = receive ? toAxisNs(receive.track.map, receive.startNs) : Number.MAX_VALUE;
    if (toAxisNs(send.track.map, send.doneNs) < postedNs) this.largestBufferedBytes = send.bytes;
  }

  addPairedMessage(id: number, end: MessageEnd): void {
    const other = meet(this.lonelyMessages, id, end);
    if (!other) return;
    end.peerRank = other.track.endpoint.process.rank;
    other.peerRank = end.track.endpoint.process.rank;
    this.matched(end.isSend ? end : other, end.isSend ? other : end);
  }

  addFlow(id: number, end: MessageEnd): void {
    const other = meet(this.lonelyFlows, id, end);
    if (other) this.flows.add(end.isSend ? end : other, end.isSend ? other : end);
  }

  /** Takes over the hold on a receive that has completed. */
  addReceipt({ receipts }: Track, receive: MessageEnd): void {
    if (receipts.size > 0 || receive.partner === null) {
      receipts.push(receive, 0);
      return;
    }
    this.messages.add(receive.partner, receive);
    this.pool.release(receive);
  }

  /** Logs the track's receives in order, up to the first that has no send yet and may still get one. */
  logReceipts(track: Track, hope: Hope): void {
    for (const { receipts } = track; receipts.size > 0; receipts.dropFirst()) {
      const receive = receipts.first;
      if (receive.partner !== null) this.messages.add(receive.partner, receive);
      else if (!receive.isLost && hope.mayGetSend(receive)) break;
      this.pool.release(receive);
    }
  }
}

function meet(lonely: Map<number, MessageEnd>, id: number, end: MessageEnd): MessageEnd | null {
  const other = lonely.get(id);
  if (other === undefined || other.isSend === end.isSend) {
    if (other) other.isLost = true;
    lonely.set(id, end);
    return null;
  }
  lonely.delete(id);
  return other;
}
