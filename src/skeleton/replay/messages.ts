// Turns one rank's point-to-point calls into actions. A wildcard becomes the source and tag that it had in the run, and
// a poll that succeeded becomes one that goes on until it does, so the skeleton cannot take another course than the run.

import type { Group } from '../../analysis/base/groups.ts';
import { append } from '../../base/maps.ts';
import { capitalised } from '../../base/units.ts';
import type { Op } from '../../model/block.ts';
import { ANY_SOURCE, ANY_TAG, NULL_PEER, OpKind, SendMode, sendModeOf } from '../../model/ops.ts';
import type { Action, Departures, End, Request } from './actions.ts';
import type { Call } from './recorded-calls.ts';

const SEND_VERBS = ['send', 'ssend', 'bsend', 'rsend'];
const COMPLETION = /^(wait|test)(all|any|some)?$/;
const MAKER = /^([sbr]?send|recv)_init$/;
/** Every MPI allows this tag, and no message has it. */
const UNUSED_TAG = 32767;

export interface Writing {
  add(verb: string, more?: Partial<Action>): Action;
  groupOf(comm: number): Group | null;
  departures: Departures;
}

const isSendOp = ({ kind }: Op): boolean => kind === OpKind.send || kind === OpKind.pairedSend;
const isReceivedOp = ({ kind }: Op): boolean => kind === OpKind.received || kind === OpKind.pairedReceive;
const isWild = ({ peer, tag }: Op): boolean => peer === ANY_SOURCE || tag === ANY_TAG;

export class MessageCalls {
  private readonly active = new Map<number, { request: Request; end?: End }>();
  /** `MPI_Irecv` calls of which the trace says nothing, oldest first. */
  private readonly unresolved: End[] = [];
  private readonly makers = new Map<string, Action[]>();
  private readonly started = new Set<Request>();

  constructor(private readonly out: Writing) {}

  /** For a request that a collective started. */
  track(id: number, request: Request): void {
    this.active.set(id, { request });
  }

  /** False if the call is none of these. */
  read(call: Call): boolean {
    const { verb, ops } = call;
    if (COMPLETION.test(verb) || verb === 'request_free') this.complete(call);
    else if (MAKER.test(verb)) this.make(call);
    else if (verb === 'start' || verb === 'startall') this.start(call);
    else if (verb === 'probe') return this.probe(call);
    else if (ops.some((op) => isSendOp(op) || isReceivedOp(op) || op.kind === OpKind.receivePosted))
      this.transfer(call);
    else if (verb === 'irecv')
      this.unresolved.push(this.post('Irecv', { isSend: false, group: null, peer: 0, tag: 0, bytes: 0 }, 0));
    else return verb === 'mrecv' || verb === 'cancel';
    return true;
  }

  private endOf(op: Op, verb: string): End {
    const isSend = isSendOp(op);
    const isSynchronous = isSend && (op.mode || sendModeOf(verb)) === SendMode.synchronous;
    return { isSend, group: this.out.groupOf(op.comm), peer: op.peer, tag: op.tag, bytes: op.bytes, isSynchronous };
  }

  private post(verb: string, end: End, id: number): End {
    end.request = { slot: -1 };
    if (id !== 0) this.active.set(id, { request: end.request, end });
    this.out.add(verb, { ends: [end], request: end.request });
    return end;
  }

  private postOp(op: Op, verb: string): void {
    const name = isSendOp(op) ? `I${SEND_VERBS[op.mode || sendModeOf(verb)]}` : 'Irecv';
    this.post(name, this.endOf(op, verb), op.kind === OpKind.pairedSend ? 0 : op.request);
  }

  private transfer({ verb, ops }: Call): void {
    const sends = ops.filter(isSendOp);
    const receives = ops.some(isReceivedOp)
      ? ops.filter(isReceivedOp)
      : ops.filter(({ kind }) => kind === OpKind.receivePosted);
    if (/^i(?!mprobe)/.test(verb)) {
      for (const op of [...receives, ...sends]) this.postOp(op, verb);
      if (verb.startsWith('isendrecv')) this.out.departures.add('MPI_Isendrecv is made as MPI_Irecv and MPI_Isend');
    } else if (verb.startsWith('sendrecv')) {
      const ends = [sends[0], receives[0]].map((op, side): End => {
        const { group } = this.endOf(sends[0] ?? receives[0], verb);
        return op ? this.endOf(op, verb) : { isSend: side === 0, group, peer: NULL_PEER, tag: 0, bytes: 0 };
      });
      this.out.add(verb === 'sendrecv' ? 'Sendrecv' : 'Sendrecv_replace', { ends });
    } else {
      for (const op of sends)
        this.out.add(capitalised(SEND_VERBS[op.mode || sendModeOf(verb)]), { ends: [this.endOf(op, verb)] });
      for (const op of receives)
        this.out.add(verb.endsWith('mprobe') ? 'Mprobe' : 'Recv', { ends: [this.endOf(op, verb)] });
    }
  }

  private probe({ ops, args }: Call): boolean {
    const op = ops.find(({ kind }) => kind === OpKind.probe);
    if (!op) return false;
    const found = (key: string, posted: number): number =>
      typeof args.get(key) === 'number' ? Number(args.get(key)) : posted;
    this.out.add('Probe', {
      named: { ...this.endOf(op, ''), peer: found('found source', op.peer), tag: found('found tag', op.tag) },
    });
    return true;
  }

  private make({ verb, args }: Call): void {
    const isSend = verb !== 'recv_init';
    const peer = args.get(isSend ? 'dest' : 'source');
    const key = `${isSend} ${peer === 'MPI_PROC_NULL' ? NULL_PEER : peer} ${args.get('tag')} ${args.get('bytes') ?? 0}`;
    // It is left out unless a start is found for it, which also names its communicator.
    const maker = this.out.add(capitalised(verb), { isLeftOut: true });
    maker.request = { slot: -1, maker };
    append(this.makers, key, maker);
  }

  private start({ verb, ops }: Call): void {
    const ends: End[] = [];
    for (const op of ops) {
      if (!isSendOp(op) && op.kind !== OpKind.receivePosted) {
        this.out.departures.add('Persistent collectives are left out');
        continue;
      }
      const end = this.endOf(op, verb);
      const isIdle = ({ request, named }: Action): boolean =>
        !this.started.has(request as Request) && (!named || named.group === end.group);
      const maker = isWild(op)
        ? undefined
        : this.makers.get(`${end.isSend} ${op.peer} ${op.tag} ${op.bytes}`)?.find(isIdle);
      if (!maker?.request) {
        this.out.departures.add(
          'Persistent requests with a wildcard, with partitions or of unknown origin are made as plain ones',
        );
        this.postOp(op, verb);
        continue;
      }
      Object.assign(maker, { isLeftOut: false, named: maker.named ?? end });
      end.request = maker.request;
      this.started.add(end.request);
      this.active.set(op.request, { request: end.request, end });
      ends.push(end);
    }
    if (ends.length > 0) this.out.add(capitalised(verb), { ends });
  }

  private complete({ verb, ops, neverReturned }: Call): void {
    const completes: Request[] = [];
    for (const op of ops) {
      const known = op.kind === OpKind.pairedReceive ? undefined : this.active.get(op.request);
      const end = known ? known.end : isReceivedOp(op) ? this.unresolved.shift() : undefined;
      if (!known && end)
        this.out.departures.add('The trace does not say which MPI_Irecv took which message, so the oldest is taken');
      if (!known && !end && isReceivedOp(op)) this.postOp({ ...op, request: -1 }, verb);
      const request = known?.request ?? end?.request ?? (isReceivedOp(op) ? this.active.get(-1)?.request : undefined);
      if (!request) continue;
      if (end && isReceivedOp(op)) Object.assign(end, { group: this.out.groupOf(op.comm), peer: op.peer, tag: op.tag });
      if (end && op.kind === OpKind.cancelled) this.cancel(end, request);
      this.active.delete(op.request);
      this.started.delete(request);
      request.isCompleted = true;
      completes.push(request);
    }
    if (verb.startsWith('test') && completes.length === 0 && !neverReturned) return;
    this.out.add(capitalised(verb), { completes });
  }

  private cancel(end: End, request: Request): void {
    if (end.isSend || request.maker) end.isLeftOut = true;
    else {
      Object.assign(end, { isCancelled: true, peer: ANY_SOURCE, tag: UNUSED_TAG });
      this.out.add('Cancel', { request });
    }
  }
}
