import type { Finding } from '../model/findings.ts';
import type { FormatName } from '../model/records.ts';
import type { Efficiency } from './efficiency.ts';

/** What `rankline summary --json` prints. Scripts rely on it: add fields, and never rename or remove one. */
export interface Summary {
  format: FormatName;
  /** Ascending. Every per-rank list follows it. */
  ranks: number[];
  worldSize: number | null;
  events: number;
  durationNs: number;
  calls: Record<string, { count: number[]; timeNs: number[] }>;
  markers: Record<string, { count: number[] }>;
  messages: { sent: number; matched: number; bytes: number } | null;
  clocks: { method: string; offsetNs: number[]; uncertaintyNs: (number | null)[] };
  efficiency: Efficiency;
  /** How efficient the run was, its largest loss, who caused it and what to try. */
  headline: string;
  findings: Finding[];
}
