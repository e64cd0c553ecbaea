import type { LaneWriter } from '../../model/lane-writer.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import type { ProcessFacts } from '../../model/records.ts';
import type { BlindSpots } from './blind-spots.ts';
import { Slot } from './tree.ts';

/** Beyond so many, the search for an unnamed thread would be slow, and the trace is more likely damaged. */
const MAX_UNNAMED_THREADS = 512;

interface Thread {
  lane: LaneWriter;
  lastNs: number;
}

/**
 * Finds the thread of each event of one process. Caliper names threads only with its pthread or ompt service, but an
 * event's `time.duration.ns` always reaches back to the previous event of its own thread, or to 0.
 */
export class Threads {
  private readonly all: Thread[] = [];
  private readonly byId = new Map<number, Thread>();
  private current: Thread | undefined;

  constructor(
    readonly process: ProcessFacts,
    private readonly builder: PartBuilder,
    readonly blindSpots: BlindSpots,
  ) {}

  laneOf(slots: number[]): LaneWriter {
    this.current = this.find(slots);
    this.current.lastNs = slots[Slot.timeNs];
    return this.current.lane;
  }

  private find(slots: number[]): Thread {
    const { current } = this;
    if (slots[Slot.pthread] >= 0) return this.withId(slots[Slot.pthread]);
    const previousNs = slots[Slot.timeNs] - slots[Slot.gapNs];
    if (current?.lastNs === previousNs) return current;
    const canAdd = this.all.length < MAX_UNNAMED_THREADS;
    if (previousNs >= 0 && canAdd) {
      const found = this.all.find((thread) => thread.lastNs === previousNs);
      if (found || previousNs === 0) return found ?? this.add();
    }
    if (slots[Slot.ompThread] >= 0) return this.withId(slots[Slot.ompThread], slots[Slot.ompThread] === 0);
    if (!current) return this.add();
    // Old versions give no gap. They write one thread after another, so time steps back at each new one.
    return Number.isNaN(previousNs) && slots[Slot.timeNs] < current.lastNs && canAdd ? this.add() : current;
  }

  private withId(id: number, isMain = this.byId.size === 0): Thread {
    let thread = this.byId.get(id);
    if (!thread) {
      thread = (isMain && this.all[0]) || this.add();
      this.byId.set(id, thread);
    }
    return thread;
  }

  private add(): Thread {
    const thread = { lane: this.builder.lane(this.process, this.all.length), lastNs: 0 };
    this.all.push(thread);
    return thread;
  }
}
