import { ANY_SOURCE, ANY_TAG, NO_PEER, NULL_PEER, OpKind } from '../../model/ops.ts';
import { checkRuns, commOf, type Definition, type Runs } from './communicators.ts';
import { signedOf, wideSignedOf } from './cursor.ts';
import type { ThreadRecords } from './extensions.ts';
import { Direction, Peer } from './format.ts';
import type { MpiArguments } from './mpi-arguments.ts';
import { type OpenCall, SEND_HALF } from './open-call.ts';
import type { ProcessState } from './process-state.ts';

function peerOf(zigzag: number): number {
  const stored = signedOf(zigzag);
  return stored >= 0 ? stored : stored === Peer.any ? ANY_SOURCE : NULL_PEER;
}

function fileKindOf(direction: number): OpKind {
  if (direction === Direction.none) return OpKind.fileOther;
  return direction === Direction.reads ? OpKind.fileRead : OpKind.fileWrite;
}

/** Gives the open call what its records say that it does. Each method takes the record that is in `fields`. */
export class Operations {
  isPrepared = false;
  lastRequest = 0;
  private readonly call: OpenCall;
  private readonly awaited: number[] = [];
  private awaitedCount = 0;
  private members: [Runs, Runs, Runs] = [[], [], []];

  constructor(
    private readonly thread: ThreadRecords,
    private readonly process: ProcessState,
    private readonly signatures: MpiArguments,
    private readonly fields: Float64Array,
  ) {
    this.call = thread.call;
  }

  startCall(): void {
    this.awaitedCount = 0;
    this.isPrepared = false;
  }

  post(kind: OpKind): void {
    const { fields, call } = this;
    const isSend = kind === OpKind.send;
    const peer = peerOf(fields[1]);
    const tag = signedOf(fields[2]);
    // A poll, or a request that is only set up, takes no part in any message.
    if (this.isPrepared || (kind === OpKind.probe && this.process.strings.texts[call.name] !== 'MPI_Probe')) {
      this.describe(isSend ? 'dest' : 'source', peer, 'tag', tag);
      if (isSend) call.args.number(this.process.strings.idOf('bytes'), fields[3]);
      return;
    }
    const mode = isSend ? fields[4] | 0 : 0;
    if (kind !== OpKind.probe) this.sign(isSend ? mode >>> 2 : fields[3] | 0, kind);
    call.add(kind, peer, tag, commOf(fields[0] | 0), isSend ? fields[3] : 0, 0, mode & 3);
  }

  collective(): void {
    const { fields } = this;
    const root = signedOf(fields[1]);
    const bytes = this.isPrepared ? 0 : Math.max(fields[2], fields[3]);
    this.sign(fields[4] | 0, OpKind.collective);
    this.call.add(OpKind.collective, root >= 0 ? root : NO_PEER, 0, commOf(fields[0] | 0), bytes, 0, 0);
  }

  status(): void {
    const { fields, call } = this;
    const [source, tag] = [peerOf(fields[0]), signedOf(fields[1])];
    if (call.receive(source, tag, fields[2])) return;
    this.describe('found source', source, 'found tag', tag);
    call.args.number(this.process.strings.idOf('found bytes'), fields[2]);
  }

  bind(): void {
    const request = this.request();
    if (this.call.bind(request)) this.process.exchanges.add(request);
  }

  await(): void {
    this.awaited[this.awaitedCount++] = this.request();
  }

  /** For a Wait call that never returned. */
  addAwaited(): void {
    for (const request of this.awaited.slice(0, this.awaitedCount)) this.addEnding(OpKind.awaited, request);
  }

  completed(): void {
    this.call.add(OpKind.completed, 0, 0, 0, 0, this.request(), 0);
  }

  received(): void {
    const { fields, call } = this;
    const request = this.request();
    call.add(OpKind.received, peerOf(fields[2]), signedOf(fields[3]), commOf(fields[1] | 0), fields[4], request, 0);
    const { exchanges } = this.process;
    if (exchanges.size > 0 && exchanges.delete(request)) call.add(OpKind.completed, 0, 0, 0, 0, request + SEND_HALF, 0);
  }

  end(kind: typeof OpKind.cancelled | typeof OpKind.released): void {
    this.addEnding(kind, this.request());
  }

  target(): void {
    const [comm, peer, direction, bytes] = this.fields;
    this.call.add(direction === Direction.reads ? OpKind.get : OpKind.put, peerOf(peer), 0, commOf(comm), bytes, 0, 0);
  }

  file(): void {
    const { fields } = this;
    this.call.add(fileKindOf(fields[1]), 0, 0, this.process.stringOf(fields[0] | 0), fields[2], 0, 0);
  }

  fail(): void {
    const { strings } = this.process;
    const isMpi = strings.texts[this.call.name].startsWith('MPI_');
    this.call.args.number(strings.idOf(isMpi ? 'error code' : 'errno'), this.fields[0]);
    this.call.fail();
  }

  addMembers(): void {
    const [side, first, stride, count] = this.fields;
    this.members[Math.min(side, 2)].push(signedOf(first), signedOf(stride), count);
  }

  defineCommunicator(): void {
    const { call, process } = this;
    const [id, parent, ordinal, isDuplicate] = this.fields;
    const [local, remote, sources] = this.members;
    const maker = process.strings.texts[call.name];
    const origin = { parent: commOf(parent), ordinal, isDuplicate: isDuplicate !== 0, maker };
    this.members.forEach(checkRuns);
    this.members = [[], [], []];
    process.definitions.set(commOf(id), { ...origin, local, remote, sources } satisfies Definition);
    call.args.number(process.strings.idOf('new communicator'), commOf(id));
  }

  private request(): number {
    const stored = this.fields[0];
    this.lastRequest = this.process.version === 1 ? stored : this.lastRequest + wideSignedOf(stored);
    return this.lastRequest;
  }

  private sign(signature: number, kind: OpKind): void {
    if (signature !== 0 && this.process.version > 1) this.signatures.signed(signature, kind, this.thread);
  }

  private addEnding(kind: OpKind, request: number): void {
    this.call.add(kind, 0, 0, 0, 0, request, 0);
    if (this.process.exchanges.has(request)) this.call.add(kind, 0, 0, 0, 0, request + SEND_HALF, 0);
  }

  private describe(peerKey: string, peer: number, tagKey: string, tag: number): void {
    const { strings } = this.process;
    const { args } = this.call;
    if (peer >= 0) args.number(strings.idOf(peerKey), peer);
    else args.string(strings.idOf(peerKey), strings.idOf(peer === ANY_SOURCE ? 'MPI_ANY_SOURCE' : 'MPI_PROC_NULL'));
    if (tag !== ANY_TAG) args.number(strings.idOf(tagKey), tag);
    else args.string(strings.idOf(tagKey), strings.idOf('MPI_ANY_TAG'));
  }
}
