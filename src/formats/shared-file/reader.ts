// The trace in a file that `rankline share` wrote.

import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import { LineParser, lineEndAt } from '../files/lines.ts';
import type { TraceFile } from '../files/trace-file.ts';
import type { Reader, Task } from '../reader.ts';
import { unpackJsonLine, unpackLine } from './bytes.ts';
import { communicatorsOf } from './communicators.ts';
import {
  Line,
  SHARED_MARK,
  SHARED_VERSION,
  STORED_HEADER,
  STORED_PROCESS,
  type StoredHeader,
  type StoredLane,
} from './format.ts';
import { restoreLaneFacts } from './lane-facts.ts';
import { processKeyOf, startProcess } from './process-line.ts';
import { EventLineReader } from './read-events.ts';
import { restoreKeptStretches } from './version-1.ts';

const MARK_LINE = new RegExp(`^\\s*${SHARED_MARK} (\\d+)\\s*$`, 'm');
/** Events are packed tenfold, so a task takes fewer bytes than one of text would. */
const PACKING = 16;

/** Whole processes: a stretch of the file's bytes, or with null, all of it. */
interface Spec {
  file: TraceFile;
  bytes: [from: number, to: number] | null;
}

/** The lanes of each process that a task read, by its key. */
type Note = [key: string, lanes: StoredLane[]][];

interface Shared {
  version: number;
  header: Omit<StoredHeader, 'memberLists'>;
  memberLists: Int32Array[];
}

function damaged(path: string, cause: string): InputError {
  return new InputError(`${path}: this shared file is ${cause}; get it again from whoever made it`);
}

/** Passes on the lines of the trace, up to the header, and leaves out the page round them. */
class TraceLines extends LineParser {
  constructor(
    path: string,
    private readonly onLine: (letter: string, line: Uint8Array, offset: number) => void,
  ) {
    super(path);
  }

  protected line(bytes: Uint8Array, from: number): number {
    const end = lineEndAt(bytes, from);
    const letter = String.fromCharCode(bytes[from]);
    if (bytes[from + 1] !== 32 || !Object.values<string>(Line).includes(letter)) return end;
    try {
      this.onLine(letter, bytes.subarray(from, end), this.lineOffset);
    } catch (error) {
      throw error instanceof InputError ? error : damaged(this.path, this.isUnterminated ? 'cut short' : 'damaged');
    }
    if (letter === Line.header) this.stop();
    return end;
  }
}

function tasksOf(file: TraceFile, starts: number[], end: number, taskBytes: number): Task<Spec>[] {
  const edges = starts.slice(0, 1);
  for (const start of starts) if (start - edges[edges.length - 1] >= taskBytes) edges.push(start);
  return edges.map((from, i) => {
    const to = edges[i + 1] ?? end;
    return { spec: { file, bytes: [from, to] }, bytes: to - from };
  });
}

export const sharedReader: Reader<Spec, Shared, Note> = {
  description: 'its own shared files (.html)',
  readsCopies: true,

  find: (files) =>
    files
      .filter(({ headText }) => MARK_LINE.test(headText))
      .map((seen) => ({ format: 'shared', path: seen.file.path, files: [seen] })),

  async plan({ files: [{ file, headText, isSeekable }] }, files, pieceBytes) {
    const version = Number(MARK_LINE.exec(headText)?.[1]);
    if (version > SHARED_VERSION) {
      throw new InputError(
        `${file.path}: a newer Rankline wrote it (format ${version}); open it in a browser by itself, or update Rankline`,
      );
    }
    const starts: number[] = [];
    let lineCount = 0;
    let last = null as { stored: StoredHeader; offset: number } | null;
    await new TraceLines(file.path, (letter, line, offset) => {
      if (letter === Line.header) last = { stored: STORED_HEADER.parse(unpackJsonLine(line)), offset };
      else lineCount++;
      if (letter === Line.process) starts.push(offset);
    }).parse(files.text(file));
    if (!last) throw damaged(file.path, 'cut short');
    const { memberLists, ...header } = last.stored;
    if (header.lineCount !== lineCount || (header.worldSize ?? 0) > LIMITS.ranks) throw damaged(file.path, 'damaged');
    const tasks = isSeekable
      ? tasksOf(file, starts, last.offset, pieceBytes / PACKING)
      : [{ spec: { file, bytes: null }, bytes: file.size }];
    return { tasks, shared: { version, header, memberLists: memberLists.map((list) => Int32Array.from(list)) } };
  },

  async read({ file, bytes }, shared, files, builder) {
    let lanes: LaneWriter[] = [];
    const note: Note = [];
    await new TraceLines(file.path, (letter, line) => {
      if (letter === Line.events) new EventLineReader(unpackLine(line), lanes, builder.strings, builder.stacks).read();
      if (letter !== Line.process) return;
      const stored = STORED_PROCESS.parse(unpackJsonLine(line));
      lanes = startProcess(stored, shared.memberLists, builder);
      note.push([processKeyOf(stored), stored.lanes]);
    }).parse(bytes ? files.range(file, ...bytes) : files.text(file));
    return note;
  },

  conclude(processes, notes, { version, header, memberLists }) {
    const storedLanes = new Map(notes.flat());
    for (const { key, lanes } of processes)
      for (const lane of lanes) restoreLaneFacts(lane, storedLanes.get(key)?.[lane.order] ?? {});
    if (version === 1) restoreKeptStretches(processes, header);
    const { format, title, worldSize, facts, findings, fingerprint, view, excerpt } = header;
    const shared = { fingerprint, view };
    const part = excerpt ? { ...excerpt, originNs: BigInt(excerpt.originNs) } : undefined;
    const communicators = communicatorsOf(header.communicators, memberLists);
    return { facts, communicators, original: { format, title, worldSize, findings, shared, excerpt: part } };
  },
};
