export type Severity = 'error' | 'warning' | 'info';

export const SEVERITY_OF_KIND = {
  'truncated-file': 'warning',
  'repaired-records': 'info',
  'skipped-records': 'warning',
  'missing-ranks': 'warning',
  'duplicate-rank': 'warning',
  'rank-guessed': 'info',
  'ranks-collapsed': 'warning',
  'uneven-markers': 'warning',
  'no-mpi-calls': 'warning',
  'suspect-times': 'warning',
  'dropped-events': 'warning',
  'unmatched-messages': 'warning',
  'unsafe-send': 'warning',
  'unfinished-rank': 'error',
  deadlock: 'error',
  'collective-mismatch': 'error',
  'late-sender': 'info',
  'late-receiver': 'info',
  straggler: 'info',
  'load-imbalance': 'info',
  /** A poor run in which no rank stands out. */
  'low-efficiency': 'info',
  'still-running': 'info',
  'starved-ranks': 'warning',
  'mixed-runs': 'warning',
  'mpi-error': 'error',
  'argument-mismatch': 'error',
  'request-leak': 'warning',
  /** A fact about the recording, such as an MPI that has no MPI_T events. */
  'capture-note': 'info',
  /** Only in the page; a command fails instead. */
  'analysis-failed': 'warning',
} as const satisfies Record<string, Severity>;

export type FindingKind = keyof typeof SEVERITY_OF_KIND;

/** A call, by its lane and its place among the lane's calls. The same at every load. */
export interface CallId {
  lane: number;
  row: number;
}

/** A line of the traced program. `file` and `line` are null where it was built without `-g`. */
export interface Site {
  rank: number;
  function: string;
  file: string | null;
  line: number | null;
}

export interface Finding {
  kind: FindingKind;
  severity: Severity;
  ranks: number[];
  /** One or two plain sentences. */
  message: string;
  evidence?: string[];
  /** What to try. */
  advice?: string;
  blocked?: number[];
  waitNs?: number;
  /** For damage: how many records, and where the first one is. */
  count?: number;
  /** The dropped events were counted, so the rest can still be paired. */
  isCounted?: boolean;
  file?: string;
  line?: number;
  /** The calls that a click on the finding shows. */
  calls?: CallId[];
  /** Where those calls were made, if the trace has stacks. */
  sites?: Site[];
}

export function finding(kind: FindingKind, ranks: number[], message: string, more: Partial<Finding> = {}): Finding {
  return { kind, severity: SEVERITY_OF_KIND[kind], ranks, message, ...more };
}

/** A fault in one file. Those of one kind and cause become a single finding for the whole trace. */
export interface Damage {
  kind: FindingKind;
  /** Ends the sentence "FILE, line N: ", and is the same text for every file with this fault. */
  cause: string;
  file: string;
  line?: number;
  /** The place, where no line is known. */
  byte?: number;
  /** The number of records; 0 for a fault of the whole file. */
  count: number;
}
