import type { Scope } from '../../model/scan.ts';
import type { Lane, Process } from '../../model/trace.ts';

/** What a table covers: a stretch of time on some ranks. */
export interface TableScope extends Scope {
  /** By ascending rank. A reply that goes "by process" follows this list. */
  processes: readonly Process[];
  /** The lanes of those processes. */
  lanes: readonly Lane[];
  /** Also true of a rank that was asked for and is missing from the trace. */
  hasRank(rank: number): boolean;
}
