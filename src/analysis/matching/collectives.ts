import { perObject } from '../../base/maps.ts';
import { firstWhere } from '../../base/search.ts';
import { Flow } from '../../model/call-semantics.ts';
import type { CallId } from '../../model/findings.ts';
import type { PageStore } from '../../model/store.ts';
import { ColumnLog } from '../base/column-log.ts';
import type { Group, Groups, Member } from '../base/groups.ts';
import { type Call, type CollectiveCall, Instance } from './requests.ts';

/** The collectives of one communicator, in order. */
export class Sequence {
  /** The instances that still lack calls, which are those from `closedCount` on. */
  readonly open: (Instance | null)[] = [];
  /** The ordinal of `open[0]`. Closed instances leave a null there, until they are many. */
  firstOrdinal = 0;
  closedCount = 0;
  /** The members whose trace has ended. */
  endedCount = 0;
  /** The first instance whose calls differ. Later ones cannot be paired. */
  mismatch: Instance | null = null;
  /** The first instance that some member never entered. */
  incomplete: Instance | null = null;
  /** Its order may differ between members without any fault, since it stands for several communicators. */
  isOrderFree = false;
}

const [INSTANCE, LANE, ROW, START_NS, FIELD_COUNT] = [0, 1, 2, 3, 4];

/** Pairs the k-th collective call of each member of a communicator. */
export class Collectives {
  /** By group. */
  readonly sequences: (Sequence | undefined)[] = [];
  /** `MPI_Finalize` is collective over the world, but takes no place in its order. */
  readonly finalize: Instance;
  /** By member: how many calls it has made. */
  private readonly counts: Float64Array;
  private readonly log: ColumnLog;

  constructor(
    store: PageStore,
    private readonly groups: Groups,
    private readonly closed: (instance: Instance) => void,
  ) {
    this.counts = new Float64Array(groups.memberCount);
    this.log = new ColumnLog(store, FIELD_COUNT);
    this.finalize = new Instance(groups.world, -1, 0);
  }

  get hasInstances(): boolean {
    return this.counts.some((count) => count > 0);
  }

  /** The instance of the member's next call. With `mayReorder`, that call does not block, or has other threads beside it. */
  nextInstance(member: Member, mayReorder: boolean): Instance {
    const sequence = this.sequenceOf(member.group);
    if (mayReorder && !member.group.isExact) sequence.isOrderFree = true;
    const ordinal = this.counts[member.index]++;
    const at = ordinal - sequence.firstOrdinal;
    if (at === sequence.open.length) sequence.open.push(new Instance(member.group, ordinal, sequence.endedCount));
    return sequence.open[at] as Instance;
  }

  join(call: CollectiveCall): void {
    const { instance, posting, rootRank } = call;
    instance.calls[call.member.place] = call;
    instance.arrivedCount++;
    if (call.isRoot) instance.root = call;
    if (instance.last === null || posting.startNs > instance.last.startNs) instance.last = posting;
    if (instance === this.finalize) {
      if (instance.isClosed) this.close(instance);
      return;
    }
    const sequence = this.sequenceOf(instance.group);
    const model = instance.model ?? call;
    const differs =
      model.posting.semantics !== posting.semantics ||
      (rootRank >= 0 && model.rootRank >= 0 && rootRank !== model.rootRank);
    if (differs && instance.ordinal < (sequence.mismatch?.ordinal ?? Infinity)) sequence.mismatch = instance;
    instance.isMismatched = this.isPastMismatch(instance);
    instance.model = model.rootRank < 0 && rootRank >= 0 && !differs ? call : model;
    if (instance.isClosed) this.closeInstances(sequence);
  }

  /** Says that the process makes no more calls. */
  endProcess(process: number): void {
    for (const member of this.groups.membershipsOf(process)) {
      if (member.group.members.length < 2) continue;
      const sequence = this.sequenceOf(member.group);
      const { open, firstOrdinal } = sequence;
      sequence.endedCount++;
      for (let at = this.counts[member.index] - firstOrdinal; at < open.length; at++)
        (open[at] as Instance).absentCount++;
      this.closeInstances(sequence);
    }
  }

  finish(): void {
    const { finalize } = this;
    const wasClosed = finalize.isClosed;
    finalize.absentCount = finalize.calls.length - finalize.arrivedCount;
    if (!wasClosed) this.close(finalize);
    this.log.close();
  }

  isPastMismatch({ group, ordinal }: Instance): boolean {
    return ordinal >= (this.sequences[group.index]?.mismatch?.ordinal ?? Infinity);
  }

  /** The other members' calls of the collectives that a call entered. `startNs` is its start on the aligned axis. */
  fellowsOf({ lane, row }: CallId, startNs: number): CallId[] {
    const instances = this.rowsWhere(START_NS, startNs, 1).filter((own) => own.lane === lane && own.row === row);
    return instances
      .flatMap(({ instance }) => this.rowsWhere(INSTANCE, instance, 0))
      .filter((other) => other.lane !== lane)
      .map((other) => ({ lane: other.lane, row: other.row }));
  }

  /** The calls of each instance that was matched. */
  *instances(): Generator<CallId[]> {
    let [instance, calls]: [number, CallId[]] = [0, []];
    for (const page of this.log.pages) {
      const rows = this.log.read(page);
      for (let at = 0; at < page.count; at++) {
        if (rows.get(INSTANCE, at) !== instance) {
          yield calls;
          [instance, calls] = [rows.get(INSTANCE, at), []];
        }
        calls.push({ lane: rows.get(LANE, at), row: rows.get(ROW, at) });
      }
    }
    yield calls;
  }

  private rowsWhere(field: number, value: number, slack: number): (CallId & { instance: number })[] {
    const found = [];
    for (const page of this.log.pages) {
      if (page.min[field] > value + slack || page.max[field] < value - slack) continue;
      const rows = this.log.read(page);
      for (let at = 0; at < page.count; at++) {
        if (Math.abs(rows.get(field, at) - value) > slack) continue;
        found.push({ instance: rows.get(INSTANCE, at), lane: rows.get(LANE, at), row: rows.get(ROW, at) });
      }
    }
    return found;
  }

  private sequenceOf({ index }: Group): Sequence {
    this.sequences[index] ??= new Sequence();
    return this.sequences[index];
  }

  private closeInstances(sequence: Sequence): void {
    const { open } = sequence;
    let at = sequence.closedCount - sequence.firstOrdinal;
    for (let instance = open[at]; instance?.isClosed; instance = open[++at]) {
      open[at] = null;
      sequence.closedCount++;
      if (instance.absentCount > 0) sequence.incomplete ??= instance;
      instance.isMismatched = this.isPastMismatch(instance);
      if (!instance.isMismatched || instance === sequence.mismatch) this.close(instance);
      else this.closed(instance);
    }
    if (2 * at < open.length + 32) return;
    open.splice(0, at);
    sequence.firstOrdinal += at;
  }

  private close(instance: Instance): void {
    const { log } = this;
    const id = log.count;
    for (const call of instance.calls) {
      if (call === undefined) continue;
      const at = log.append();
      log.values[at + INSTANCE] = id;
      log.values[at + LANE] = call.posting.lane.index;
      log.values[at + ROW] = call.posting.row;
      log.values[at + START_NS] = Math.round(call.posting.startNs);
    }
    this.closed(instance);
  }
}

/** The world ranks that a call exchanges data with; `members` stands for all, and null for a set that the trace does not give. */
export function neededRanks(call: CollectiveCall): ArrayLike<number> | 'members' | null {
  const { flow, rootRank, member, posting } = call;
  const { ranks } = member.group;
  if (rootRank >= 0 && !call.isRoot) return [rootRank];
  if (flow === Flow.neighbours) return member.sources ?? null;
  if (flow === Flow.lowerRanks && ranks) return ranks.subarray(0, ranks.indexOf(posting.rank));
  return 'members';
}

/** Of a closed instance: the last call to start no later than `timeNs`. */
export function lastToStart(instance: Instance, timeNs: number): Call | null {
  if (instance.last === null || instance.last.startNs <= timeNs) return instance.last;
  instance.byStart ??= instance.calls.flatMap((call) => call?.posting ?? []).sort((a, b) => a.startNs - b.startNs);
  return instance.byStart[firstWhere(instance.byStart, ({ startNs }) => startNs > timeNs) - 1] ?? null;
}

const placesOf = perObject((group: Group) => new Map(group.members.map(({ process, place }) => [process.rank, place])));

export function callOfRank({ group, calls }: Instance, rank: number): Call | undefined {
  return calls[placesOf(group).get(rank) ?? -1]?.posting;
}

/** Of a closed scan: the last to start of the calls that come before this rank in the communicator. */
export function lastBelow(instance: Instance, rank: number): Call | null {
  if (instance.lastBelow === null) {
    instance.lastBelow = new Map();
    let last: Call | null = null;
    for (const other of instance.group.ranks ?? []) {
      instance.lastBelow.set(other, last);
      const call = callOfRank(instance, other);
      if (call && (last === null || call.startNs > last.startNs)) last = call;
    }
  }
  return instance.lastBelow.get(rank) ?? null;
}
