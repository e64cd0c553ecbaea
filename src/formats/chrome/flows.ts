import type { LaneWriter } from '../../model/lane-writer.ts';
import { OpKind } from '../../model/ops.ts';
import { categoryOf } from './categories.ts';
import { ABSENT } from './layout.ts';
import { labelOfPid } from './pid-groups.ts';
import type { EventRecord } from './record.ts';
import type { Thread } from './threads.ts';

const [START, STEP] = [...'st'].map((letter) => letter.charCodeAt(0));
const TRUE = 't'.charCodeAt(0);

/** Turns flow events into the two ends of arrows. Pieces of a file agree on an arrow's number by hashing its id. */
export class Flows {
  /** How many steps each flow has made. Each step ends one arrow and starts the next. */
  private readonly steps = new Map<number, number>();
  /** The hash of all but the id, by thread and category. */
  private readonly seeds = new Map<Thread, Map<number, [high: number, low: number]>>();
  private high = 0;
  private low = 0;

  /** With `areAllLocal`, no flow leaves its process, whatever its category. */
  constructor(
    private readonly record: EventRecord,
    private readonly path: string,
    private readonly areAllLocal: boolean,
  ) {}

  event(phase: number, thread: Thread, lane: LaneWriter, timeNs: number): void {
    const { own } = this.record.layout;
    const flow = this.numberOf(thread, own.cat, own.id === ABSENT ? own.id2 : own.id);
    if (phase === START) {
      lane.opAt(timeNs, OpKind.flowOut, 0, 0, 0, 0, flow);
      return;
    }
    const step = (this.steps.size > 0 && this.steps.get(flow)) || 0;
    // An end lands on the next slice, unless its `bp` asks for the enclosing one.
    if (phase !== STEP && own.bp === ABSENT) lane.opStarting(timeNs, OpKind.flowIn, flow + step);
    else lane.opAt(timeNs, OpKind.flowIn, 0, 0, 0, 0, flow + step);
    if (phase === STEP) {
      lane.opAt(timeNs, OpKind.flowOut, 0, 0, 0, 0, flow + step + 1);
      this.steps.set(flow, step + 1);
    } else if (step > 0) this.steps.delete(flow);
  }

  /** The newer form, in which the slice that was just written names its flow. */
  bind(thread: Thread, lane: LaneWriter): void {
    const { own } = this.record.layout;
    const flow = this.numberOf(thread, ABSENT, own.bind_id);
    if (this.isSet(own.flow_in)) lane.op(OpKind.flowIn, 0, 0, 0, 0, flow);
    if (this.isSet(own.flow_out)) lane.op(OpKind.flowOut, 0, 0, 0, 0, flow);
  }

  private isSet(field: number): boolean {
    return field !== ABSENT && this.record.bytes[this.record.from[field]] === TRUE;
  }

  /** 52 bits, and never 0. */
  private numberOf(thread: Thread, category: number, id: number): number {
    const categoryId = this.record.textIdOf(category);
    const seed = this.seeds.get(thread)?.get(categoryId) ?? this.newSeed(thread, categoryId);
    this.high = seed[0];
    this.low = seed[1];
    const { bytes, from, to } = this.record;
    if (id !== ABSENT) for (let at = from[id]; at < to[id]; at++) this.mix(bytes[at]);
    return (this.high >>> 12) * 2 ** 32 + (this.low >>> 0) + 1;
  }

  private newSeed(thread: Thread, categoryId: number): [number, number] {
    const category = this.record.strings.texts[categoryId];
    const isLocal = this.areAllLocal || categoryOf(category).hasLocalFlows;
    const text = `${isLocal ? `${this.path}\n${labelOfPid(thread.pid)}` : ''}\n${category}\n`;
    this.high = 0;
    this.low = 0x811c9dc5;
    for (let at = 0; at < text.length; at++) this.mix(text.charCodeAt(at));
    const seed: [number, number] = [this.high, this.low];
    this.seeds.set(thread, (this.seeds.get(thread) ?? new Map()).set(categoryId, seed));
    return seed;
  }

  private mix(code: number): void {
    this.low = Math.imul(this.low ^ code, 0x01000193);
    this.high = (Math.imul((this.high << 5) ^ (this.high >>> 27) ^ code, 0x9e3779b1) + this.low) | 0;
  }
}
