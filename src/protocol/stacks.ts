import type { CallKind } from '../model/call-kind.ts';
import type { CallId } from '../model/findings.ts';
import type { Frame } from '../model/stacks/frame.ts';
import type { Answer, PlacedCall } from './answer.ts';
import type { HitRequest } from './events.ts';
import type { TableRequest } from './tables.ts';
import type { TileRequest } from './tile.ts';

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

/** The waits of one call at one line, for one call of other ranks. */
export interface WaitSiteRow extends Omit<SiteRow, 'stack'> {
  /** The call whose start ended them, and where it was made, as `MPI_Send in exchange (halo.c:88)`; or empty. */
  cause: string;
}

/** As a band's depth, this and those after it are the rows of a thread's flame chart. No call is so deep. */
export const FIRST_SAMPLE_DEPTH = 1 << 12;

export type SampleTileRequest = Pick<TileRequest, 'clock' | 'fromNs' | 'toNs' | 'widthPx' | 'bands'>;

/** What was sampled in each pixel. A row of a flame chart has the function at its depth, and any other the innermost. */
export interface SampleTile {
  /** The first is empty, and stands for no sample. */
  functions: string[];
  /** Indices into `functions`: `widthPx` for each band. */
  cells: Uint16Array;
}

export type SourceLines = Answer<{ firstLine: number; lines: string[] }>;

export interface StackQueries {
  siteTable(request: TableRequest): Answer<SiteTable>;
  stackTable(request: TableRequest): Answer<SiteTable>;
  functionTable(request: TableRequest): Answer<{ rows: FunctionRow[] }>;
  /** Waits for the analyses. */
  waitSites(request: TableRequest): Answer<{ rows: WaitSiteRow[] }>;
  lastStacks(request: TableRequest): Answer<{ rows: LastStackRow[] }>;
  flameGraph(request: TableRequest): Answer<FlameGraph>;
  sampleTile(request: SampleTileRequest): SampleTile;
  /** The stack that was sampled at a time, outermost first; or none. */
  sampleAt(request: Pick<HitRequest, 'clock' | 'timeNs' | 'reachNs' | 'lanes'>): Frame[];
  /** Outermost first; none for a call without a stack. `site` is an index into them, or -1. */
  callStack(request: CallId): { frames: Frame[]; site: number };
  /** The lines around one of those frames. Null where the engine cannot read the machine's files. */
  sourceLines(request: { call: CallId; frame: number }): SourceLines | null;
}
