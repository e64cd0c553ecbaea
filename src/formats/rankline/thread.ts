import { ArgWriter } from '../../model/args.ts';
import { CallKind } from '../../model/call-kind.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import { OpKind } from '../../model/ops.ts';
import type { StringId } from '../../model/strings.ts';
import { CommonCalls, type Position } from './common-calls.ts';
import { BadRecord, Cursor } from './cursor.ts';
import type { Extension, ThreadRecords } from './extensions.ts';
import { FIRST_STACK_TAG, numberCountsOf, Tag } from './format.ts';
import { countDropped, readDropped, readGap, type ThreadGap } from './gap.ts';
import type { MpiArguments } from './mpi-arguments.ts';
import { OpenCall } from './open-call.ts';
import { Operations } from './operations.ts';
import { Points } from './points.ts';
import type { ProcessState } from './process-state.ts';

/** How a chunk ended: with another to come, where the writer had got to, or in a record that cannot be read. */
export type ChunkEnd = 'continued' | 'open' | 'bad';

/** Decodes the records of one thread, chunk after chunk. */
export class ThreadDecoder implements ThreadRecords {
  nextSequence = 0;
  end: ChunkEnd = 'continued';
  /** Where the last record that was tried starts, within its chunk. */
  recordAt = 0;
  gap: ThreadGap | null = null;
  readonly cursor = new Cursor();
  readonly call = new OpenCall();
  /** The numbers that the current record starts with. */
  private readonly fields = new Float64Array(8);
  private readonly numberCounts: Uint8Array;
  private readonly operations: Operations;
  private readonly points: Points;
  private readonly commonCalls: CommonCalls;
  private readonly position: Position = { at: 0, nowNs: -0, lastRequest: 0 };
  /** The calls that are read meanwhile were kept from the gap, whose totals include them. */
  private isInGap = false;
  private endedThreads = 0;
  // Not small integers, so that the engine stores them as doubles from the start.
  private nowNs = -0;
  private foldedEndNs = -0;

  constructor(
    readonly lane: LaneWriter,
    private readonly process: ProcessState,
    private readonly signatures: MpiArguments,
    private readonly stacks: Extension,
  ) {
    this.numberCounts = numberCountsOf(process.version);
    this.operations = new Operations(this, process, signatures, this.fields);
    this.commonCalls = new CommonCalls(process, signatures);
    this.points = new Points(lane, process, this.cursor);
  }

  decode(records: Uint8Array): void {
    this.cursor.bytes = records;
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
    if (this.process.strings.texts[call.name].startsWith('MPI_Wait')) this.operations.addAwaited();
    call.endNs = Infinity;
    call.writeTo(lane);
  }

  private readRecords(): ChunkEnd {
    const { cursor, fields, numberCounts, operations } = this;
    const { bytes } = cursor;
    for (let at = 0; at < bytes.length; ) {
      if (bytes[at] === Tag.enterMpi) at = this.takeCommonCalls(at);
      this.recordAt = at;
      const tag = bytes[at++];
      cursor.at = at;
      for (let field = 0; field < numberCounts[tag]; field++) fields[field] = cursor.unsigned();
      at = cursor.at;
      // Literal cases compile to a jump table; `satisfies` ties each to its name.
      switch (tag) {
        case 0:
          return 'open';
        case 1 satisfies typeof Tag.nextChunk:
          return 'continued';
        case 4 satisfies typeof Tag.enterMpi:
        case 5 satisfies typeof Tag.enterIo:
          this.enter(tag === Tag.enterMpi ? CallKind.otherMpi : CallKind.fileIo);
          break;
        case 6 satisfies typeof Tag.leave:
          this.leave();
          break;
        case 10 satisfies typeof Tag.send:
        case 11 satisfies typeof Tag.receive:
          operations.post(tag === Tag.send ? OpKind.send : OpKind.receivePosted);
          break;
        case 13 satisfies typeof Tag.collective:
          operations.collective();
          break;
        case 16 satisfies typeof Tag.status:
          operations.status();
          break;
        case 17 satisfies typeof Tag.request:
          operations.bind();
          break;
        case 18 satisfies typeof Tag.await:
          operations.await();
          break;
        case 19 satisfies typeof Tag.completed:
          operations.completed();
          break;
        case 20 satisfies typeof Tag.received:
          operations.received();
          break;
        default:
          cursor.at = at;
          if (tag <= Tag.maker) this.readRare(tag);
          else if (!(tag < FIRST_STACK_TAG ? this.signatures : this.stacks).read(tag, this)) throw new BadRecord();
          at = cursor.at;
      }
    }
    return 'bad';
  }

  /** Gives the place of the first record that is left. */
  private takeCommonCalls(from: number): number {
    const { position, operations, cursor } = this;
    const blocks = this.lane.orderedBlocks;
    const isPlain = !this.call.isOpen && this.process.exchanges.size === 0 && !this.points.toolEventArgs;
    if (!blocks || !isPlain || this.nowNs < blocks.appendedToNs) return from;
    position.at = from;
    position.nowNs = this.nowNs;
    position.lastRequest = operations.lastRequest;
    for (let before = -1; position.at > before && cursor.bytes[position.at] === Tag.enterMpi; ) {
      this.recordAt = before = position.at;
      this.commonCalls.read(cursor.bytes, position, blocks);
    }
    this.nowNs = position.nowNs;
    operations.lastRequest = position.lastRequest;
    return position.at;
  }

  private readRare(tag: number): void {
    const { cursor, call, process, points, operations, fields } = this;
    if (tag === Tag.file) operations.file();
    else if (tag === Tag.bytes) call.setFileBytes(fields[0]);
    else if (tag === Tag.begin || tag === Tag.end) points.region(tag, this.callName(CallKind.region), this.time(1));
    else if (tag === Tag.event) points.event(fields[0], this.time(1));
    else if (tag === Tag.counter) this.lane.counter(this.name(), this.time(1), fields[2]);
    else if (tag === Tag.step) points.step(fields[0], this.time(1));
    else if (tag === Tag.leaveFolded) this.leaveFolded();
    else if (tag === Tag.name || tag === Tag.path) process.define(fields[0], cursor.text());
    else if (tag === Tag.probe) operations.post(OpKind.probe);
    else if (tag === Tag.prepared) operations.isPrepared = true;
    else if (tag === Tag.target) operations.target();
    else if (tag === Tag.cancelled) operations.end(OpKind.cancelled);
    else if (tag === Tag.released) operations.end(OpKind.released);
    else if (tag === Tag.failed) operations.fail();
    else if (tag === Tag.number) (points.toolEventArgs ?? call.args).number(this.name(), cursor.wideSigned());
    else if (tag === Tag.text) (points.toolEventArgs ?? call.args).text(this.name(), cursor.text());
    else if (tag === Tag.toolEvent) points.startToolEvent(this.name(), this.time(1));
    else if (tag === Tag.members) operations.addMembers();
    else if (tag === Tag.communicator) operations.defineCommunicator();
    else if (tag === Tag.escaped) this.escape();
    else if (tag === Tag.threadEnd) this.endThread();
    else if (tag === Tag.position || tag >= Tag.gap) this.readSummary(tag);
    else if (!process.readFact(tag, cursor)) throw new BadRecord();
  }

  private readSummary(tag: number): void {
    const { cursor, call, points, process } = this;
    if (tag === Tag.position) {
      this.nowNs = this.foldedEndNs = 0;
      this.advance(0);
      this.operations.lastRequest = this.fields[1];
    } else if (tag === Tag.gap) {
      this.gap = readGap(this.lane.key, cursor);
      this.lane.expectAnyOrder();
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

  private name(): StringId {
    return this.process.stringOf(this.fields[0] | 0);
  }

  private callName(kind: CallKind): StringId {
    return this.process.callNameOf(this.fields[0] | 0, kind);
  }

  /** Returns nothing, as a double that is returned has to be allocated. */
  private advance(field: number): void {
    this.nowNs += this.fields[field];
    if (!(this.nowNs <= Number.MAX_SAFE_INTEGER)) throw new BadRecord();
  }

  private time(field: number): number {
    this.advance(field);
    return this.nowNs;
  }

  private enter(kind: CallKind): void {
    const { call, process } = this;
    if (call.isOpen) throw new BadRecord();
    const hasStack = process.version > 1;
    this.advance(hasStack ? 2 : 1);
    call.open(this.callName(kind));
    call.stack = hasStack ? process.stackOf(this.fields[1] | 0) : 0;
    call.startNs = Math.max(this.nowNs, this.foldedEndNs);
    this.operations.startCall();
  }

  private leave(): void {
    const { call } = this;
    this.advance(0);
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
    const { cursor, call } = this;
    const [count, insideNs, bytes] = [cursor.fixed32(), cursor.fixed32(), cursor.fixed32()];
    if (!call.isOpen || count === 0) throw new BadRecord();
    this.foldedEndNs = call.startNs + insideNs;
    call.setFileBytes(bytes);
    call.endNs = this.foldedEndNs;
    call.count = count;
    call.writeTo(this.lane);
  }

  /** The thread left by a jump or an exception, perhaps while its call was still being entered or already being left. */
  private escape(): void {
    const { call } = this;
    const { strings } = this.process;
    this.advance(0);
    this.points.toolEventArgs = null;
    if (!call.isOpen) return;
    call.args.string(strings.idOf('left by'), strings.idOf('an exception or a jump'));
    if (!call.hasRequest()) call.fail();
    call.endNs = this.nowNs;
    call.writeTo(this.lane);
  }

  private endThread(): void {
    this.points.endRegions(this.time(0));
    if (++this.endedThreads > 1) this.lane.label = `thread ${this.lane.key} and later ones`;
  }
}
