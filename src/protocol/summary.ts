import type { Finding } from '../model/findings.ts';
import type { FormatName } from '../model/records.ts';
import type { Efficiency } from './efficiency.ts';

/** What `rankline summary --json` prints. Scripts rely on it: add fields, and never rename or remove one. */
export interface Summary<PerRank = number[]> {
  format: FormatName;
  /** Ascending. Every per-rank list follows it. */
  ranks: number[];
  worldSize: number | null;
  events: number;
  durationNs: number;
  calls: Record<string, { count: PerRank; timeNs: PerRank }>;
  markers: Record<string, { count: PerRank }>;
  messages: { sent: number; matched: number; bytes: number } | null;
  clocks: { method: string; offsetNs: number[]; uncertaintyNs: (number | null)[] };
  efficiency: Efficiency;
  /** How efficient the run was, its largest loss, who caused it and what to try. */
  headline: string;
  findings: Finding[];
}

/** By the place in `ranks`, and only for the ranks that have the name. */
export type Sparse = Map<number, number>;

/** Where ranks have names of their own, the full lists grow as ranks times names. This form grows with the trace. */
export type SparseSummary = Summary<Sparse>;

export function fullRow<Row extends Record<string, Sparse>>(row: Row, rankCount: number): Record<keyof Row, number[]> {
  const lists = Object.entries(row).map(([key, sparse]) => {
    const list = new Array<number>(rankCount).fill(0);
    for (const [place, value] of sparse) list[place] = value;
    return [key, list];
  });
  return Object.fromEntries(lists);
}

export function fullSummary(summary: SparseSummary): Summary {
  const full = <Row extends Record<string, Sparse>>(rows: Record<string, Row>) =>
    Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, fullRow(row, summary.ranks.length)]));
  return { ...summary, calls: full(summary.calls), markers: full(summary.markers) };
}
