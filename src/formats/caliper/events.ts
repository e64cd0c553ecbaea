import { LIMITS } from '../../base/limits.ts';
import { mpiVerbOf } from '../../model/call-kind.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import { NO_PEER, NULL_PEER, OpKind, sendModeOf, UNKNOWN_COMM } from '../../model/ops.ts';
import type { PartBuilder, Place } from '../../model/part-builder.ts';
import type { StringId } from '../../model/strings.ts';
import { type BlindSpot, BlindSpots, type Effect, effectOf } from './blind-spots.ts';
import { Threads } from './threads.ts';
import { type Attribute, Slot, type Tree } from './tree.ts';

/** What an event's `ref`, `attr` and `data` fields stand for. */
export interface EventContext {
  /** By `Slot`; NaN for what the event lacks. */
  slots: number[];
  /** Of the values in `data`. */
  attributes: Attribute[];
  trigger: Attribute | undefined;
}

/** Types 5 and 6 mark MPI_Init and MPI_Finalize. */
const LAST_COLLECTIVE_TYPE = 4;

/** Turns the slots of each record into calls, markers and ops. */
export class EventWriter {
  messages = 0;
  collectives = 0;
  readonly blindSpots = new Set<BlindSpot>();
  /** Records that say nothing of a time: those of a profile. */
  untimed = 0;
  /** The first rank of the file, which also takes the records from before MPI_Init. */
  private first: Threads | undefined;
  private readonly byRank = new Map<number, Threads>();
  private current: Threads | undefined;
  private readonly sendCalls = new Map<StringId, { mode: number; isNonBlocking: boolean }>();
  private readonly effects: Effect[] = [];
  private readonly setSubjects = new Set<StringId>();
  private readonly valueKey: StringId;
  /** Of the record in hand. */
  private slots: number[] = [];

  constructor(
    private readonly path: string,
    private readonly tree: Tree,
    private readonly builder: PartBuilder,
    private readonly place: () => Place,
  ) {
    this.valueKey = builder.strings.idOf('value');
  }

  get hasEvents(): boolean {
    return this.first !== undefined;
  }

  write({ slots, trigger }: EventContext): void {
    this.slots = slots;
    const timeNs = slots[Slot.timeNs];
    if (slots[Slot.deviceActivity] >= 0) {
      this.builder.damage('capture-note', 'GPU activities, on a clock of their own, are not shown', this.place());
    } else if (Number.isNaN(timeNs)) this.untimed++;
    else if (slots[Slot.rank] >= LIMITS.ranks)
      this.builder.damage('skipped-records', 'its rank is too large', this.place());
    else if (timeNs < 0 || timeNs > Number.MAX_SAFE_INTEGER || (timeNs === 0 && slots[Slot.gapNs] > 0))
      this.offAxis(trigger);
    else if (trigger !== undefined) this.trigger(this.threads().laneOf(slots), trigger, timeNs);
    else if (this.first) this.ops(this.threads().laneOf(slots), timeNs);
  }

  writeGlobals(slots: number[]): void {
    if (!this.first) return;
    const [seconds, nanoseconds] = [slots[Slot.startSeconds], slots[Slot.startNanoseconds] || 0];
    const rank = slots[Slot.rank];
    if (rank >= 0 && rank < LIMITS.ranks) this.first.process.rank ??= Math.floor(rank);
    for (const { process } of new Set([this.first, ...this.byRank.values()])) {
      if (slots[Slot.worldSize] <= LIMITS.ranks) process.worldSize ??= Math.floor(slots[Slot.worldSize]);
      // In a file that was merged from several ranks, the one start time cannot be right for all of them.
      if (this.byRank.size <= 1 && seconds < 2 ** 33 && Math.abs(nanoseconds) < 1e9 && seconds >= 0) {
        process.clockBaseNs = BigInt(Math.floor(seconds)) * 1_000_000_000n + BigInt(Math.floor(nanoseconds));
      }
    }
  }

  private trigger(lane: LaneWriter, { action, subject, isText }: Attribute, timeNs: number): void {
    const value = this.slots[Slot.triggerValue];
    if (action === 'begin') {
      // The value of a loop's iteration is a number, which would make a poor name.
      lane.enter(isText ? value | 0 : subject, timeNs, subject);
      if (!isText) lane.args.number(this.valueKey, value);
      else if (this.effectOf(value | 0) !== null) this.threads().blindSpots.enter(this.effectOf(value | 0));
    } else if (action === 'set') {
      this.setSubjects.add(subject);
      lane.marker(subject, timeNs, isText ? NaN : value);
      if (isText) lane.args.string(this.valueKey, value);
    } else if (this.setSubjects.size === 0 || !this.setSubjects.has(subject) || lane.isOpen(subject)) {
      lane.leave(timeNs, subject);
    }
  }

  private offAxis(trigger: Attribute | undefined): void {
    this.builder.damage('suspect-times', 'its time is zero or out of range, and was kept off the axis', this.place());
    if (trigger?.action !== 'begin') return;
    const name = trigger.isText ? this.slots[Slot.triggerValue] : trigger.subject;
    this.builder.lane(this.threads().process, 0).offAxis(name);
  }

  private ops(lane: LaneWriter, timeNs: number): void {
    const { slots } = this;
    const listed = slots[Slot.comm] >= 0 ? slots[Slot.comm] : UNKNOWN_COMM;
    const comm = this.threads().blindSpots.trusted(listed, slots[Slot.commNumber]);
    const bytes = Math.max(0, slots[Slot.bytes] || 0);
    const destination = slots[Slot.destination];
    const source = slots[Slot.source];
    const tag = slots[Slot.tag];
    if (!Number.isNaN(destination)) {
      const { mode, isNonBlocking } = this.sendCallOf(slots[Slot.mpiFunction] || 0);
      this.messages++;
      const request = isNonBlocking ? this.messages : 0;
      // MPI_PROC_NULL is negative, but not the same number in every MPI.
      lane.opAt(timeNs, OpKind.send, destination < 0 ? NULL_PEER : destination, tag, comm, bytes, request, mode);
    } else if (!Number.isNaN(source)) {
      this.messages++;
      if (this.effectOf(slots[Slot.mpiFunction] || 0) === 'status') this.blindSpots.add('status');
      else lane.opAt(timeNs, OpKind.received, source < 0 ? NULL_PEER : source, tag, comm, bytes);
    } else if (slots[Slot.collective] <= LAST_COLLECTIVE_TYPE) {
      this.collectives++;
      lane.opAt(timeNs, OpKind.collective, slots[Slot.root] >= 0 ? slots[Slot.root] : NO_PEER, 0, comm, bytes);
    }
  }

  private effectOf(name: StringId): Effect {
    const { effects } = this;
    while (effects.length <= name) effects.push(effectOf(this.builder.strings.texts[effects.length]));
    return effects[name];
  }

  private sendCallOf(name: StringId): { mode: number; isNonBlocking: boolean } {
    let call = this.sendCalls.get(name);
    if (!call) {
      const verb = mpiVerbOf(this.builder.strings.texts[name]) ?? '';
      call = { mode: sendModeOf(verb), isNonBlocking: /^(i|start)/.test(verb) };
      this.sendCalls.set(name, call);
    }
    return call;
  }

  private threads(): Threads {
    const rank = Math.floor(this.slots[Slot.rank]);
    if (this.current && (this.current.process.rank === rank || !(rank >= 0))) return this.current;
    this.first ??= this.newThreads(this.path);
    this.current = rank >= 0 ? this.threadsOfRank(this.first, rank) : this.first;
    return this.current;
  }

  private threadsOfRank(first: Threads, rank: number): Threads {
    let threads = this.byRank.get(rank);
    if (!threads) {
      threads = this.byRank.size === 0 ? first : this.newThreads(`${this.path}#${rank}`);
      threads.process.rank = rank;
      if (this.slots[Slot.worldSize] <= LIMITS.ranks)
        threads.process.worldSize = Math.floor(this.slots[Slot.worldSize]);
      this.byRank.set(rank, threads);
    }
    return threads;
  }

  private newThreads(key: string): Threads {
    const process = Object.assign(this.builder.process(key), {
      file: this.path,
      communicators: this.tree.communicators,
    });
    return new Threads(process, this.builder, new BlindSpots(this.blindSpots));
  }
}
