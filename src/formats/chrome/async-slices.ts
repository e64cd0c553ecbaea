import { append } from '../../base/maps.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import type { StringId } from '../../model/strings.ts';
import { ABSENT } from './layout.ts';
import type { EventRecord } from './record.ts';

/** Pairs async begins and ends. Another thread or process may end a slice, and its records may come first in the file. */
export class AsyncSlices {
  private readonly openLanes = new Map<string, LaneWriter>();
  private readonly earlyEnds = new Map<string, { lane: LaneWriter; endNs: number }[]>();

  constructor(private readonly record: EventRecord) {}

  begin(lane: LaneWriter, name: StringId, startNs: number): void {
    const key = this.keyOfRecord();
    const ends = this.earlyEnds.get(key);
    while (ends?.length && ends[0].endNs < startNs) this.giveUp(key, ends.splice(0, 1));
    const end = ends?.shift();
    if (ends?.length === 0) this.earlyEnds.delete(key);
    if (end) lane.call(name, startNs, end.endNs);
    else {
      lane.enter(name, startNs, key);
      this.openLanes.set(key, lane);
    }
  }

  end(own: LaneWriter, endNs: number): void {
    const key = this.keyOfRecord();
    const lane = own.isOpen(key) ? own : this.openLanes.get(key);
    if (lane?.isOpen(key)) {
      this.record.leave(lane, endNs, key);
      if (!lane.isOpen(key) && this.openLanes.get(key) === lane) this.openLanes.delete(key);
      return;
    }
    append(this.earlyEnds, key, { lane: own, endNs });
  }

  finish(): void {
    for (const [key, ends] of this.earlyEnds) this.giveUp(key, ends);
  }

  /** Their slices began before the recording, or in an earlier piece of the file. */
  private giveUp(key: string, ends: { lane: LaneWriter; endNs: number }[]): void {
    for (const { lane, endNs } of ends) lane.leave(endNs, key);
  }

  private keyOfRecord(): string {
    const { record } = this;
    const { cat, id, id2, name } = record.layout.own;
    const field = id === ABSENT ? id2 : id;
    return `${record.textOr(cat)}\n${record.textOr(name)}\n${field === ABSENT ? '' : record.textOf(field)}`;
  }
}
