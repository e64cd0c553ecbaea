import type { LaneWriter } from '../../model/lane-writer.ts';
import { isFileOp } from '../../model/ops.ts';
import { NO_STACK, type StackId, type StackTable } from '../../model/stacks/stack-table.ts';
import type { StringId, StringTable } from '../../model/strings.ts';
import { ByteReader } from './bytes.ts';
import { STORED_CALL_KINDS, STORED_OP_KINDS, Tag } from './format.ts';

const encoder = new TextEncoder();

export function itemOf<Item>(items: Item[], place: number): Item {
  const item = items[place];
  if (item === undefined) throw new RangeError('a record refers to nothing');
  return item;
}

/** Plays one line of events into its lane. Throws on a record that makes no sense. */
export class EventLineReader {
  private readonly lane: LaneWriter;
  private readonly texts: string[] = [];
  private readonly fields: ByteReader;
  private readonly times: ByteReader;
  /** By the line's own strings: their ids in the table, and which have been a call's name or an argument's value. */
  private readonly ids: StringId[] = [];
  private readonly nameIds: StringId[] = [];
  private readonly wasValue: boolean[] = [];
  private readonly stackIds: StackId[] = [NO_STACK];
  private lastNs = 0;

  constructor(
    content: Uint8Array,
    lanes: LaneWriter[],
    private readonly strings: StringTable,
    private readonly stacks: StackTable,
  ) {
    const whole = new ByteReader(content);
    this.lane = itemOf(lanes, whole.number());
    for (const texts = new ByteReader(whole.run()); !texts.isDone; ) this.texts.push(texts.text());
    this.fields = new ByteReader(whole.run());
    this.times = new ByteReader(whole.run());
  }

  read(): void {
    const { lane, fields } = this;
    while (!fields.isDone) {
      const tag = fields.number();
      if (tag === Tag.call) this.call();
      else if (tag === Tag.op || tag === Tag.opWithoutCall) this.op(tag);
      else if (tag === Tag.number) lane.args.number(this.idOf(fields.number()), fields.number());
      else if (tag === Tag.text || tag === Tag.json) this.textArg(tag);
      else if (tag === Tag.marker || tag === Tag.counter || tag === Tag.step) this.point(tag);
      else if (tag === Tag.callStack) lane.stack(this.stack());
      else if (tag === Tag.stack) this.defineStack();
      else if (tag === Tag.sample) lane.sample(this.time(), this.stack(), this.times.number());
      else if (tag === Tag.repeat) lane.repeat(fields.number());
      else if (tag === Tag.offAxis) lane.offAxis(this.name(), fields.number());
      else if (tag === Tag.reach) lane.reach(this.time());
      else if (tag === Tag.rewind) lane.startRun();
      else throw new RangeError('a record is of no known kind');
    }
  }

  private call(): void {
    const name = this.name();
    const startNs = this.time();
    const endNs = startNs + this.times.number();
    if (Number.isFinite(endNs)) this.lastNs = endNs;
    this.lane.call(name, startNs, Number.isFinite(endNs) ? endNs : Infinity);
  }

  private point(tag: number): void {
    const name = this.idOf(this.fields.number());
    if (tag === Tag.step) this.lane.step(this.time(), this.times.number());
    else this.lane[tag === Tag.marker ? 'marker' : 'counter'](name, this.time(), this.times.number());
  }

  private op(tag: number): void {
    const { fields } = this;
    const kind = itemOf(STORED_OP_KINDS, fields.number());
    const mode = fields.number();
    const peer = fields.number();
    const messageTag = fields.number();
    const comm = isFileOp(kind) ? this.idOf(fields.number()) : fields.number();
    const bytes = fields.number();
    const request = this.times.number();
    if (tag === Tag.op) this.lane.op(kind, peer, messageTag, comm, bytes, request, mode);
    else this.lane.opAt(this.time(), kind, peer, messageTag, comm, bytes, request, mode);
  }

  private stack(): StackId {
    return itemOf(this.stackIds, this.fields.number());
  }

  private defineStack(): void {
    const caller = this.stack();
    const [name, file, module, line, address, isRuntime] = Array.from({ length: 6 }, () => this.fields.number());
    const texts = {
      function: itemOf(this.texts, name),
      file: itemOf(this.texts, file),
      module: itemOf(this.texts, module),
    };
    this.stackIds.push(this.stacks.stackOf([{ ...texts, line, address, isRuntime: isRuntime > 0 }], caller));
  }

  private textArg(tag: number): void {
    const { args } = this.lane;
    const key = this.idOf(this.fields.number());
    const place = this.fields.number();
    // Only a value that repeats is worth a place in the table.
    if (tag === Tag.text && this.wasValue[place]) args.string(key, this.idOf(place));
    else {
      const utf8 = encoder.encode(itemOf(this.texts, place));
      args[tag === Tag.text ? 'utf8' : 'json'](key, utf8, 0, utf8.length);
    }
    this.wasValue[place] = true;
  }

  private time(): number {
    this.lastNs += this.times.number();
    if (!Number.isFinite(this.lastNs)) throw new RangeError('a time is not a number');
    return this.lastNs;
  }

  private name(): StringId {
    const place = this.fields.number();
    const kind = itemOf(STORED_CALL_KINDS, this.fields.number());
    this.nameIds[place] ??= this.strings.nameOf(itemOf(this.texts, place), kind);
    return this.nameIds[place];
  }

  private idOf(place: number): StringId {
    this.ids[place] ??= this.strings.idOf(itemOf(this.texts, place));
    return this.ids[place];
  }
}
