// A view that version 0.1 saved knows its trace by counts and times, and names lanes, ranks and times as that version
// read them. A reader that now reads the same files differently says what 0.1 made of them, so that the view reopens.

import { fingerprintOfLanes, type LaneSums, sumsOf } from './fingerprint.ts';
import type { LaneRecord } from './records.ts';
import type { FirstReading, Trace } from './trace.ts';

/** A lane as 0.1 read it. */
export interface FormerLane extends LaneSums {
  rank: number;
  /** On the recorder's clock. */
  originNs: bigint;
  /** The lane that has its events now, if any has. */
  now: LaneRecord | undefined;
}

export interface FormerLanes extends Pick<FirstReading, 'isUncertain' | 'wasUnaligned'> {
  /** In the order that 0.1 gave them. */
  lanes: FormerLane[];
}

/** 0.1 put a process's lanes without calls last. */
export function withCallsFirst(lanes: FormerLane[]): FormerLane[] {
  return lanes.toSorted((a, b) => Number(a.callCount === 0) - Number(b.callCount === 0));
}

export function firstReadingOf(trace: Trace, { lanes, ...rest }: FormerLanes): FirstReading {
  // Lane records are copied on their way into a trace, but their lists are not.
  const byBlocks = new Map(trace.lanes.map((lane) => [lane.blocks, lane]));
  const shiftNs = lanes.reduce(
    (least, { originNs, fromNs }) => Math.min(least, Number(originNs - trace.originNs) + fromNs),
    Infinity,
  );
  return {
    fingerprint: fingerprintOfLanes(lanes),
    ...rest,
    shiftNs: Number.isFinite(shiftNs) ? shiftNs : 0,
    lanes: lanes.map(({ now, rank, callCount, pointCount }) => {
      const lane = now && byBlocks.get(now.blocks);
      if (!lane) return null;
      return {
        index: lane.index,
        formerRank: rank,
        rank: trace.processes[lane.process].rank,
        keepsCalls: lane.callCount === callCount,
        keepsPoints: sumsOf(lane).pointCount === pointCount,
      };
    }),
  };
}
