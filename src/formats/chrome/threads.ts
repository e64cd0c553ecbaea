import { entryOf, perKey } from '../../base/maps.ts';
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
  /** By the codes of the pid and the tid of the record in hand. */
  private readonly byCodes = perKey((_pid: number) =>
    perKey((_tid: number) => {
      const { own } = this.record.layout;
      return this.named(this.record.textOr(own.pid, '0'), this.record.textOr(own.tid, '0'));
    }),
  );

  constructor(
    private readonly path: string,
    private readonly record: EventRecord,
    private readonly builder: PartBuilder,
  ) {}

  ofRecord(): Thread {
    const { record } = this;
    const { own } = record.layout;
    return this.byCodes(record.codeOf(own.pid))(record.codeOf(own.tid));
  }

  named(pid: string, tid: string): Thread {
    const key = processKeyOf(pid, tid);
    let thread = this.all.get(key);
    if (!thread) {
      const facts = entryOf(this.pids, pid, () => ({
        threadNames: new Map(),
        threadOrders: new Map(),
        streams: new Set<string>(),
      }));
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
