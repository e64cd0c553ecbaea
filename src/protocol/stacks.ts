import type { CallKind } from '../model/call-kind.ts';
import type { CallId } from '../model/findings.ts';
import type { Frame } from '../model/stacks/frame.ts';
import type { Answer, PlacedCall } from './analysis.ts';
import type { TableRequest } from './tables.ts';

export { baseName, describeFrame, type Frame, functionOf, lineOf } from '../model/stacks/frame.ts';

/** The calls of one name from one line, or from one whole stack. */
export interface SiteRow {
  name: string;
  function: string;
  file: string | null;
  line: number | null;
  /** Function names, outermost first, joined by `;`. Empty in a row for a line. */
  stack: string;
  count: number;
  timeNs: number;
  longest: PlacedCall | null;
}

export interface SiteTable {
  /** The most time first. */
  rows: SiteRow[];
  /** MPI and I/O calls that are in no row, for want of a stack. */
  callsWithoutSite: number;
}

export interface FunctionRow {
  rank: number;
  function: string;
  file: string | null;
  selfNs: number;
  totalNs: number;
}

/** A function, as called along one path. Its children are in the order of their names. */
export interface FlameNode {
  name: string;
  /** `halo.c`, a library's name, or empty. */
  origin: string;
  /** Set for a traced call, and null for a function. */
  kind: CallKind | null;
  totalNs: number;
  children: FlameNode[];
}

export interface FlameGraph {
  /** Has no name, and holds all the time. Functions that are too small to see are left out. */
  root: FlameNode;
  hasSamples: boolean;
  /** The rank that computes most, and the median one; null for a single rank. */
  slowRank: number | null;
  typicalRank: number | null;
}

/** Threads that stood in the same place when the job was ended. */
export interface LastStackRow {
  ranks: number[];
  threads: number;
  /** `in MPI_Recv`, `after MPI_Barrier`, `outside MPI`, `SIGSEGV` or `exit`. */
  state: string;
  /** The program's own, outermost first. */
  frames: Frame[];
}

export type SourceLines = Answer<{ firstLine: number; lines: string[] }>;

export interface StackQueries {
  siteTable(request: TableRequest): Answer<SiteTable>;
  stackTable(request: TableRequest): Answer<SiteTable>;
  functionTable(request: TableRequest): Answer<{ rows: FunctionRow[] }>;
  lastStacks(request: TableRequest): Answer<{ rows: LastStackRow[] }>;
  flameGraph(request: TableRequest): Answer<FlameGraph>;
  /** Outermost first; none for a call without a stack. `site` is an index into them, or -1. */
  callStack(request: CallId): { frames: Frame[]; site: number };
  /** The lines around one of those frames. Null where the engine cannot read the machine's files. */
  sourceLines(request: { call: CallId; frame: number }): SourceLines | null;
}
