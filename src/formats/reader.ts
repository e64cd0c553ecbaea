import type { Finding } from '../model/findings.ts';
import type { FormerLanes } from '../model/first-reading.ts';
import type { Communicator } from '../model/ops.ts';
import type { PartBuilder } from '../model/part-builder.ts';
import type { Facts, FormatName, ProcessRecord } from '../model/records.ts';
import type { Trace } from '../model/trace.ts';
import type { Files } from './files/files.ts';
import type { TraceFile } from './files/trace-file.ts';

/** A file that might be part of a trace. */
export interface SeenFile {
  file: TraceFile;
  /** Its folder, with no slash at the end; and its name in lower case, without `.gz`. */
  folder: string;
  name: string;
  /**
   * Its first 8 KiB, unpacked, as UTF-8 without a byte order mark. Of many files in a folder whose names differ only
   * in digits, just a few are opened, and the others get the head of one of those.
   */
  head: Uint8Array;
  headText: string;
  /** The last 8 KiB of a longer JSON object that is not packed, since its members may come in any order. */
  tailText: string;
  /** False for a packed or re-encoded file, which can only be read from its start. */
  isSeekable: boolean;
}

/** One trace among the files. */
export interface Candidate {
  format: FormatName;
  /** The folder or file by which the user knows it. */
  path: string;
  files: SeenFile[];
  /** Set when the files are only a part of a trace, such as a `.pcf` alone: the message, should nothing else be found. */
  refusal?: string;
}

/** Work for one thread. It must survive a structured clone. */
export interface Task<Spec = unknown> {
  spec: Spec;
  /** The stored bytes that it will read. */
  bytes: number;
  /** Tasks with the same group are consecutive pieces of one file: they continue each other's lanes, in plan order. */
  group?: string;
  /** The only rank that it holds, if that is known now. It lets a user open a subset without reading the rest. */
  rank?: number;
}

export interface ReadPlan<Spec = unknown, Shared = unknown> {
  tasks: Task<Spec>[];
  /** What every task needs, such as definitions. It is sent once per batch of tasks. */
  shared: Shared;
  worldSize?: number;
}

export interface Conclusion {
  facts: Facts;
  /** Overrides the plan's and the processes' own. */
  worldSize?: number;
  /** Replaces the processes, to renumber or regroup them. Each needs a rank by now. */
  processes?: ProcessRecord[];
  communicators?: Map<number, Communicator>;
  /** Missing and duplicate ranks, and damage, are reported for every format alike; these are any others. */
  findings?: Finding[];
  /** For a format that version 0.1 read differently. */
  former?: FormerLanes;
  /** For a trace that was read once before and then stored: these stand as they are. */
  original?: Pick<Trace, 'format' | 'title' | 'worldSize' | 'findings' | 'excerpt' | 'shared'>;
}

/**
 * How a format is read. `find`, `plan` and `conclude` run in the engine, and `read` in the reading threads.
 * Damage is reported to the builder and costs only what is damaged; an `InputError` refuses the whole trace.
 */
export interface Reader<Spec = unknown, Shared = unknown, Note = unknown> {
  /** For the list of what can be read: `TAU skel (rank00000.trace, ...)`. */
  description: string;
  /** Its files are copies of other traces. One that was saved beside its trace is no second trace. */
  readsCopies?: boolean;
  /** The files of its candidates are not offered to the readers after it. */
  find(files: SeenFile[]): Candidate[];
  /** `pieceBytes` is the size at which a large file should be split. */
  plan(candidate: Candidate, files: Files, pieceBytes: number): Promise<ReadPlan<Spec, Shared>>;
  /** Its result is handed to `conclude`, and must survive a structured clone. */
  read(spec: Spec, shared: Shared, files: Files, builder: PartBuilder): Promise<Note>;
  /** `notes` follow the plan's tasks, less any that a rank subset left out. */
  conclude(processes: ProcessRecord[], notes: Note[], shared: Shared, candidate: Candidate): Conclusion;
}
