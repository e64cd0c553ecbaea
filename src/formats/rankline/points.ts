import { addTo } from '../../base/maps.ts';
import type { ArgWriter } from '../../model/args.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import type { StringId } from '../../model/strings.ts';
import type { Cursor } from './cursor.ts';
import { Tag } from './format.ts';
import type { ProcessState } from './process-state.ts';

/** What a thread records apart from calls: the user's regions, events and steps, and MPI_T events. */
export class Points {
  readonly openRegions: StringId[] = [];
  /** Set while the fields of an MPI_T event are being read. */
  toolEventArgs: ArgWriter | null = null;

  constructor(
    private readonly lane: LaneWriter,
    private readonly process: ProcessState,
    private readonly cursor: Cursor,
  ) {}

  region(tag: number, name: StringId, timeNs: number): void {
    const { lane } = this;
    if (tag === Tag.begin) {
      lane.enter(name, timeNs, name);
      this.openRegions.push(name);
      return;
    }
    if (!lane.isOpen(name)) {
      addTo(this.process.strayEnds, name, 1);
      return;
    }
    const last = this.openRegions.pop() as StringId;
    // Regions may end in another order than they began.
    if (last !== name) this.openRegions[this.openRegions.lastIndexOf(name)] = last;
    lane.leave(timeNs, name);
  }

  endRegions(timeNs: number): void {
    for (const name of this.openRegions.splice(0)) this.lane.leave(timeNs, name);
  }

  event(type: number, timeNs: number): void {
    const { cursor, lane, process } = this;
    const valueAt = cursor.at;
    const value = cursor.unsigned();
    lane.marker(process.markerOf(type), timeNs, value);
    if (!Number.isSafeInteger(value)) {
      lane.args.text(process.strings.idOf('exact value'), String(cursor.exactFrom(valueAt)));
    }
    const meaning = process.valueNames.get(type)?.get(value);
    if (meaning !== undefined) lane.args.string(process.strings.idOf('meaning'), meaning);
  }

  step(step: number, timeNs: number): void {
    this.lane.step(timeNs, step);
  }

  startToolEvent(name: StringId, timeNs: number): void {
    this.lane.marker(name, timeNs);
    this.toolEventArgs = this.lane.args;
  }
}
