import { entryOf } from '../../base/maps.ts';
import { LaneWriter } from '../../model/lane-writer.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import type { ProcessFacts } from '../../model/records.ts';
import { MEMORY_SPOOL } from '../../model/rows.ts';
import { STOP } from '../files/feed.ts';
import { type ChunkHeader, parseChunkHeader } from './chunk.ts';
import { MemberLists, resolveCommunicators } from './communicators.ts';
import { CHUNK_HEADER_BYTES, HEADER_BYTES, SUMMARY_CHUNK } from './format.ts';
import { eventCountOf, gapOf, type ThreadGap } from './gap.ts';
import { type Header, hasMagic, isWorldOfOne, parseHeader } from './header.ts';
import { isRecent, type Liveness, silenceNs } from './liveness.ts';
import { MpiArguments } from './mpi-arguments.ts';
import { ProcessState } from './process-state.ts';
import { FIRST_WATCHER_LOG, StackRecords } from './stack-records.ts';
import { ThreadDecoder } from './thread.ts';

/** What `conclude` needs to know of a file. */
export interface FileNote {
  key: string;
  /** Null for a file without a readable one. */
  header: Header | null;
  /** Every record that the process made, up to its last, has been read. */
  isWhole: boolean;
  info: Map<string, string>;
  eventNames: Map<string, string>;
  droppedToolEvents: number;
  gaps: ThreadGap[];
}

const MAX_NAMED_STRAYS = 5;
const listsOfBuilder = new WeakMap<PartBuilder, MemberLists>();

/** Reads one process's file: the header, then each chunk as soon as all of it has arrived. */
export class RankFile {
  header: Header | null = null;
  private isWhole = true;
  private nextChunkOffset = 0;
  private readonly process: ProcessFacts;
  private readonly state: ProcessState;
  private readonly signatures: MpiArguments;
  private readonly stacks: StackRecords;
  private readonly threads = new Map<number, ThreadDecoder>();

  constructor(
    private readonly builder: PartBuilder,
    readonly path: string,
    private readonly liveness: Liveness,
  ) {
    this.process = Object.assign(builder.process(path), { file: path });
    this.state = new ProcessState(builder.strings);
    this.signatures = new MpiArguments(this.state);
    this.stacks = new StackRecords(this.state, this.process, builder);
  }

  /** Stops after the header if the file has a gap: `readRing` then gives it the chunks. */
  parse(bytes: Uint8Array, offset: number, isLast: boolean): number {
    if (!this.header) {
      if (bytes.length < HEADER_BYTES && !isLast) return 0;
      if (!this.readHeader(bytes)) return STOP;
    }
    if (this.header?.summary) return STOP;
    while (this.nextChunkOffset < offset + bytes.length) {
      const at = this.nextChunkOffset - offset;
      const chunkBytes = this.readChunk(bytes.subarray(at), isLast);
      if (chunkBytes <= 0) return chunkBytes === STOP ? STOP : at;
      this.nextChunkOffset += chunkBytes;
    }
    return bytes.length;
  }

  finish(rankInName: number | undefined): FileNote {
    const { header, process, state } = this;
    process.rank = rankInName;
    if (header) this.finishProcess(header);
    else process.ending = 'cut';
    const { info, eventNames, droppedToolEvents } = state;
    const gaps = [...this.threads.values()].flatMap(({ gap }) => (gap && eventCountOf(gap) > 0 ? gap : []));
    if (gaps.length > 0) process.gap = gapOf(gaps);
    return { key: this.path, header, isWhole: this.isWhole, info, eventNames, droppedToolEvents, gaps };
  }

  private readHeader(bytes: Uint8Array): boolean {
    this.header = parseHeader(bytes, this.path);
    this.state.version = this.header?.version ?? 0;
    if (this.header) this.nextChunkOffset = this.header.firstChunkOffset;
    else if (bytes.length === 0) this.lose('truncated-file', 'the file is empty');
    else if (bytes.length < HEADER_BYTES && hasMagic(bytes)) this.lose('truncated-file', 'it ends inside its header');
    else this.lose('skipped-records', 'its header is damaged, so none of it can be read', 0);
    return this.header !== null;
  }

  /** Gives the chunk's size, 0 to wait for more bytes, or `STOP`. */
  private readChunk(bytes: Uint8Array, isLast: boolean): number {
    const chunk = parseChunkHeader(bytes, this.nextChunkOffset);
    if (!isLast && (chunk === 'cut' || (typeof chunk !== 'string' && bytes.length < chunk.size))) return 0;
    if (typeof chunk === 'string') return this.stopAt(chunk, this.nextChunkOffset);
    if (chunk.thread < SUMMARY_CHUNK) this.takeChunk(chunk, bytes.subarray(CHUNK_HEADER_BYTES, chunk.size));
    return bytes.length < chunk.size ? STOP : chunk.size;
  }

  takeChunk({ offset, size, thread: number, sequence }: ChunkHeader, records: Uint8Array): void {
    const thread = this.threadOf(number);
    const isCut = CHUNK_HEADER_BYTES + records.length < size;
    if (isCut) this.stopAt('cut', offset + CHUNK_HEADER_BYTES + records.length);
    if (!this.goesOnAt(thread, sequence, offset)) return;
    thread.nextSequence++;
    thread.decode(records);
    if (thread.end !== 'bad' || isCut || this.isRunning()) return;
    const byte = offset + CHUNK_HEADER_BYTES + thread.recordAt;
    this.lose('skipped-records', 'a record is damaged, so the rest of its thread is left out', byte);
  }

  takeGap(number: number, headChunks: number, nextChunk: number, records: Uint8Array): void {
    const thread = this.threadOf(number);
    if (!this.goesOnAt(thread, headChunks)) return;
    thread.nextSequence = nextChunk;
    thread.decode(records);
    if (thread.end === 'bad') this.stopAt('no-summary', 0);
  }

  /** A running job changes its file while that is read, which is no damage. */
  stopAt(fault: 'blank' | 'cut' | 'damaged' | 'no-summary', byte: number): typeof STOP {
    const { hasExited, stopErrno } = this.header as Header;
    if (this.isRunning() || (fault === 'blank' && (!hasExited || stopErrno !== 0))) return STOP;
    if (fault === 'cut') this.lose('truncated-file', 'it ends early', byte);
    else if (fault === 'no-summary') this.lose('skipped-records', 'the summary of its dropped middle is damaged');
    else this.lose('skipped-records', 'a chunk is damaged, so the rest of the file cannot be read', byte);
    return STOP;
  }

  private goesOnAt(thread: ThreadDecoder, sequence: number, offset?: number): boolean {
    if (thread.end === 'continued' && sequence === thread.nextSequence) return true;
    if (thread.end === 'bad') return false;
    // A running job may have filled or dropped a chunk since it was read; what follows that is of no use.
    if (!this.isRunning()) {
      this.lose('skipped-records', 'records are missing here, so the rest of a thread is left out', offset);
    }
    if (!this.isRunning() || thread.end !== 'open') thread.end = 'bad';
    return false;
  }

  private threadOf(number: number): ThreadDecoder {
    let thread = this.threads.get(number);
    if (!thread) {
      const hasCalls = number < FIRST_WATCHER_LOG;
      if (hasCalls) this.state.logs.add(number);
      const lane = hasCalls ? this.builder.lane(this.process, number) : new LaneWriter('', MEMORY_SPOOL);
      lane.originNs = (this.header as Header).originEpochNs;
      if (number === 0) this.builder.expectTimeOrder(lane);
      thread = new ThreadDecoder(lane, this.state, this.signatures, this.stacks);
      this.threads.set(number, thread);
    }
    return thread;
  }

  isRunning(): boolean {
    return this.liveness.isRunning && this.header !== null && isRecent(this.header, this.liveness.checkedAtMs);
  }

  private lose(kind: 'truncated-file' | 'skipped-records', cause: string, byte?: number): void {
    this.isWhole = false;
    this.builder.damage(kind, cause, { file: this.path, byte }, kind === 'truncated-file' ? 0 : 1);
  }

  private finishProcess(header: Header): void {
    const { process, state, builder } = this;
    const lacksChunk = this.threads.size === 0 || [...this.threads.values()].some(({ end }) => end === 'continued');
    if (header.stopErrno !== 0) this.isWhole = false;
    else if (this.isWhole && lacksChunk && header.hasExited) this.lose('truncated-file', 'it ends early');
    for (const [number, thread] of this.threads) {
      thread.finish(header.lastAliveNs, this.isWhole && thread.end !== 'bad', number === 0 && !header.hasExited);
    }
    this.stacks.finish();
    for (const [name, count] of [...state.strayEnds].slice(0, MAX_NAMED_STRAYS)) {
      const cause = `the program ended the region "${builder.strings.texts[name]}" on a thread where it had not begun`;
      builder.damage('repaired-records', cause, { file: this.path }, count);
    }
    const usesLauncher = header.rank < 0 || isWorldOfOne(header);
    const rank = usesLauncher ? header.launcherRank : header.rank;
    const worldSize = usesLauncher ? header.launcherSize : header.worldSize;
    process.rank = rank >= 0 ? rank : process.rank;
    if (worldSize > 0) process.worldSize = worldSize;
    process.host = header.host || undefined;
    process.pid = header.pid;
    process.ending = this.isRunning() ? 'running' : header.hasExited && this.isWhole ? 'closed' : 'cut';
    process.lastAliveNs = header.lastAliveNs;
    if (this.liveness.isRunning && process.ending === 'cut' && !header.hasExited && header.stopErrno === 0) {
      process.silentNs = silenceNs(header, this.liveness.checkedAtMs);
    }
    const lists = entryOf(listsOfBuilder, builder, () => new MemberLists());
    process.communicators = resolveCommunicators(state.definitions, state.communicatorNames, header, lists);
  }
}
