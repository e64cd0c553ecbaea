import { ArgWriter } from '../../model/args.ts';
import { CallKind } from '../../model/call-kind.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import { ANY_SOURCE, ANY_TAG, NO_PEER, NULL_PEER, OpKind } from '../../model/ops.ts';
import type { StringId, StringTable } from '../../model/strings.ts';
import { checkRuns, commOf, type Definition, type Runs } from './communicators.ts';
import { BadRecord, Cursor } from './cursor.ts';
import type { ThreadRecords } from './extensions.ts';
import { Direction, Peer, Tag } from './format.ts';
import { countDropped, readDropped, readGap, type ThreadGap } from './gap.ts';
import { OpenCall, SEND_HALF } from './open-call.ts';
import { Points } from './points.ts';
import type { ProcessState } from './process-state.ts';

/** How a chunk ended: with another to come, where the writer had got to, or in a record that cannot be read. */
export type ChunkEnd = 'continued' | 'open' | 'bad';

const MAX_TIME_NS = Number.MAX_SAFE_INTEGER;

function peerOf(stored: number): number {
  return stored >= 0 ? stored : stored === Peer.any ? ANY_SOURCE : NULL_PEER;
}

function fileKindOf(direction: number): OpKind {
  if (direction === Direction.none) return OpKind.fileOther;
  return direction === Direction.reads ? OpKind.fileRead : OpKind.fileWrite;
}

/** Decodes the records of one thread, chunk after chunk. */
export class ThreadDecoder implements ThreadRecords {
  nextSequence = 0;
  end: ChunkEnd = 'continued';
  /** Where the last record that was tried starts, within its chunk. */
  recordAt = 0;
  gap: ThreadGap | null = null;
  /** The calls that are read meanwhile were kept from the gap, whose totals include them. */
  private isInGap = false;
  private endedThreads = 0;
  readonly cursor = new Cursor();
  readonly call = new OpenCall();
  private readonly points: Points;
  private readonly strings: StringTable;
  // Not small integers, so that the engine stores them as doubles from the start.
  private nowNs = -0;
  private foldedEndNs = -0;
  private lastRequest = 0;
  private readonly isVersion1: boolean;
  private isPrepared = false;
  private readonly awaited: number[] = [];
  private awaitedCount = 0;
  private members: [Runs, Runs, Runs] = [[], [], []];

  constructor(
    readonly lane: LaneWriter,
    private readonly process: ProcessState,
  ) {
    this.strings = process.strings;
    this.isVersion1 = process.version === 1;
    this.points = new Points(lane, process, this.cursor);
  }

  decode(records: Uint8Array): void {
    this.cursor.bytes = records;
    this.cursor.at = 0;
    try {
      this.end = this.readRecords();
    } catch (error) {
      if (!(error instanceof BadRecord)) throw error;
      this.end = 'bad';
    }
  }

  /** `isWhole` says that nothing is missing after the last record, so a call that is open never returned. */
  finish(lastAliveNs: number, isWhole: boolean, wasCut: boolean): void {
    const { call, lane } = this;
    if (isWhole && (call.isOpen || wasCut || this.points.openRegions.length > 0)) lane.reach(lastAliveNs);
    if (!call.isOpen || !isWhole) return;
    if (this.strings.texts[call.name].startsWith('MPI_Wait')) {
      for (const request of this.awaited.slice(0, this.awaitedCount)) this.addEnding(OpKind.awaited, request);
    }
    call.endNs = Infinity;
    call.writeTo(lane);
  }

  private readRecords(): ChunkEnd {
    const { cursor, call } = this;
    const { bytes } = cursor;
    while (cursor.at < bytes.length) {
      this.recordAt = cursor.at;
      const tag = bytes[cursor.at++];
      // Literal cases compile to a jump table; `satisfies` ties each to its name.
      switch (tag) {
        case 0:
          return 'open';
        case 1 satisfies typeof Tag.nextChunk:
          return 'continued';
        case 4 satisfies typeof Tag.enterMpi:
          this.enter(CallKind.otherMpi);
          break;
        case 5 satisfies typeof Tag.enterIo:
          this.enter(CallKind.fileIo);
          break;
        case 6 satisfies typeof Tag.leave:
          this.leave();
          break;
        case 10 satisfies typeof Tag.send:
          this.post(OpKind.send);
          break;
        case 11 satisfies typeof Tag.receive:
          this.post(OpKind.receivePosted);
          break;
        case 13 satisfies typeof Tag.collective:
          this.collective();
          break;
        case 16 satisfies typeof Tag.status:
          this.status();
          break;
        case 17 satisfies typeof Tag.request:
          this.bind(this.request());
          break;
        case 18 satisfies typeof Tag.await:
          this.awaited[this.awaitedCount++] = this.request();
          break;
        case 19 satisfies typeof Tag.completed:
          call.add(OpKind.completed, 0, 0, 0, 0, this.request(), 0);
          break;
        case 20 satisfies typeof Tag.received:
          this.received();
          break;
        default:
          this.readRare(tag);
      }
    }
    return 'bad';
  }

  private readRare(tag: number): void {
    const { cursor, call, process, points } = this;
    if (tag === Tag.file) this.file();
    else if (tag === Tag.bytes) call.setFileBytes(cursor.unsigned());
    else if (tag === Tag.begin || tag === Tag.end) points.region(tag, this.callName(CallKind.region), this.time());
    else if (tag === Tag.event) points.event(cursor.unsigned(), this.time());
    else if (tag === Tag.counter) this.lane.counter(this.name(), this.time(), cursor.unsigned());
    else if (tag === Tag.step) points.step(cursor.unsigned(), this.time());
    else if (tag === Tag.leaveFolded) this.leaveFolded();
    else if (tag === Tag.name || tag === Tag.path) process.define(cursor.unsigned(), cursor.text());
    else if (tag === Tag.probe) this.post(OpKind.probe);
    else if (tag === Tag.prepared) this.isPrepared = true;
    else if (tag === Tag.target) this.target();
    else if (tag === Tag.cancelled) this.addEnding(OpKind.cancelled, this.request());
    else if (tag === Tag.released) this.addEnding(OpKind.released, this.request());
    else if (tag === Tag.failed) this.fail(cursor.unsigned());
    else if (tag === Tag.number) (points.toolEventArgs ?? call.args).number(this.name(), cursor.wideSigned());
    else if (tag === Tag.text) (points.toolEventArgs ?? call.args).text(this.name(), cursor.text());
    else if (tag === Tag.toolEvent) points.startToolEvent(this.name(), this.time());
    else if (tag === Tag.members) this.addMembers();
    else if (tag === Tag.communicator) this.defineCommunicator();
    else if (tag === Tag.escaped) this.escape();
    else if (tag === Tag.threadEnd) this.endThread();
    else if (tag === Tag.position || (tag >= Tag.gap && tag <= Tag.maker)) this.readSummary(tag);
    else if (!process.readFact(tag, cursor)) this.readExtension(tag);
  }

  private readSummary(tag: number): void {
    const { cursor, call, points, process } = this;
    if (tag === Tag.position) {
      this.nowNs = this.foldedEndNs = 0;
      this.advance();
      this.lastRequest = cursor.unsigned();
    } else if (tag === Tag.gap) {
      this.gap = readGap(this.lane.key, cursor);
      this.isInGap = true;
      call.isOpen = false;
      points.toolEventArgs = null;
    } else if (!this.gap) {
      throw new BadRecord();
    } else if (tag === Tag.gapEnd) {
      this.isInGap = false;
      points.toolEventArgs = cursor.unsigned() ? new ArgWriter() : null;
    } else if (tag === Tag.maker) {
      call.name = process.stringOf(cursor.fixed32());
    } else {
      readDropped(tag, this.gap, cursor, process);
    }
  }

  /** The thread left by a jump or an exception, perhaps while its call was still being entered or already being left. */
  private escape(): void {
    const { call, strings } = this;
    this.advance();
    this.points.toolEventArgs = null;
    if (!call.isOpen) return;
    call.args.string(strings.idOf('left by'), strings.idOf('an exception or a jump'));
    if (!call.hasRequest()) call.fail();
    call.endNs = this.nowNs;
    call.writeTo(this.lane);
  }

  private endThread(): void {
    this.points.endRegions(this.time());
    if (++this.endedThreads > 1) this.lane.label = `thread ${this.lane.key} and later ones`;
  }

  private readExtension(tag: number): void {
    if (!this.process.extensions.some((extension) => extension.read(tag, this))) throw new BadRecord();
  }

  private sign(signature: number, kind: OpKind): void {
    if (signature !== 0) for (const extension of this.process.extensions) extension.signed?.(signature, kind, this);
  }

  request(): number {
    this.lastRequest = this.isVersion1 ? this.cursor.unsigned() : this.lastRequest + this.cursor.wideSigned();
    return this.lastRequest;
  }

  private name(): StringId {
    return this.process.stringOf(this.cursor.unsigned());
  }

  private callName(kind: CallKind): StringId {
    return this.process.callNameOf(this.cursor.unsigned(), kind);
  }

  /** Returns nothing, as a double that is returned has to be allocated. */
  private advance(): void {
    this.nowNs += this.cursor.unsigned();
    if (this.nowNs > MAX_TIME_NS) throw new BadRecord();
  }

  time(): number {
    this.advance();
    return this.nowNs;
  }

  private enter(kind: CallKind): void {
    const name = this.callName(kind);
    const stack = this.isVersion1 ? 0 : this.cursor.unsigned();
    this.advance();
    if (this.call.isOpen) throw new BadRecord();
    this.call.open(name);
    this.call.stack = this.process.stackIds.get(stack) ?? 0;
    this.call.startNs = Math.max(this.nowNs, this.foldedEndNs);
    this.awaitedCount = 0;
    this.isPrepared = false;
  }

  private leave(): void {
    const { call } = this;
    this.advance();
    if (this.points.toolEventArgs) {
      this.points.toolEventArgs = null;
      return;
    }
    if (!call.isOpen) throw new BadRecord();
    call.endNs = this.nowNs;
    call.writeTo(this.lane);
    if (this.isInGap) countDropped(this.gap as ThreadGap, call.name, -1, call.startNs - call.endNs);
  }

  /** The calls of a run were interleaved; each name's time is drawn as one piece, after that of the name before. */
  private leaveFolded(): void {
    const { cursor, call, lane } = this;
    const [count, insideNs, bytes] = [cursor.fixed32(), cursor.fixed32(), cursor.fixed32()];
    if (!call.isOpen || count === 0) throw new BadRecord();
    this.foldedEndNs = call.startNs + insideNs;
    call.setFileBytes(bytes);
    call.endNs = this.foldedEndNs;
    call.writeTo(lane);
    if (count > 1) lane.repeat(count);
  }

  private post(kind: OpKind): void {
    const { cursor, call } = this;
    const comm = commOf(cursor.unsigned());
    const peer = peerOf(cursor.signed());
    const tag = cursor.signed();
    const bytes = kind === OpKind.send ? cursor.unsigned() : 0;
    const mode = kind === OpKind.send ? cursor.unsigned() : 0;
    const signature = kind === OpKind.receivePosted && !this.isVersion1 ? cursor.unsigned() : mode >>> 2;
    // A poll, or a request that is only set up, takes no part in any message.
    if (this.isPrepared || (kind === OpKind.probe && this.strings.texts[call.name] !== 'MPI_Probe')) {
      this.describe(kind === OpKind.send ? 'dest' : 'source', peer, 'tag', tag);
      if (kind === OpKind.send) call.args.number(this.strings.idOf('bytes'), bytes);
      return;
    }
    this.sign(signature, kind);
    call.add(kind, peer, tag, comm, bytes, 0, mode & 3);
  }

  private describe(peerKey: string, peer: number, tagKey: string, tag: number): void {
    const { strings } = this;
    const { args } = this.call;
    if (peer >= 0) args.number(strings.idOf(peerKey), peer);
    else args.string(strings.idOf(peerKey), strings.idOf(peer === ANY_SOURCE ? 'MPI_ANY_SOURCE' : 'MPI_PROC_NULL'));
    if (tag !== ANY_TAG) args.number(strings.idOf(tagKey), tag);
    else args.string(strings.idOf(tagKey), strings.idOf('MPI_ANY_TAG'));
  }

  private collective(): void {
    const { cursor } = this;
    const comm = commOf(cursor.unsigned());
    const root = cursor.signed();
    const bytes = Math.max(cursor.unsigned(), cursor.unsigned());
    if (!this.isVersion1) this.sign(cursor.unsigned(), OpKind.collective);
    this.call.add(OpKind.collective, root >= 0 ? root : NO_PEER, 0, comm, this.isPrepared ? 0 : bytes, 0, 0);
  }

  private status(): void {
    const { cursor, call } = this;
    const source = peerOf(cursor.signed());
    const tag = cursor.signed();
    const bytes = cursor.unsigned();
    if (call.receive(source, tag, bytes)) return;
    this.describe('found source', source, 'found tag', tag);
    call.args.number(this.strings.idOf('found bytes'), bytes);
  }

  private bind(request: number): void {
    if (this.call.bind(request)) this.process.exchanges.add(request);
  }

  private received(): void {
    const { cursor, call } = this;
    const request = this.request();
    const comm = commOf(cursor.unsigned());
    call.add(OpKind.received, peerOf(cursor.signed()), cursor.signed(), comm, cursor.unsigned(), request, 0);
    const { exchanges } = this.process;
    if (exchanges.size > 0 && exchanges.delete(request)) call.add(OpKind.completed, 0, 0, 0, 0, request + SEND_HALF, 0);
  }

  private addEnding(kind: OpKind, request: number): void {
    this.call.add(kind, 0, 0, 0, 0, request, 0);
    if (this.process.exchanges.has(request)) this.call.add(kind, 0, 0, 0, 0, request + SEND_HALF, 0);
  }

  private target(): void {
    const { cursor } = this;
    const comm = commOf(cursor.unsigned());
    const peer = peerOf(cursor.signed());
    const kind = cursor.unsigned() === Direction.reads ? OpKind.get : OpKind.put;
    this.call.add(kind, peer, 0, comm, cursor.unsigned(), 0, 0);
  }

  private file(): void {
    const path = this.name();
    this.call.add(fileKindOf(this.cursor.unsigned()), 0, 0, path, this.cursor.unsigned(), 0, 0);
  }

  private fail(code: number): void {
    const isMpi = this.strings.texts[this.call.name].startsWith('MPI_');
    this.call.args.number(this.strings.idOf(isMpi ? 'error code' : 'errno'), code);
    this.call.fail();
  }

  private addMembers(): void {
    const { cursor } = this;
    this.members[Math.min(cursor.unsigned(), 2)].push(cursor.signed(), cursor.signed(), cursor.unsigned());
  }

  private defineCommunicator(): void {
    const { cursor, call } = this;
    const [local, remote, sources] = this.members;
    const id = commOf(cursor.unsigned());
    const definition: Definition = {
      parent: commOf(cursor.unsigned()),
      ordinal: cursor.unsigned(),
      isDuplicate: cursor.unsigned() !== 0,
      maker: this.strings.texts[call.name],
      local,
      remote,
      sources,
    };
    this.members.forEach(checkRuns);
    this.members = [[], [], []];
    this.process.definitions.set(id, definition);
    call.args.number(this.strings.idOf('new communicator'), id);
  }
}
