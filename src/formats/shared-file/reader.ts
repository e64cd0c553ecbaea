// The trace in a file that `rankline share` wrote.
import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import type { Communicator } from '../../model/ops.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import type { TraceFile } from '../files/files.ts';
import { LineParser, lineEndAt } from '../files/lines.ts';
import type { Reader, Task } from '../reader.ts';
import { unpackJsonLine, unpackLine } from './bytes.ts';
import {
  Line,
  SHARED_MARK,
  SHARED_VERSION,
  STORED_HEADER,
  STORED_PROCESS,
  type StoredCommunicator,
  type StoredHeader,
} from './format.ts';
import { EventLineReader, itemOf } from './read-events.ts';

const MARK_LINE = new RegExp(`^\\s*${SHARED_MARK} (\\d+)\\s*$`, 'm');
/** Events are packed tenfold, so a task takes fewer bytes than one of text would. */
const PACKING = 16;

/** Whole processes: a stretch of the file's bytes, or with null, all of it. */
interface Spec {
  file: TraceFile;
  bytes: [from: number, to: number] | null;
}

interface Shared {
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

function communicatorsOf(stored: StoredCommunicator[], memberLists: Int32Array[]): Map<number, Communicator> {
  const listOf = (list?: number): Int32Array | undefined => (list === undefined ? list : itemOf(memberLists, list));
  return new Map(
    stored.map(({ id, members, remoteMembers, ...rest }) => [
      id,
      { ...rest, members: listOf(members), remoteMembers: listOf(remoteMembers) },
    ]),
  );
}

function startProcess(line: Uint8Array, { memberLists }: Shared, builder: PartBuilder): LaneWriter[] {
  const { index, lanes, communicators, clockBaseNs, ...facts } = STORED_PROCESS.parse(unpackJsonLine(line));
  if (facts.rank >= LIMITS.ranks) throw new RangeError('too many ranks');
  // Processes of one rank are ordered by their keys.
  const process = Object.assign(builder.process(String(index).padStart(8, '0')), facts, {
    clockBaseNs: BigInt(clockBaseNs),
    communicators: communicatorsOf(communicators, memberLists),
  });
  const keys = new Set(lanes.map(({ key }) => key));
  return lanes.map(({ key, label, originNs }, order) =>
    Object.assign(builder.lane(process, keys.size === lanes.length ? key : order), {
      label,
      order,
      originNs: BigInt(originNs),
    }),
  );
}

function tasksOf(file: TraceFile, starts: number[], end: number, taskBytes: number): Task<Spec>[] {
  const edges = starts.slice(0, 1);
  for (const start of starts) if (start - edges[edges.length - 1] >= taskBytes) edges.push(start);
  return edges.map((from, i) => {
    const to = edges[i + 1] ?? end;
    return { spec: { file, bytes: [from, to] }, bytes: to - from };
  });
}

export const sharedReader: Reader<Spec, Shared, null> = {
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
    return { tasks, shared: { header, memberLists: memberLists.map((list) => Int32Array.from(list)) } };
  },

  async read({ file, bytes }, shared, files, builder) {
    let lanes: LaneWriter[] = [];
    await new TraceLines(file.path, (letter, line) => {
      if (letter === Line.process) lanes = startProcess(line, shared, builder);
      else if (letter === Line.events) new EventLineReader(unpackLine(line), lanes, builder.strings).read();
    }).parse(bytes ? files.range(file, ...bytes) : files.text(file));
    return null;
  },

  conclude(_processes, _notes, { header, memberLists }) {
    const { format, title, worldSize, facts, findings, fingerprint, view, excerpt } = header;
    const shared = { fingerprint, view };
    const part = excerpt ? { ...excerpt, originNs: BigInt(excerpt.originNs) } : undefined;
    const communicators = communicatorsOf(header.communicators, memberLists);
    return { facts, communicators, original: { format, title, worldSize, findings, shared, excerpt: part } };
  },
};
