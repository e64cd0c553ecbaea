// Messages and collectives are matched by counting from the start of the run, which a part cannot do. But the counts
// still agree if the part holds, of each message and collective, either all of its ops or none. So those that lie
// wholly inside keep their ops, and give the waits that they gave in the whole trace. A message that reaches over an
// edge becomes a pair of ends with an id, which takes no place in any count; such a collective loses its communicator.

import { append } from '../../base/maps.ts';
import type { Op } from '../../model/block.ts';
import type { CallId } from '../../model/findings.ts';
import { NULL_PEER, OpKind, UNKNOWN_COMM } from '../../model/ops.ts';

/** Above the ids of the pairs that a trace brings itself. */
const FIRST_ID = 2 ** 48;
/** In place of an id, for an op that stays as it is. */
const STAYS = 0;

/** An op's call; or with a row of -1, its time on its lane. */
export interface OpPlace extends CallId {
  timeNs: number;
}

/** As the whole trace matched it. */
export interface MatchedMessage {
  send: OpPlace;
  receive: OpPlace;
  /** The row of the call that posted the receive, and the request that it made. */
  postRow: number;
  request: number;
  /** World ranks. */
  sender: number;
  receiver: number;
  tag: number;
}

export interface WholeMatching {
  messages: Iterable<MatchedMessage>;
  collectives: Iterable<CallId[]>;
  /** An op without a partner in the whole trace has none in a part either. Not so where the recorder left some out. */
  hasEveryEnd: boolean;
  worldPeerOf(lane: number, op: Op): number;
}

function keyOf(kind: number, { lane, row, timeNs }: OpPlace, ...envelope: number[]): string {
  return `${kind} ${lane} ${row < 0 ? `at ${Math.round(timeNs)}` : row} ${envelope}`;
}

export class Pairing {
  /** A call may have several ops with one envelope, which take these in turn. */
  private readonly idsOfOp = new Map<string, number[]>();
  private readonly wholeCollectives = new Set<string>();
  private nextId = FIRST_ID;

  constructor(
    private readonly whole: WholeMatching,
    isKept: (place: OpPlace) => boolean,
  ) {
    for (const { send, receive, postRow, request, sender, receiver, tag } of whole.messages) {
      const post = { ...receive, row: postRow };
      const kept = [send, receive, post].map(isKept);
      if (!kept.includes(true)) continue;
      const id = kept.includes(false) ? this.nextId++ : STAYS;
      if (kept[0]) this.add(keyOf(OpKind.send, send, receiver, tag), id);
      if (kept[1]) this.add(keyOf(OpKind.received, receive, sender, tag, request), id);
      if (kept[2] && request !== 0) this.add(keyOf(OpKind.receivePosted, post, request), id);
    }
    for (const calls of whole.collectives)
      if (calls.every((call) => isKept({ ...call, timeNs: NaN })))
        for (const { lane, row } of calls) this.wholeCollectives.add(`${lane} ${row}`);
  }

  /** Null for an op that is left out. */
  rewritten(op: Op, place: OpPlace): Op | null {
    const { kind, peer, tag, request } = op;
    if (kind === OpKind.collective)
      return this.wholeCollectives.has(`${place.lane} ${place.row}`) ? op : { ...op, comm: UNKNOWN_COMM };
    if (peer === NULL_PEER) return op;
    if (kind === OpKind.receivePosted)
      return request === 0 || this.idOf(keyOf(kind, place, request)) === STAYS ? op : null;
    if (kind !== OpKind.send && kind !== OpKind.received) return op;
    const envelope = [this.whole.worldPeerOf(place.lane, op), tag, ...(kind === OpKind.send ? [] : [request])];
    const id = this.idOf(keyOf(kind, place, ...envelope));
    if (id === STAYS) return op;
    return { ...op, kind: kind === OpKind.send ? OpKind.pairedSend : OpKind.pairedReceive, request: id };
  }

  private add(key: string, id: number): void {
    append(this.idsOfOp, key, id);
  }

  private idOf(key: string): number {
    return this.idsOfOp.get(key)?.shift() ?? (this.whole.hasEveryEnd ? STAYS : this.nextId++);
  }
}
