import type { Arg } from '../../model/args.ts';
import type { Op } from '../../model/block.ts';
import type { CallKind } from '../../model/call-kind.ts';
import { isFileOp, type OpKind } from '../../model/ops.ts';
import type { LaneRecord } from '../../model/records.ts';
import { NO_STACK, type StackId } from '../../model/stacks/stack-table.ts';
import type { Call, Point } from '../writing/events.ts';
import { ByteWriter, packLine } from './bytes.ts';
import type { Disguise } from './disguise.ts';
import { Line, STORED_CALL_KINDS, STORED_OP_KINDS, Tag } from './format.ts';

const LINE_BYTES = 1 << 19;

/** One line's worth of a lane's events. Times have a stream of their own, since the rest then packs far better. */
export class EventLine {
  private readonly strings = new ByteWriter();
  private readonly fields = new ByteWriter();
  private readonly times = new ByteWriter();
  private readonly stringIds = new Map<string, number>();
  private readonly stackPlaces = new Map<StackId, number>([[NO_STACK, 0]]);
  private lastNs = 0;

  /** `place` is the lane's among those of its process. */
  constructor(
    private readonly place: number,
    private readonly lane: LaneRecord,
    private readonly disguise: Disguise,
  ) {}

  get isFull(): boolean {
    return this.strings.length + this.fields.length + this.times.length > LINE_BYTES;
  }

  call({ name, kind, startNs, durationNs, neverReturned, count, args, stack }: Call, ops: Op[]): void {
    const stackPlace = this.placeOfStack(stack);
    this.named(Tag.call, name, kind);
    this.time(startNs);
    this.times.number(neverReturned ? Infinity : durationNs);
    if (!neverReturned) this.lastNs += durationNs;
    if (stackPlace > 0) this.numbers(Tag.callStack, stackPlace);
    if (count > 1) this.numbers(Tag.repeat, count);
    this.args(args);
    for (const op of ops) this.op(Tag.op, op);
  }

  point({ kind, name, timeNs, value, args }: Point): void {
    this.numbers(Tag[kind], this.idOf(kind === 'step' ? '' : this.disguise.name(name)));
    this.time(timeNs);
    this.times.number(value);
    this.args(args);
  }

  sample(timeNs: number, stack: StackId, weightNs: number): void {
    this.numbers(Tag.sample, this.placeOfStack(stack));
    this.time(timeNs);
    this.times.number(weightNs);
  }

  opWithoutCall(timeNs: number, op: Op): void {
    this.op(Tag.opWithoutCall, op);
    this.time(timeNs);
  }

  offAxis(name: string, kind: CallKind, count: number): void {
    this.named(Tag.offAxis, name, kind);
    this.fields.number(count);
  }

  reach(timeNs: number): void {
    this.fields.number(Tag.reach);
    this.time(timeNs);
  }

  rewind(): void {
    this.fields.number(Tag.rewind);
  }

  packed(): string {
    const content = new ByteWriter();
    content.number(this.place);
    for (const stream of [this.strings, this.fields, this.times]) content.run(stream.bytes);
    return packLine(Line.events, content.bytes);
  }

  private named(tag: number, name: string, kind: CallKind): void {
    this.numbers(tag, this.idOf(this.disguise.name(name)));
    this.fields.number(STORED_CALL_KINDS.indexOf(kind));
  }

  /** Defines the stack, and those of its callers, where this line has not yet. */
  private placeOfStack(stack: StackId): number {
    const { frames, frame, parent } = this.lane.stacks;
    const missing: StackId[] = [];
    for (let at = stack; !this.stackPlaces.has(at); at = parent[at]) missing.push(at);
    for (const at of missing.reverse()) {
      const own = this.disguise.frame(frames[frame[at]]);
      this.numbers(Tag.stack, this.stackPlaces.get(parent[at]) as number);
      for (const text of [own.function, own.file, own.module]) this.fields.number(this.idOf(text));
      for (const number of [own.line, own.address, Number(own.isRuntime)]) this.fields.number(number);
      this.stackPlaces.set(at, this.stackPlaces.size);
    }
    return this.stackPlaces.get(stack) as number;
  }

  private args(args: Arg[]): void {
    for (const arg of args) {
      const { key, value, isJson } = this.disguise.arg(arg);
      const isNumber = typeof value === 'number';
      this.numbers(isNumber ? Tag.number : isJson ? Tag.json : Tag.text, this.idOf(key));
      this.fields.number(isNumber ? value : this.idOf(value));
    }
  }

  private op(tag: number, { kind, mode, peer, tag: messageTag, comm, bytes, request }: Op): void {
    this.numbers(tag, STORED_OP_KINDS.indexOf(kind as OpKind));
    this.numbers(mode, peer);
    this.numbers(
      messageTag,
      isFileOp(kind) ? this.idOf(this.disguise.path(this.lane.strings.texts[comm] ?? '')) : comm,
    );
    this.fields.number(bytes);
    this.times.number(request);
  }

  private numbers(first: number, second: number): void {
    this.fields.number(first);
    this.fields.number(second);
  }

  private time(timeNs: number): void {
    const stepNs = timeNs - this.lastNs;
    this.times.number(stepNs);
    // As the reader will sum it, so that rounding cannot pile up.
    this.lastNs += stepNs;
  }

  private idOf(text: string): number {
    let id = this.stringIds.get(text);
    if (id === undefined) {
      id = this.stringIds.size;
      this.stringIds.set(text, id);
      this.strings.text(text);
    }
    return id;
  }
}
