import type { Arg } from '../../model/args.ts';
import { CallKind } from '../../model/call-kind.ts';
import { isFileOp, type OpKind } from '../../model/ops.ts';
import type { Call, Op, Point } from '../writing/events.ts';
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
  private lastNs = 0;

  /** `place` is the lane's among those of its process, and `texts` are the lane's strings. */
  constructor(
    private readonly place: number,
    private readonly texts: string[],
    private readonly disguise: Disguise,
  ) {}

  get isFull(): boolean {
    return this.strings.length + this.fields.length + this.times.length > LINE_BYTES;
  }

  call({ name, kind, startNs, durationNs, neverReturned, count, args }: Call, ops: Op[]): void {
    this.named(Tag.call, name, kind);
    this.time(startNs);
    this.times.number(neverReturned ? Infinity : durationNs);
    if (!neverReturned) this.lastNs += durationNs;
    if (count > 1) this.numbers(Tag.repeat, count);
    this.args(args);
    for (const op of ops) this.op(Tag.op, op);
  }

  point({ kind, name, timeNs, value, args }: Point): void {
    this.numbers(Tag[kind], this.idOf(kind === 'step' ? '' : this.disguise.words(name)));
    this.time(timeNs);
    this.times.number(value);
    this.args(args);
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
    // A file may well be called `write`, and the call must keep its name.
    const isLibraryCall = kind >= CallKind.fileIo && /^\w+$/.test(name);
    this.numbers(tag, this.idOf(isLibraryCall ? name : this.disguise.words(name)));
    this.fields.number(STORED_CALL_KINDS.indexOf(kind));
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
    this.numbers(messageTag, isFileOp(kind) ? this.idOf(this.disguise.path(this.texts[comm] ?? '')) : comm);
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
