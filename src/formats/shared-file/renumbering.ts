/** A call; or with `series`, a point. */
export interface EventPlace {
  lane: number;
  row: number;
  series?: number;
}

/** What was kept of one lane, as far as its numbering goes. */
export class KeptLane {
  callCount = 0;
  /** By the old series: its first time, and the old rows from the first kept to the last. */
  private readonly series = new Map<number, { firstNs: number; firstRow: number; lastRow: number }>();
  /** The old row and the new one at which each unbroken run of kept calls starts, and its length. */
  private readonly runs: { row: number; newRow: number; count: number }[] = [];

  constructor(readonly lane: number) {}

  keepCall(row: number): void {
    const run = this.runs.at(-1);
    if (run && run.row + run.count === row) run.count++;
    else this.runs.push({ row, newRow: this.callCount, count: 1 });
    this.callCount++;
  }

  keepPoint(series: number, row: number, timeNs: number): void {
    const kept = this.series.get(series);
    if (kept) kept.lastRow = row;
    else this.series.set(series, { firstNs: timeNs, firstRow: row, lastRow: row });
  }

  /** Reading numbers a lane's series by their first points. */
  placeOf({ row, series }: EventPlace): Omit<EventPlace, 'lane'> | null {
    if (series === undefined) {
      const run = this.runs.find((it) => row >= it.row && row < it.row + it.count);
      return run ? { row: run.newRow + row - run.row } : null;
    }
    const kept = this.series.get(series);
    if (!kept || row < kept.firstRow || row > kept.lastRow) return null;
    const inOrder = [...this.series.values()].sort((a, b) => a.firstNs - b.firstNs);
    return { row: row - kept.firstRow, series: inOrder.indexOf(kept) };
  }
}

/** Tells the id that an event will have when the file is read. */
export class Renumbering {
  private readonly lanes = new Map<number, { kept: KeptLane; newLane: number }>();

  /** Reading puts a process's lanes without calls last. */
  addProcess(lanes: KeptLane[]): void {
    for (const kept of lanes.toSorted((a, b) => Number(a.callCount === 0) - Number(b.callCount === 0)))
      this.lanes.set(kept.lane, { kept, newLane: this.lanes.size });
  }

  /** Null for an event that was left out. */
  idOf(id: EventPlace): EventPlace | null {
    const entry = this.lanes.get(id.lane);
    const place = entry?.kept.placeOf(id);
    return entry && place ? { lane: entry.newLane, ...place } : null;
  }
}
