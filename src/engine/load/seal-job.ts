import { PackingSpool } from '../../model/packing-spool.ts';
import type { LaneRecord } from '../../model/records.ts';
import type { JoinedLane } from '../../model/seal/join-parts.ts';
import { sealLane } from '../../model/seal/seal-lane.ts';
import { summarisingSink } from './batch.ts';

/** Small enough for the threads to end together. */
const JOB_ROWS = 1 << 13;

export interface SealResult {
  /** Their page ids count from 0, in `pages`. */
  lanes: LaneRecord[];
  pages: Uint8Array[];
}

/** Deals the lanes of split files into jobs, each of which goes to one thread in one message. The largest go first. */
export function sealJobsOf(lanes: JoinedLane[]): JoinedLane[][] {
  const jobs: JoinedLane[][] = [];
  let rows = Infinity;
  const rowsOf = ({ chunks }: JoinedLane): number => chunks.reduce((sum, { rowCount }) => sum + rowCount, 0);
  for (const lane of lanes.toSorted((a, b) => rowsOf(b) - rowsOf(a))) {
    // Each job carries a copy of its strings, which must not outweigh its rows.
    if (rows >= Math.max(JOB_ROWS, 16 * lane.strings.texts.length)) {
      jobs.push([]);
      rows = 0;
    }
    jobs[jobs.length - 1].push(lane);
    rows += rowsOf(lane);
  }
  return jobs;
}

export function sealJob(lanes: JoinedLane[]): SealResult {
  const pages: Uint8Array[] = [];
  const sink = summarisingSink((page) => pages.push(page) - 1);
  return { lanes: lanes.map((lane) => sealLane(lane, new PackingSpool(true), sink)), pages };
}
