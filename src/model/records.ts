// What reading leaves behind, apart from the pages. Plain data, so it can cross threads and be stored.

import type { BlockMeta, PointBlockMeta } from './block.ts';
import type { Gap } from './gap.ts';
import type { Communicator } from './ops.ts';
import type { Frame } from './stacks/frame.ts';
import type { SampleBlockMeta } from './stacks/samples.ts';
import type { Stacks } from './stacks/stack-table.ts';
import type { StringId, Strings } from './strings.ts';

/** The id of a format in the registry, such as `paraver`. A copy has the format that it was recorded in. */
export type FormatName = string;

/** What a trace records without fail. An analysis that lacks a fact says that it cannot tell. */
export interface Facts {
  /** Every send, with its peer. */
  sends: boolean;
  /** Every receive, with its resolved source. */
  receives: boolean;
  /** Every collective, with its communicator. */
  collectives: boolean;
  /** A call is on file before it returns, so a rank's last call is where it stopped. */
  openCalls: boolean;
  /** A rank without `MPI_Finalize` did not call it. */
  finalize: boolean;
}

export const NO_FACTS: Facts = {
  sends: false,
  receives: false,
  collectives: false,
  openCalls: false,
  finalize: false,
};

export type SeriesKind = 'marker' | 'counter' | 'step';

/**
 * What a counter's reading is: the events since the reading before, until the next, or since the start; or a level that
 * held since the reading before. A counter without a mode gives a level that holds until the next reading.
 */
export type CounterMode = 'count-before' | 'count-after' | 'total' | 'level-before';

/** All points of one name on one lane. */
export interface Series {
  kind: SeriesKind;
  mode?: CounterMode;
  name: StringId;
  count: number;
  blocks: PointBlockMeta[];
  /** How many more there were in its lane's gap. */
  droppedCount?: number;
}

export interface OpenCall {
  row: number;
  name: StringId;
  startNs: number;
  depth: number;
}

export interface CallTotal {
  name: StringId;
  /** Folded calls count one by one, and those kept off the axis count too. */
  count: number;
  /** A recursive call's time counts once. */
  timeNs: number;
  /** The time that this leaves out. */
  recursiveNs?: number;
  /** These calls only say again what another lane's do, as a Paraver state says of an MPI call. Sums leave them out. */
  isRestated?: boolean;
  /** The part of `timeNs` in calls that were dropped from its lane's gap. */
  droppedNs?: number;
}

/** One thread of one process. */
export interface LaneRecord {
  key: string;
  label: string;
  /** Lanes are shown in this order, and a rank's first lane stands for it when its row is closed. */
  order: number;
  /** The lane's times count from here, on the process's clock. */
  originNs: bigint;
  /** Shared by the lanes that were read together. */
  strings: Strings;
  stacks: Stacks;
  /** Infinity and -Infinity for a lane with nothing on the axis. */
  fromNs: number;
  toNs: number;
  /** In a part of a trace, the stretch that it holds. Calls that reach into it are whole, but count only inside. */
  kept?: { fromNs: number; toNs: number };
  callCount: number;
  /** The number of rows that its calls need. */
  depthCount: number;
  blocks: BlockMeta[];
  series: Series[];
  samples: SampleBlockMeta[];
  /** Calls that never returned, outermost first. */
  openCalls: OpenCall[];
  totals: CallTotal[];
  /** By `OpKind`. */
  opCounts: number[];
  sentMessages: number;
  sentBytes: number;
  /** Ends of calls whose start is not in the trace. */
  strayEnds: number;
}

/** Where a thread was when its job was ended, or when it crashed. */
export interface FinalStack {
  /** The key of its lane; null for a thread that has none. */
  lane: string | null;
  /** In the time of its process's lanes. The thread may have moved on since. */
  timeNs: number;
  /** Outermost first. */
  frames: Frame[];
  /** Such as `SIGSEGV` for the thread that crashed, or `exit` for one that called it. */
  signal: string | null;
}

/** Running totals of a process, at a time of its lanes. */
export interface CpuReading {
  timeNs: number;
  /** Over all threads. */
  cpuNs: number;
  /** How long the thread that started MPI has run, and has been ready to run without a core; null where unknown. */
  runningNs: number | null;
  readyNs: number | null;
}

/** What a reader says of a process. When several tasks see one process, any of them may set a field. */
export interface ProcessFacts {
  /** The same in every task that sees this process. */
  key: string;
  rank?: number;
  worldSize?: number;
  host?: string;
  pid?: number;
  /** A display name that the trace gives. */
  label?: string;
  file?: string;
  /** Added to every lane's origin: for a clock origin that is known only after the events. */
  clockBaseNs?: bigint;
  /** `closed`: the recorder ended its file properly. `cut`: it did not. `running`: the process still writes. */
  ending?: 'closed' | 'cut' | 'running';
  finalStacks?: FinalStack[];
  /** In time order. */
  cpuReadings?: CpuReading[];
  /** Only if its recorder dropped events, to bound its file. */
  gap?: Gap;
  /** Its last sign of life, in its lanes' time. */
  lastAliveNs?: number;
  /** For how long it has given none, while other ranks of its job still do. */
  silentNs?: number;
  /** It belongs to another job than the rest, and is paired with none of them. */
  isForeign?: boolean;
  /** By the ids in its ops. World and self need no entry. */
  communicators: Map<number, Communicator>;
}

export interface ProcessRecord extends ProcessFacts {
  lanes: LaneRecord[];
}
