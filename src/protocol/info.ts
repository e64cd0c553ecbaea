import { countOf, formatDuration } from '../base/units.ts';
import type { Finding } from '../model/findings.ts';
import type { Facts, FormatName, SeriesKind } from '../model/records.ts';
import type { FirstReading, Name, NameId } from '../model/trace.ts';
import type { LineUp } from './line-up.ts';

/** Corrected clocks, or the recorded ones. Both start at 0. */
export type CommonClock = 'aligned' | 'raw';

/** Which times a request and its reply use. */
export type ClockChoice = CommonClock | LineUp;

export interface NameInfo extends Name {
  /** How many calls and how many markers have this name, and the calls' inclusive time, over all ranks. */
  calls: number;
  markers: number;
  timeNs: number;
}

export interface SeriesInfo {
  kind: SeriesKind;
  name: NameId;
  count: number;
}

export interface LaneInfo {
  process: number;
  label: string;
  /** 0 for a lane without calls. */
  depthCount: number;
  /** The rows of its flame chart; 0 for a lane without samples. */
  sampleDepth: number;
  /** A rank's streams are its first lanes. */
  isGpuStream?: boolean;
  /** It counts instructions and cycles. */
  hasIpc?: boolean;
  series: SeriesInfo[];
}

export interface ProcessInfo {
  rank: number;
  host?: string;
  label?: string;
  /** Its lanes are `laneCount` from `firstLane` on; the first stands for it in a closed row. There may be none. */
  firstLane: number;
  laneCount: number;
}

/** All that a view needs to lay a trace out. While it loads, indices can change from one revision to the next. */
export interface TraceInfo {
  title: string;
  format: FormatName;
  formatLabel: string;
  /** The same for the same events, whatever the folder is called. Empty while loading. */
  fingerprint: string;
  /** For views that version 0.1 saved. */
  firstReading?: FirstReading;
  facts: Facts;
  worldSize: number | null;
  events: number;
  durationNs: Record<CommonClock, number>;
  /** Some call never returned. It is drawn on beyond the end, so a first view should leave a margin there. */
  hasOpenCalls: boolean;
  hasStacks: boolean;
  hasSamples: boolean;
  processes: ProcessInfo[];
  /** Runs of ranks, first and last, that the trace should have and has not. Empty while loading. */
  missingRanks: [number, number][];
  lanes: LaneInfo[];
  names: NameInfo[];
  /** Reading's findings, and the analyses' once they are done; the worst first. */
  findings: Finding[];
  storedBytes: number;
  /** It came in a shared file that holds only some of the run's time or ranks. */
  isPart?: boolean;
  /** The view that a shared file holds, as `encodeView` writes it. */
  sharedView?: string;
}

export interface TraceChoice {
  format: FormatName;
  formatLabel: string;
  path: string;
  fileCount: number;
  bytes: number;
}

export interface Status {
  /** Rises with every change. */
  revision: number;
  /** Rises when `info` or tiles would give another answer. While it is 0, there is nothing to ask about. */
  traceRevision: number;
  /** `ready`: every file is read and the clocks are aligned. */
  phase: 'loading' | 'ready';
  progress: { readBytes: number; totalBytes: number } | null;
  /** The analyses still run, and findings and arrows are yet to come. */
  isAnalysing: boolean;
  /** The server cannot be reached. Queries wait, and go on by themselves when it is back. */
  isOffline?: boolean;
}

export interface OpenOptions {
  /** The `format` and `path` of one of the choices. */
  choice?: Pick<TraceChoice, 'format' | 'path'>;
  /** A list such as `0-63`: other ranks are left out. */
  ranks?: string;
  /** Open it even if it seems too large. */
  force?: boolean;
}

export type OpenResult =
  | { outcome: 'opened' }
  | { outcome: 'cancelled' }
  | { outcome: 'refused'; message: string }
  /** The files hold several traces: open them again with a choice. */
  | { outcome: 'choose'; choices: TraceChoice[] }
  /** It would not fit in memory. `ranksThatFit` is a list to offer, where the format allows a subset. */
  | { outcome: 'too-large'; message: string; ranksThatFit: string | null };

/** Folders that hold no trace, and may hold very many files. Whoever lists a folder passes over them. */
export const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);

export function describeTrace(info: TraceInfo, durationNs: number): string {
  return `${countOf(info.processes.length, 'rank')} · ${countOf(info.events, 'event')} · ${formatDuration(durationNs)}`;
}
