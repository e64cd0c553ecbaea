import { objectList } from '../../base/object-list.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import { OpKind } from '../../model/ops.ts';
import { RowType } from '../../model/rows.ts';
import type { StringId } from '../../model/strings.ts';
import { CARRIAGE_RETURN, isLineEnd, LINE_FEED } from '../files/lines.ts';
import { writeDigitTables } from '../wasm/digit-code.ts';
import { Program, type Running } from '../wasm/program.ts';
import { Slot } from '../wasm/text-table-code.ts';
import { Window } from '../wasm/window.ts';
import type { EventRecipe } from './events.ts';
import type { Fields } from './fields.ts';
import type { Header } from './header.ts';
import { defineLineReader } from './line-code.ts';
import * as Memory from './memory-map.ts';
import { Global, Recipe } from './memory-map.ts';
import { LaneStage, type Views } from './stages.ts';

/** The stages of all threads should stay in the processor's cache. */
const STAGED_ROWS = 1 << 13;
const [LEAST_STAGE_ROWS, MOST_STAGE_ROWS] = [12, 512];
/** For recipes, and for the lanes of threads that the header omits. */
const SPARE_HEAP_BYTES = 1 << 21;

/** A damaged header may say anything. */
function threadCountOf({ threadCounts }: Header): number {
  return Math.min(
    Memory.MAX_TASKS,
    threadCounts.reduce((sum, count) => sum + Math.max(1, count), 0),
  );
}

let program: Program | undefined;

/**
 * The quick way, for one piece of a file: WebAssembly writes the states, messages and plain events of lanes that it
 * knows, and stops at any other line. What the careful way then finds out, it is taught.
 */
export class UsualLines {
  // Not a small integer, so that the engine stores it as a double from the start.
  lastNs = -0;
  /** In the chunk: the end of the window's last whole line. */
  limit = 0;
  private readonly views: Views;
  private readonly numbers: Float64Array;
  private readonly window: Window;
  private readonly main: Running['main'];
  private readonly stages = new Map<LaneWriter, LaneStage>();
  private readonly paused = objectList<LaneStage>();
  private heapEnd = Memory.HEAP;

  private constructor(
    { memory, main }: Running,
    header: Header,
    private readonly stageRows: number,
  ) {
    this.main = main;
    this.views = { bytes: new Uint8Array(memory), ints: new Int32Array(memory), doubles: new Float64Array(memory) };
    this.numbers = new Float64Array(memory, Memory.NUMBERS, Memory.MAX_NUMBERS);
    this.window = new Window(memory, Memory.WINDOW);
    writeDigitTables(memory);
    this.views.doubles[Global.nsPerTick >> 3] = header.nsPerTick;
    this.views.doubles[Global.plainUpToNs >> 3] = header.originNs === 0n ? Number.MAX_SAFE_INTEGER : -Infinity;
    this.views.ints[Global.textsEnd >> 2] = Memory.TEXTS;
  }

  /** Null where WebAssembly cannot run. */
  static start(header: Header): UsualLines | null {
    if (!program) {
      program = new Program();
      defineLineReader(program);
    }
    const threadCount = threadCountOf(header);
    const stageRows = Math.max(LEAST_STAGE_ROWS, Math.min(MOST_STAGE_ROWS, (STAGED_ROWS / threadCount) | 0));
    // A larger memory would set the garbage collector off more often, even where it is never touched.
    const running = program.start(Memory.HEAP + 2 * threadCount * LaneStage.bytesFor(stageRows) + SPARE_HEAP_BYTES);
    return running && new UsualLines(running, header, stageRows);
  }

  /** One of the i32s of `Global`. */
  valueAt(address: number): number {
    return this.views.ints[address >> 2];
  }

  /** Makes the whole lines from `from` on visible, up to `limit`. That is `from` itself, before a very long line. */
  moveTo(bytes: Uint8Array, from: number, end: number, base: number): void {
    const { window } = this;
    window.moveTo(bytes, from, end);
    let limit = window.end;
    // The code must see both halves of a CRLF.
    if (bytes[limit - 1] === CARRIAGE_RETURN && bytes[limit] === LINE_FEED) limit--;
    while (limit > from && !isLineEnd(bytes[limit - 1])) limit--;
    this.limit = limit;
    this.views.doubles[Global.fileShift >> 3] = base + window.shift;
  }

  /** Gives the start of the first line that it leaves, or `limit`. */
  write(from: number): number {
    const { shift } = this.window;
    for (let stage = this.paused.pop(); stage !== undefined; stage = this.paused.pop()) stage.resume();
    return this.main(from - shift, this.limit - shift) + shift;
  }

  /** Of the line that it left. Gives the line's end. */
  readFields(fields: Fields): number {
    const count = this.valueAt(Global.numberCount);
    if (count === 0) return fields.parse();
    fields.set(this.numbers, count);
    return this.valueAt(Global.lineEnd) + this.window.shift;
  }

  /** Must come before anything else is written to the lane. */
  pause(lane: LaneWriter): void {
    const stage = this.stages.get(lane);
    if (stage === undefined) return;
    this.lastNs = Math.max(this.lastNs, stage.flush());
    if (!this.paused.includes(stage)) this.paused.push(stage);
  }

  flush(): void {
    for (const stage of this.stages.values()) {
      this.lastNs = Math.max(this.lastNs, stage.flush());
      stage.resume();
    }
  }

  /** `firstOfRank` is the rank whose first thread's events it holds, or -1. */
  learnLane(lane: LaneWriter, holdsStates: boolean, firstOfRank: number): void {
    const address = this.allocate(LaneStage.bytesFor(this.stageRows));
    if (address === 0) return;
    this.stages.set(
      lane,
      new LaneStage(this.views, address, this.stageRows, lane, holdsStates ? lane.plainCalls() : null),
    );
    if (firstOfRank >= 0 && firstOfRank < Memory.MAX_TASKS)
      this.views.ints[(Memory.FIRST_STAGES >> 2) + firstOfRank] = address;
  }

  learnState(state: number, name: StringId): void {
    if (state >= 0 && state < Memory.QUICK_STATES) this.views.ints[(Memory.STATE_NAMES >> 2) + state] = name;
  }

  /** Says whose lane the line that it left was written to. */
  learnHead(lane: LaneWriter): void {
    const slot = this.valueAt(Global.headSlot);
    if (slot !== 0) this.views.ints[(slot + Slot.meaning) >> 2] = this.stages.get(lane)?.address ?? 0;
  }

  get wantsRecipe(): boolean {
    return this.valueAt(Global.tailSlot) !== 0;
  }

  /** Says what the pairs of the line that it left do. */
  learnRecipe({ key, name, isMpi, args, op }: EventRecipe): void {
    const address = args.length > Memory.MAX_RECIPE_ARG_BYTES ? 0 : this.allocate(Recipe.args + args.length);
    if (address === 0) return;
    const { bytes, ints, doubles } = this.views;
    const set = (field: number, value: number): void => {
      ints[(address + field) >> 2] = value;
    };
    set(Recipe.key, key);
    set(Recipe.name, name);
    set(Recipe.isMpi, Number(isMpi));
    set(Recipe.argBytes, args.length);
    bytes.set(args, address + Recipe.args);
    ints[(this.valueAt(Global.tailSlot) + Slot.meaning) >> 2] = address;
    if (op === null) return;
    set(Recipe.opType, RowType.attachedOp | (op.kind << 8));
    set(Recipe.isCollective, Number(op.kind === OpKind.collective));
    set(Recipe.peer, op.peer);
    set(Recipe.comm, op.comm);
    set(Recipe.hasRequest, Number(op.hasRequest));
    doubles[(address + Recipe.bytes) >> 3] = op.bytes;
  }

  /** 0 when there is no room. */
  private allocate(bytes: number): number {
    const address = this.heapEnd;
    if (address + bytes + 8 > this.views.bytes.length) return 0;
    this.heapEnd += 8 * Math.ceil(bytes / 8);
    return address;
  }
}
