import type { Semantics } from '../../model/call-semantics.ts';
import type { CallId } from '../../model/findings.ts';
import type { PageStore } from '../../model/store.ts';
import { ColumnLog, type LogRows } from '../base/column-log.ts';

/** `unreturned`: the call was still waiting when the trace ended. */
export const WaitKind = { lateSender: 0, lateReceiver: 1, collective: 2, oneSided: 3, unreturned: 4 } as const;
export type WaitKind = (typeof WaitKind)[keyof typeof WaitKind];
export const WAIT_KIND_COUNT = Object.keys(WaitKind).length;

/** The fields of a logged wait state. Times are whole nanoseconds on the aligned axis. */
export const WaitField = {
  kind: 0,
  lane: 1,
  row: 2,
  toNs: 3,
  lengthNs: 4,
  /** The call whose start ended the wait. */
  causeLane: 5,
  causeRow: 6,
  /** The part of the wait that the cause's own waits explain. */
  passedNs: 7,
  /** Those waits: `claimNs` of the cause's waiting time, up to the last `skipNs` that were logged before this row. */
  claimNs: 8,
  skipNs: 9,
  /** The time between failed polls, which is outside MPI but no work. */
  pollGapNs: 10,
} as const;

/** Every wait state of a run. The waits that held up a cause come before the waits that it ended. */
export class WaitLog extends ColumnLog {
  /** By lane: the sum of its waits. */
  readonly waitedNs: Float64Array;
  /** The same by the kind of call, for those that returned. */
  readonly waitedIn = new Map<Semantics, { ns: number }>();

  constructor(store: PageStore, laneCount: number) {
    super(store, Object.keys(WaitField).length);
    this.waitedNs = new Float64Array(laneCount);
  }
}

export interface Wait {
  kind: WaitKind;
  call: CallId;
  /** The call whose start ended the wait. Its row is -1 where the trace has none. */
  cause: CallId;
  /** On the aligned axis. A run of failed polls is one wait, of the call that ends it. */
  fromNs: number;
  toNs: number;
  passedNs: number;
  pollGapNs: number;
}

export function waitAt(rows: LogRows, row: number): Wait {
  const toNs = rows.get(WaitField.toNs, row);
  return {
    kind: rows.get(WaitField.kind, row) as WaitKind,
    call: { lane: rows.get(WaitField.lane, row), row: rows.get(WaitField.row, row) },
    cause: { lane: rows.get(WaitField.causeLane, row), row: rows.get(WaitField.causeRow, row) },
    fromNs: toNs - rows.get(WaitField.lengthNs, row),
    toNs,
    passedNs: rows.get(WaitField.passedNs, row),
    pollGapNs: rows.get(WaitField.pollGapNs, row),
  };
}

/** The waits that touch a range of the aligned axis, on one lane or on all. */
export function* waitsIn(log: WaitLog, { fromNs = -Infinity, toNs = Infinity } = {}, lane = -1): Generator<Wait> {
  for (const page of log.pages) {
    const { min, max } = page;
    if (max[WaitField.toNs] < fromNs || min[WaitField.toNs] - max[WaitField.lengthNs] > toNs) continue;
    const rows = log.read(page);
    for (let row = 0; row < page.count; row++) {
      if (lane >= 0 && rows.get(WaitField.lane, row) !== lane) continue;
      const endNs = rows.get(WaitField.toNs, row);
      if (endNs >= fromNs && endNs - rows.get(WaitField.lengthNs, row) <= toNs) yield waitAt(rows, row);
    }
  }
}
