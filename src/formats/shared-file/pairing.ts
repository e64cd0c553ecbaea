import type { CallId } from '../../model/findings.ts';
import { NULL_PEER, OpKind, UNKNOWN_COMM } from '../../model/ops.ts';
import type { Op } from '../writing/events.ts';

/** Above the ids of the pairs that a trace brings itself. */
const FIRST_ID = 2 ** 48;

function keyOf(kind: number, { lane, row }: CallId): string {
  return `${kind} ${lane} ${row}`;
}

/**
 * Messages and collectives are matched by counting from the start of the run, which an excerpt cannot do. So it gets
 * the pairs that the whole trace gave, written out, and its collectives are left without a communicator.
 */
export class Pairing {
  private readonly idsOfCall = new Map<string, number[]>();
  private nextId = FIRST_ID;

  constructor(messages: Iterable<[send: CallId, receive: CallId]>) {
    for (const [send, receive] of messages) {
      for (const key of [keyOf(OpKind.send, send), keyOf(OpKind.received, receive)])
        this.idsOfCall.set(key, [...(this.idsOfCall.get(key) ?? []), this.nextId]);
      this.nextId++;
    }
  }

  rewritten(op: Op, call: CallId): Op {
    if (op.kind === OpKind.collective) return { ...op, comm: UNKNOWN_COMM };
    if ((op.kind !== OpKind.send && op.kind !== OpKind.received) || op.peer === NULL_PEER) return op;
    const request = this.idsOfCall.get(keyOf(op.kind, call))?.shift() ?? this.nextId++;
    return { ...op, kind: op.kind === OpKind.send ? OpKind.pairedSend : OpKind.pairedReceive, request };
  }
}
