// MPI pairs the k-th send of a channel with its k-th receive, and the k-th collectives of a communicator's members. A
// recorder that drops the middle of a file says how many of each it dropped, so every kept operation still has its
// number, and each party to a channel has lost one range of numbers. An operation whose number any party has lost is
// hidden from the analyses. What is left is a trace of a run that made just the other calls, and pairs by order.
//
// Threads lose different stretches, so within a process's gap the order is unknown. What was kept from there counts as
// lost, unless it never ended: such an operation is taken to be the latest, since a hang verdict needs it.
import { entryOf } from '../../base/maps.ts';
import { ANY_TAG, OpKind } from '../../model/ops.ts';
import type { Process } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';
import { ABSENT, worldRankOf } from '../base/groups.ts';
import { StoreWithHiddenOps } from './hidden-ops.ts';
import { type Operation, operationsOf } from './operations.ts';

/** One process's operations on one channel or communicator. */
class Side {
  before = 0;
  lost = 0;
  after = 0;
  pending = 0;
  visited = 0;

  constructor(readonly channel: Channel) {
    channel.sides.push(this);
  }
}

class Channel {
  readonly sides: Side[] = [];
  readonly sends = new Side(this);
  readonly receives = new Side(this);
  private lostRanges: [from: number, to: number][] | undefined;

  constructor(readonly pair: Pair | null) {}

  isLost(number: number): boolean {
    this.lostRanges ??= merged(
      this.sides.filter(({ lost }) => lost > 0).map(({ before, lost }) => [before, before + lost]),
    );
    return this.lostRanges.some(([from, to]) => number >= from && number < to);
  }
}

/** The channels from one process to another on one communicator. */
class Pair {
  readonly byTag = new Map<number, Channel>();
  /** Some dropped messages were counted without their tags. */
  lacksTags = false;
  inFlight = 0;
  /** Of those in the trace, that have not been visited. */
  sendsLeft = 0;
}

type Address = Pick<Operation, 'kind' | 'comm' | 'peer' | 'tag'>;

function merged(ranges: [number, number][]): [number, number][] {
  const result: [number, number][] = [];
  for (const [from, to] of ranges.sort(([a], [b]) => a - b)) {
    const last = result.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else result.push([from, to]);
  }
  return result;
}

function phaseOf({ gap }: Process, { postedNs, state }: Operation): 'before' | 'lost' | 'after' {
  if (!gap || postedNs >= gap.toNs) return 'after';
  return postedNs < gap.fromNs ? 'before' : state === 'pending' ? 'after' : 'lost';
}

/**
 * Without the tags, numbers count back from the end, which is exact if every message was received. Otherwise only the
 * operations that can explain a hang are kept.
 */
function isKeptWithoutTags(side: Side, operation: Operation, isAfter: boolean, number: number): boolean {
  const { sends, receives } = side.channel;
  const pair = side.channel.pair as Pair;
  if (side === receives && operation.state === 'pending') return true;
  const received = receives.after - receives.pending;
  if (pair.inFlight !== 0) {
    return side === sends && pair.sendsLeft < pair.inFlight && (operation.state === 'pending' || received <= 0);
  }
  const end = side.before + side.lost + (side === sends ? sends.after : received);
  return isAfter && end - number <= Math.min(sends.after, received);
}

class Bridge {
  readonly store: StoreWithHiddenOps;
  hiddenMessages = 0;
  private readonly pairs = new Map<number, Pair>();
  private readonly ofGroups = new Map<number, Channel>();
  private readonly ofMembers = new Map<number, Side>();

  constructor(private readonly context: Context) {
    this.store = new StoreWithHiddenOps(context.trace.store);
  }

  count(process: Process, operations: Operation[]): void {
    for (const dropped of process.gap?.ops ?? []) {
      if (dropped.kind === OpKind.received) this.hiddenMessages += dropped.count;
      const side = this.sideOf(process, dropped);
      if (side) this.add(side, 'lost', dropped.count);
      if (side?.channel.pair && dropped.tag === ANY_TAG) side.channel.pair.lacksTags = true;
    }
    for (const [side, operation] of this.sidesOf(process, operations)) {
      this.add(side, phaseOf(process, operation), 1);
      if (side === side.channel.sends) (side.channel.pair as Pair).sendsLeft++;
      if (operation.state !== 'pending' || side !== side.channel.receives) continue;
      side.pending++;
      (side.channel.pair as Pair).inFlight++;
    }
  }

  hide(process: Process, operations: Operation[]): void {
    for (const [side, operation] of this.sidesOf(process, operations)) {
      const { channel } = side;
      const phase = phaseOf(process, operation);
      const number = phase === 'lost' ? side.before : side.visited++ + (phase === 'after' ? side.lost : 0);
      if (channel.pair && side === channel.sends) channel.pair.sendsLeft--;
      const isKept = channel.pair?.lacksTags
        ? isKeptWithoutTags(side, operation, phase === 'after', number)
        : !channel.isLost(number);
      if (isKept) continue;
      for (const address of [operation, ...operation.mentions]) this.store.hide(address);
      if (side === channel.receives && operation.state === 'done') this.hiddenMessages++;
    }
  }

  private add(side: Side, phase: 'before' | 'lost' | 'after', count: number): void {
    const { pair, sends } = side.channel;
    side[phase] += count;
    if (pair) pair.inFlight += side === sends ? count : -count;
  }

  private *sidesOf(process: Process, operations: Operation[]): Generator<[Side, Operation]> {
    for (const operation of operations) {
      const isUnresolved = operation.kind === OpKind.received && operation.tag === ANY_TAG;
      const side = operation.state === 'cancelled' || isUnresolved ? undefined : this.sideOf(process, operation);
      if (side) yield [side, operation];
    }
  }

  private sideOf(process: Process, { kind, comm, peer, tag }: Address): Side | undefined {
    const { groups, trace } = this.context;
    const member = groups.memberOf(process.index, comm);
    if (!member) return undefined;
    if (kind === OpKind.collective) {
      const make = (): Side => new Side(entryOf(this.ofGroups, member.group.index, () => new Channel(null)));
      return entryOf(this.ofMembers, member.index, make);
    }
    const other = groups.processOf(worldRankOf(member, peer));
    if (other === ABSENT) return undefined;
    const [sender, receiver] = kind === OpKind.send ? [process.index, other] : [other, process.index];
    const { length } = trace.processes;
    const pair = entryOf(this.pairs, (member.group.index * length + sender) * length + receiver, () => new Pair());
    const channel = entryOf(pair.byTag, tag, () => new Channel(pair));
    return kind === OpKind.send ? channel.sends : channel.receives;
  }
}

export interface Bridged {
  context: Context;
  /** Messages that were received, but of which an end was dropped. */
  hiddenMessages: number;
}

/** The trace as the analyses that pair operations must see it. */
export async function bridgeGaps(context: Context): Promise<Bridged> {
  const findings = context.trace.findings.filter(({ isCounted }) => !isCounted);
  const trace = { ...context.trace, findings };
  if (!trace.processes.some(({ gap }) => gap)) return { context: { ...context, trace }, hiddenMessages: 0 };
  const bridge = new Bridge(context);
  for (const process of trace.processes) bridge.count(process, await operationsOf(context, process));
  for (const process of trace.processes) bridge.hide(process, await operationsOf(context, process));
  return { context: { ...context, trace: { ...trace, store: bridge.store } }, hiddenMessages: bridge.hiddenMessages };
}
