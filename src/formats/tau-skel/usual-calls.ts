import { ArgType, headOf, varintLength } from '../../model/args.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import * as Row from '../../model/rows.ts';
import { MAX_EDGES } from '../json/compiled-templates.ts';
import { SMALL, WHOLES } from '../json/matcher-code.ts';
import type { RecordScanner } from '../json/record-scanner.ts';
import { ValueType } from '../json/templates.ts';
import type { CallDetails, CallForm } from './calls.ts';
import { ABSENT, type Layout } from './layout.ts';
import type { ThrottleWatch } from './throttling.ts';
import * as Code from './usual-call-code.ts';
import { Int, Real, Recipe } from './usual-call-code.ts';

/** A shape whose strings keep changing would otherwise be learnt from every record. */
const MISSES_BEFORE_RELEARNING = 16;

export interface Thread {
  id: number;
  lane: LaneWriter;
  throttling: ThrottleWatch;
}

const realAt = (index: number): number => Code.STATE + 8 * index;
const wholeAt = (field: number, otherwise: number): number =>
  field === ABSENT ? realAt(otherwise) : WHOLES + 8 * field;
const smallAt = (field: number): number => (field === ABSENT ? Code.STATE + 4 * Int.zero : SMALL + 4 * field);

/**
 * The quick way, for a call in whole microseconds that follows the one before, in its thread and step, and repeats the
 * strings of an earlier record of its shape. Files take turns with it; each has an `owner` number for its recipes.
 */
export class UsualCalls {
  private readonly bytes: Uint8Array;
  private readonly ints: Int32Array;
  private readonly reals: Float64Array;
  private readonly stateInts: Int32Array;
  private readonly misses = new Uint8Array(MAX_EDGES);

  constructor(readonly memory: ArrayBuffer) {
    this.bytes = new Uint8Array(memory);
    this.ints = new Int32Array(memory);
    this.reals = new Float64Array(memory, Code.STATE);
    this.stateInts = new Int32Array(memory, Code.STATE);
    this.reals[Real.one] = 1;
  }

  /** Without a thread, no record is taken. */
  startRun(owner: number, thread: Thread | undefined, originUs: number, step: number): void {
    const { reals, stateInts } = this;
    const roomyRows = Math.min(Code.MAX_ROWS, thread?.lane.roomyRowsLeft ?? 0);
    stateInts[Int.owner] = owner;
    stateInts[Int.rowAt] = Code.ROWS;
    stateInts[Int.lastRowAt] = Code.ROWS + (roomyRows - 2) * Row.BYTES_PER_ROW;
    stateInts[Int.argAt] = Code.ARGS;
    stateInts[Int.usedAt] = Code.USED;
    if (!thread) return;
    stateInts[Int.argShift] = thread.lane.args.length - Code.ARGS;
    reals[Real.originUs] = originUs;
    reals[Real.step] = step;
    reals[Real.thread] = thread.id;
    reals[Real.freeNs] = thread.throttling.freeNs;
  }

  /** Hands the calls that were taken to their thread. */
  endRun({ lane, throttling }: Thread): void {
    const { stateInts, ints, reals } = this;
    const end = stateInts[Int.rowAt];
    if (end === Code.ROWS) return;
    const usedEnd = stateInts[Int.usedAt] >> 2;
    for (let used = Code.USED >> 2; used < usedEnd; used++) throttling.forget(ints[(ints[used] >> 2) + Recipe.name]);
    for (let used = Code.USED >> 2; used < usedEnd; used++) {
      const recipe = ints[used] >> 2;
      const row = (ints[recipe + Recipe.lastRowAt] - Code.STATE) >> 3;
      throttling.noteIfLater(ints[recipe + Recipe.name], reals[row + Row.TIME], reals[row + Row.END]);
      ints[recipe + Recipe.lastRowAt] = 0;
    }
    lane.appendRows(
      ints.subarray(Code.ROWS >> 2, end >> 2),
      reals[((Code.ROWS - Code.STATE) >> 3) + Row.TIME],
      reals[Real.freeNs],
    );
    lane.args.copy(this.bytes, Code.ARGS, stateInts[Int.argAt]);
  }

  /** From the record that was just written the careful way. */
  learn(owner: number, slot: number, scanner: RecordScanner<Layout>, details: CallDetails, form: CallForm): void {
    const { ints } = this;
    const address = Code.RECIPES + slot * Code.RECIPE_BYTES;
    const at = address >> 2;
    if (ints[at + Recipe.owner] === owner && ++this.misses[slot] < MISSES_BEFORE_RELEARNING) return;
    this.misses[slot] = 0;
    const { layout } = scanner;
    const isLearnt = this.learnTexts(address, scanner, form) && this.learnArgs(address, details, form);
    ints[at + Recipe.owner] = isLearnt ? owner : 0;
    ints[at + Recipe.name] = form.type.name;
    ints[at + Recipe.startAt] = WHOLES + 8 * layout.start;
    ints[at + Recipe.durationAt] = smallAt(layout.duration);
    ints[at + Recipe.stepAt] = wholeAt(layout.step, Real.step);
    ints[at + Recipe.threadAt] = wholeAt(layout.thread, Real.zero);
    const { op } = form;
    ints[at + Recipe.opType] = op ? Row.RowType.attachedOp | (op.kind << 8) : 0;
    if (!op) return;
    ints[at + Recipe.rootAt] = smallAt(op.root);
    ints[at + Recipe.rootIfNone] = op.root === ABSENT ? op.peerIfNone : 0;
    ints[at + Recipe.comm] = details.commOf(op);
    ints[at + Recipe.countAt] = smallAt(op.count);
    ints[at + Recipe.itemBytesAt] = wholeAt(op.itemBytes, Real.one);
  }

  private learnTexts(recipe: number, { bytes, from, to }: RecordScanner<Layout>, form: CallForm): boolean {
    let address = recipe + Code.TEXTS;
    for (const field of form.freeTexts) {
      const length = to[field] - from[field];
      if (address + 8 + length > recipe + Code.RECIPE_BYTES) return false;
      this.ints[address >> 2] = 4 * field;
      this.ints[(address >> 2) + 1] = length;
      this.bytes.set(bytes.subarray(from[field], to[field]), address + 8);
      address += 8 + 8 * Math.ceil(length / 8);
    }
    this.ints[(recipe >> 2) + Recipe.textsEnd] = address;
    return true;
  }

  private learnArgs(recipe: number, details: CallDetails, { args, argForm }: CallForm): boolean {
    if (2 * args.length + 2 > Code.MAX_STEPS) return false;
    const { ints } = this;
    let address = recipe + Code.STEPS;
    const addStep = (sourceAt: number, constant = 0): void => {
      ints[address >> 2] = sourceAt;
      ints[(address >> 2) + 1] = constant;
      address += 8;
    };
    const addConstant = (value: number): void => addStep(address + 4, value);
    if (argForm) {
      addConstant(argForm.head);
      addConstant(0);
      for (const field of argForm.indices) addStep(smallAt(field));
    }
    for (const { field, key, type, isAddress, value } of argForm ? [] : args) {
      const isCopied = isAddress && value < 0;
      if (type === ValueType.number) {
        addConstant(headOf(key, ArgType.whole));
        addStep(smallAt(field));
      } else {
        addConstant(headOf(key, isCopied ? ArgType.inlineText : ArgType.stringId));
        addConstant(isCopied ? Code.COPIES_TEXT - 4 * field : details.stringOf(field));
      }
    }
    ints[(recipe >> 2) + Recipe.stepsEnd] = address;
    ints[(recipe >> 2) + Recipe.lengthPlace] = argForm ? varintLength(argForm.head) : 0;
    return true;
  }
}
