import { InputError } from '../../base/errors.ts';
import { groupBy } from '../../base/maps.ts';
import { readerOf } from '../../formats/registry.ts';
import { assembleTrace } from '../../model/assemble.ts';
import type { Damage } from '../../model/findings.ts';
import { firstReadingOf } from '../../model/first-reading.ts';
import type { Part } from '../../model/part-builder.ts';
import { type LaneRecord, NO_FACTS, type ProcessRecord } from '../../model/records.ts';
import { type JoinedLane, joinParts, mergeFacts } from '../../model/seal/join-parts.ts';
import { checkCount, checkSpan } from '../../model/size-checks.ts';
import { nameFrames } from '../../model/stacks/symbols.ts';
import type { PageId, PageStore } from '../../model/store.ts';
import type { Trace } from '../../model/trace.ts';
import type { Batch, BatchResult } from './batch.ts';
import type { Prepared } from './prepare.ts';
import { damageFindings, rankFindings, strayEndDamage } from './reading-findings.ts';

function renumberPages(lanes: LaneRecord[], firstPage: PageId): void {
  for (const { blocks, series, samples } of lanes) {
    for (const block of blocks) for (const meta of [block, ...block.summaries]) meta.page += firstPage;
    for (const points of series) for (const meta of points.blocks) meta.page += firstPage;
    for (const meta of samples) meta.page += firstPage;
  }
}

interface Entry extends Omit<BatchResult, 'pages'> {
  batch: Batch;
}

/** Gathers the results of batches, in whatever order they come, into one trace. */
export class Collector {
  private readonly entries: Entry[] = [];
  private readonly processKeys = new Set<string>();
  private readonly laneKeys = new Set<string>();
  private readonly owners = new Map<JoinedLane, { process: ProcessRecord; place: number }>();

  constructor(
    private readonly prepared: Prepared,
    readonly store: PageStore,
  ) {}

  /** The result's pages are in the store by now, from `firstPage` on. */
  add(batch: Batch, { notes, damage, processes, piece }: Omit<BatchResult, 'pages'>, firstPage: PageId): void {
    for (const { lanes } of processes) renumberPages(lanes, firstPage);
    for (const { facts, lanes } of piece?.processes ?? []) this.count(facts.key, lanes);
    for (const { key, lanes } of processes) this.count(key, lanes);
    this.entries.push({ batch, notes, damage, processes, piece });
  }

  /** Joins the pieces of each split file, once all have come, and gives their lanes to be sealed. */
  joinPieces(): JoinedLane[] {
    const pieces = this.entries.filter(({ piece }) => piece).sort((a, b) => a.batch.firstTask - b.batch.firstTask);
    for (const entries of groupBy(pieces, ({ batch }) => batch.tasks[0].group ?? '').values()) {
      for (const { facts, lanes } of joinParts(entries.map(({ piece }) => piece as Part))) {
        const process: ProcessRecord = { ...facts, lanes: [] };
        entries[0].processes.push(process);
        for (const [place, lane] of [...lanes.values()].entries()) this.owners.set(lane, { process, place });
      }
      for (const entry of entries) entry.piece = null;
    }
    return [...this.owners.keys()];
  }

  /** What became of these joined lanes, in their order. Their pages are in the store by now. */
  addSealed(joined: JoinedLane[], sealed: LaneRecord[], firstPage: PageId): void {
    renumberPages(sealed, firstPage);
    joined.forEach((lane, i) => {
      const owner = this.owners.get(lane);
      // The thread had a copy of the tables, which a file's lanes share.
      if (owner) owner.process.lanes[owner.place] = { ...sealed[i], strings: lane.strings, stacks: lane.stacks };
      this.owners.delete(lane);
    });
  }

  /** The ranks that are known so far. */
  snapshot(): Trace {
    const { candidate, plan } = this.prepared;
    const header = { format: candidate.format, title: this.prepared.title, facts: NO_FACTS, store: this.store };
    return assembleTrace(
      { ...header, worldSize: plan.worldSize ?? null, communicators: new Map(), findings: [] },
      this.processes(),
    );
  }

  /** The lanes of split files must have been sealed. */
  finish(): Trace {
    const { candidate, plan, title, isWanted } = this.prepared;
    const read = this.processes();
    const notes = this.entries.flatMap((entry) => entry.notes);
    const conclusion = readerOf(candidate.format).conclude(read, notes, plan.shared, candidate);
    const records = (conclusion.processes ?? read).filter(({ rank }) => rank !== undefined && isWanted(rank));
    const damage: Damage[] = [...this.prepared.damage, ...this.entries.flatMap((entry) => entry.damage)];
    const hasEvents = read.some(({ lanes, ending }) => lanes.length > 0 || ending === 'running');
    if (records.length === 0 || !hasEvents) {
      const cause = damage[0] ? ` (${damage[0].file}: ${damage[0].cause})` : '';
      throw new InputError(`${candidate.path}: the trace is empty: it holds no events${cause}`);
    }
    records.forEach(checkSpan);
    nameFrames(records, this.prepared.symbols);
    const statedSize = records.reduce((size, { worldSize }) => Math.max(size, worldSize ?? 0), 0);
    const worldSize = conclusion.worldSize ?? plan.worldSize ?? (statedSize || null);
    const { facts, communicators = new Map() } = conclusion;
    const header = { format: candidate.format, title, facts, worldSize, communicators, store: this.store };
    if (conclusion.original) return assembleTrace({ ...header, ...conclusion.original }, records);
    const trace = assembleTrace({ ...header, findings: [] }, records);
    const { former } = conclusion;
    if (former)
      trace.firstReading = firstReadingOf(trace, {
        ...former,
        lanes: former.lanes.filter(({ rank }) => isWanted(rank)),
      });
    const stated = conclusion.findings ?? [];
    const isCollapsed = stated.some(({ kind }) => kind === 'ranks-collapsed');
    trace.findings = [
      ...damageFindings([...damage, ...strayEndDamage(records)], trace.processes),
      ...rankFindings(trace.processes, worldSize, isWanted).filter(
        ({ kind }) => !isCollapsed || kind !== 'duplicate-rank',
      ),
      ...stated,
    ];
    return trace;
  }

  /** The threads so far. Pieces of one file hold the same ones. */
  get laneCount(): number {
    return this.laneKeys.size;
  }

  private count(process: string, lanes: { key: string }[]): void {
    this.processKeys.add(process);
    for (const { key } of lanes) this.laneKeys.add(`${process}\n${key}`);
    checkCount(this.laneKeys.size, 'threads', this.prepared.title);
    checkCount(this.processKeys.size, 'ranks', this.prepared.title);
  }

  private processes(): ProcessRecord[] {
    this.entries.sort((a, b) => a.batch.firstTask - b.batch.firstTask);
    const byKey = new Map<string, ProcessRecord>();
    for (const { lanes, ...facts } of this.entries.flatMap((entry) => entry.processes)) {
      const known = byKey.get(facts.key);
      if (known) {
        mergeFacts(known, facts);
        known.lanes = known.lanes.concat(lanes);
      } else {
        byKey.set(facts.key, { ...facts, lanes });
      }
    }
    return [...byKey.values()];
  }
}
