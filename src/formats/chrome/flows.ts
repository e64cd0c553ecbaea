import type { LaneWriter } from '../../model/lane-writer.ts';
import { OpKind } from '../../model/ops.ts';
import { ABSENT } from './layout.ts';
import type { EventRecord } from './record.ts';

const [START, STEP] = [...'st'].map((letter) => letter.charCodeAt(0));
const TRUE = 't'.charCodeAt(0);

/** Turns flow events into the two ends of arrows. Pieces of a file agree on an arrow's number by hashing its id. */
export class Flows {
  /** How many steps each flow has made. Each step ends one arrow and starts the next. */
  private readonly steps = new Map<number, number>();
  private high = 0;
  private low = 0;

  /** Flows with different scopes never meet. */
  constructor(
    private readonly record: EventRecord,
    private readonly scope: number,
  ) {}

  event(phase: number, lane: LaneWriter, timeNs: number): void {
    const { own } = this.record.layout;
    const flow = this.numberOf(own.cat, own.id === ABSENT ? own.id2 : own.id);
    const step = this.steps.get(flow) ?? 0;
    if (phase !== START) lane.opAt(timeNs, OpKind.flowIn, 0, 0, 0, 0, flow + step);
    if (phase === START) lane.opAt(timeNs, OpKind.flowOut, 0, 0, 0, 0, flow);
    if (phase === STEP) {
      lane.opAt(timeNs, OpKind.flowOut, 0, 0, 0, 0, flow + step + 1);
      this.steps.set(flow, step + 1);
    } else if (step > 0) this.steps.delete(flow);
  }

  /** The newer form, in which the slice that was just written names its flow. */
  bind(lane: LaneWriter): void {
    const { own } = this.record.layout;
    const flow = this.numberOf(ABSENT, own.bind_id);
    if (this.isSet(own.flow_in)) lane.op(OpKind.flowIn, 0, 0, 0, 0, flow);
    if (this.isSet(own.flow_out)) lane.op(OpKind.flowOut, 0, 0, 0, 0, flow);
  }

  private isSet(field: number): boolean {
    return field !== ABSENT && this.record.bytes[this.record.from[field]] === TRUE;
  }

  /** 52 bits, and never 0. */
  private numberOf(category: number, id: number): number {
    this.high = this.scope;
    this.low = 0x811c9dc5;
    // A category may be part of the record's template, and then has no place in the bytes.
    const text = this.record.textOr(category);
    for (let at = 0; at <= text.length; at++) this.mix(text.charCodeAt(at) || 0);
    const { bytes, from, to } = this.record;
    if (id !== ABSENT) for (let at = from[id]; at < to[id]; at++) this.mix(bytes[at]);
    return (this.high >>> 12) * 2 ** 32 + (this.low >>> 0) + 1;
  }

  private mix(code: number): void {
    this.low = Math.imul(this.low ^ code, 0x01000193);
    this.high = Math.imul((this.high << 5) ^ (this.high >>> 27) ^ code, 0x9e3779b1) + this.low;
  }
}
