import type { LaneSums } from '../../model/fingerprint.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import type { EventRecord } from './record.ts';

/** The key of a process's lane of async slices. */
export const ASYNC_LANE = '\nasync';
/** Ends the key of the lane that has the annotations of a GPU stream. */
export const ANNOTATION_LANE = '\nannotations';

/** What a piece of a file said of one pid, apart from its events. */
export interface PidFacts {
  name?: string;
  labels?: string;
  host?: string;
  /** Only `rankline convert` states these. */
  rank?: number;
  worldSize?: number;
  hasSlices?: boolean;
  /** Whether version 0.1 took it for a GPU, by its first slice. */
  wasDevice?: boolean;
  /** Horovod gives each tensor a pid. */
  isTensor?: boolean;
  /** The tids that are streams of a GPU. */
  streams: Set<string>;
  threadNames: Map<string, string>;
  threadOrders: Map<string, number>;
}

/** They are whole only where the thread held nothing but `X` slices, instants and flows. */
export interface ThreadSums extends LaneSums {
  isWhole: boolean;
}

export interface Thread {
  tid: string;
  pid: string;
  facts: PidFacts;
  /** Made with its first event, since metadata also names threads that have none. */
  lane: LaneWriter | undefined;
  /** The times of ends that came with no slice open. */
  earlyEndsNs: number[];
  /** Of its events as version 0.1 read them. */
  sums: ThreadSums | undefined;
}

export function processKeyOf(path: string, pid: string): string {
  return `${path}\n${pid}`;
}

/** Until the whole trace is read, every pid of every file is a process of its own. */
export class Threads {
  readonly pids = new Map<string, PidFacts>();
  readonly all = new Map<string, Thread>();
  private readonly byCodes = new Map<number, Map<number, Thread>>();
  private last: Thread | undefined;
  private lastPid = NaN;
  private lastTid = NaN;

  constructor(
    private readonly path: string,
    private readonly record: EventRecord,
    private readonly builder: PartBuilder,
  ) {}

  ofRecord(): Thread {
    const { record } = this;
    const { own } = record.layout;
    const pid = record.codeOf(own.pid);
    const tid = record.codeOf(own.tid);
    if (this.last && pid === this.lastPid && tid === this.lastTid) return this.last;
    let thread = this.byCodes.get(pid)?.get(tid);
    if (!thread) {
      thread = this.named(record.textOr(own.pid, '0'), record.textOr(own.tid, '0'));
      this.byCodes.set(pid, (this.byCodes.get(pid) ?? new Map()).set(tid, thread));
    }
    this.lastPid = pid;
    this.lastTid = tid;
    this.last = thread;
    return thread;
  }

  named(pid: string, tid: string): Thread {
    const key = processKeyOf(pid, tid);
    let thread = this.all.get(key);
    if (!thread) {
      const facts = this.pids.get(pid) ?? { threadNames: new Map(), threadOrders: new Map(), streams: new Set() };
      this.pids.set(pid, facts);
      thread = { pid, tid, facts, lane: undefined, earlyEndsNs: [], sums: undefined };
      this.all.set(key, thread);
    }
    return thread;
  }

  laneOf(thread: Thread): LaneWriter {
    if (thread.lane) return thread.lane;
    const process = Object.assign(this.builder.process(processKeyOf(this.path, thread.pid)), { file: this.path });
    thread.lane = this.builder.lane(process, thread.tid);
    return thread.lane;
  }
}
