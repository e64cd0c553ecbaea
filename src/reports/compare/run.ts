import { ifKnown } from '../../protocol/answer.ts';
import type { Landmarks } from '../../protocol/compare.ts';
import type { FunctionRow, SiteRow } from '../../protocol/stacks.ts';
import type { Summary } from '../../protocol/summary.ts';
import type { CallRow, RankTimes } from '../../protocol/tables.ts';
import type { Finding } from '../../protocol/vocabulary.ts';
import type { Query } from '../read-table.ts';

/** All of one run that a comparison needs. It is small, so the trace need not stay open. */
export interface Run {
  /** How sentences call it. */
  name: string;
  summary: Summary;
  landmarks: Landmarks;
  times: RankTimes | null;
  calls: CallRow[];
  /** Null where the trace has no stacks, or no samples. */
  sites: SiteRow[] | null;
  functions: FunctionRow[] | null;
}

export async function runOf(name: string, query: Query, signal?: AbortSignal): Promise<Run> {
  const whole = { clock: 'aligned', range: null } as const;
  return {
    name,
    summary: await query('summary', null, signal),
    landmarks: await query('landmarks', whole, signal),
    times: ifKnown(await query('rankTimes', whole, signal)),
    calls: ifKnown(await query('callTable', whole, signal))?.rows ?? [],
    sites: ifKnown(await query('siteTable', whole, signal))?.rows ?? null,
    functions: ifKnown(await query('functionTable', whole, signal))?.rows ?? null,
  };
}

const STOPPING = ['deadlock', 'unfinished-rank', 'collective-mismatch', 'still-running'];

/** The finding which shows that the run did not come to its end, so that its length says nothing of its speed. */
export function whyUnfinished({ summary }: Run): Finding | undefined {
  return summary.findings.find(({ kind }) => STOPPING.includes(kind));
}

/** The longest time that a rank spent between `MPI_Init` and `MPI_Finalize`, or else the whole run. */
export function elapsedNsOf({ times, summary }: Run): number {
  const spansNs = Array.from(times?.usefulNs ?? [], (usefulNs, at) => usefulNs + (times?.mpiNs[at] ?? 0));
  return spansNs.reduce((most, ns) => Math.max(most, ns || 0), 0) || summary.durationNs;
}
