import type { Damage, FindingKind } from './findings.ts';
import { type LanePiece, LaneWriter } from './lane-writer.ts';
import type { ProcessFacts } from './records.ts';
import { MEMORY_SPOOL, type Spool } from './rows.ts';
import { type PageSink, takeBlockBuilder } from './seal/block-builder.ts';
import { checkCount } from './size-checks.ts';
import { type Stacks, StackTable } from './stacks/stack-table.ts';
import { type Strings, StringTable } from './strings.ts';

/** All that one reading task found, before its lanes are sealed. */
export interface Part {
  strings: Strings;
  stacks: Stacks;
  processes: { facts: ProcessFacts; lanes: LanePiece[] }[];
  damage: Damage[];
}

export interface Place {
  file: string;
  line?: number;
  byte?: number;
}

/** What a reader writes to. Keep the lanes and string ids that it gives: looking them up per event is slow. */
export class PartBuilder {
  readonly strings = new StringTable();
  readonly stacks = new StackTable();
  private readonly processes = new Map<string, { facts: ProcessFacts; lanes: Map<string, LaneWriter> }>();
  private readonly damageByCause = new Map<string, Damage>();
  private laneCount = 0;
  private latest: ProcessFacts | undefined;

  /** With a sink, the part will be sealed by itself, in this thread. */
  constructor(
    private readonly spool: Spool = MEMORY_SPOOL,
    private readonly sink?: PageSink,
  ) {}

  /** The process with this key, for the reader to fill in. It has a row even if it gets no lane. */
  process(key: string): ProcessFacts {
    return this.entryOf(key).facts;
  }

  /** Lanes are labelled `thread KEY` and ordered by a numeric key, unless the reader says otherwise. */
  lane(process: ProcessFacts, thread: string | number): LaneWriter {
    const { lanes } = this.entryOf(process.key);
    const key = String(thread);
    let lane = lanes.get(key);
    if (!lane) {
      checkCount(++this.laneCount, 'threads', process.file ?? process.key);
      lane = new LaneWriter(key, this.spool);
      lanes.set(key, lane);
    }
    return lane;
  }

  /** For one lane of a part: a builder of blocks takes two megabytes. */
  expectTimeOrder(lane: LaneWriter): void {
    const { strings, stacks, sink } = this;
    if (sink)
      lane.expectTimeOrder(
        takeBlockBuilder({ strings, stacks: stacks.stacks, lastNs: -Infinity, offAxis: new Map() }, sink),
      );
  }

  /** Counts `count` records with this fault, and keeps the first place. Give 0 for a fault of the whole file. */
  damage(kind: FindingKind, cause: string, place: Place, count = 1): void {
    const key = `${kind}\n${cause}\n${place.file}`;
    const known = this.damageByCause.get(key);
    if (known) known.count += count;
    else this.damageByCause.set(key, { kind, cause, ...place, count });
  }

  finish(): Part {
    return {
      strings: { texts: this.strings.texts, kinds: this.strings.kinds },
      stacks: this.stacks.stacks,
      processes: [...this.processes.values()].map(({ facts, lanes }) => ({
        facts,
        lanes: [...lanes.values()].map((lane) => lane.finish()),
      })),
      damage: [...this.damageByCause.values()],
    };
  }

  private entryOf(key: string): { facts: ProcessFacts; lanes: Map<string, LaneWriter> } {
    let entry = this.processes.get(key);
    if (!entry) {
      checkCount(this.processes.size + 1, 'ranks', this.latest?.file ?? key);
      entry = { facts: { key, communicators: new Map() }, lanes: new Map() };
      this.processes.set(key, entry);
      this.latest = entry.facts;
    }
    return entry;
  }
}
