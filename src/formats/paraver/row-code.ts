// WebAssembly that writes rows into a lane's stage, as `LaneWriter` and `PlainCalls` would write them into the lane.
import { OpKind, WORLD_COMM } from '../../model/ops.ts';
import { BYTES_PER_PLAIN_ROW, MAX_PLAIN_DURATION_NS, PLAIN_DURATION, PLAIN_NAME } from '../../model/plain-calls.ts';
import * as Row from '../../model/rows.ts';
import {
  type Block,
  type Code,
  choose,
  either,
  f64,
  i32,
  i64,
  jumpIf,
  type Local,
  repeatWhile,
  Type,
  when,
} from '../wasm/code.ts';
import type { NewLocal } from '../wasm/program.ts';
import { FIRST_STAGES, Global, MAX_TASKS, NUMBERS, Recipe, Stage } from './memory-map.ts';

/** The fields of a message. Its sender and its receiver are each a CPU, an application, a task and a thread. */
const Message = { sender: 1, sendTime: 5, receiver: 7, receiveTime: 12, bytes: 13, tag: 14 } as const;

const numberAt = (field: number): Code => f64.load(NUMBERS + 8 * field);
const count = (address: number, more: Code): Code => i32.store(address, 0, i32.add(i32.load(address), more));

/** Each piece of code either writes all of a line, or jumps to `decline` before it has written anything. */
export class RowCode {
  readonly stage: Local;
  readonly timeNs: Local;
  readonly endNs: Local;
  private readonly otherStage: Local;
  private readonly row: Local;
  private readonly place: Local;

  constructor(
    private readonly lineAt: Local,
    newLocal: NewLocal,
  ) {
    [this.stage, this.otherStage, this.row, this.place] = [newLocal(), newLocal(), newLocal(), newLocal()];
    [this.timeNs, this.endNs] = [newLocal(Type.f64), newLocal(Type.f64)];
  }

  /** Later times need exact arithmetic. */
  setTime(target: Local, ticks: Code, decline: Block): Code {
    return [
      target.set(f64.mul(ticks, f64.load(Global.nsPerTick))),
      jumpIf(f64.gt(target, f64.load(Global.plainUpToNs)), decline),
    ];
  }

  state(name: Local, decline: Block): Code {
    const { stage, row, timeNs, endNs } = this;
    const durationNs = f64.sub(endNs, timeNs);
    return [
      this.needRoom(stage, decline),
      jumpIf(i32.or(f64.gt(f64.load(stage, Stage.lastNs), timeNs), f64.gt(timeNs, endNs)), decline),
      jumpIf(f64.gt(durationNs, f64.of(MAX_PLAIN_DURATION_NS)), decline),
      row.set(i32.load(stage, Stage.rowAt)),
      f64.store(row, 0, timeNs),
      i32.store(row, 4 * PLAIN_DURATION, i32.ofF64(durationNs)),
      i32.store(row, 4 * PLAIN_NAME, name),
      i32.store(stage, Stage.rowAt, i32.add(row, BYTES_PER_PLAIN_ROW)),
      f64.store(stage, Stage.lastNs, endNs),
    ];
  }

  event(recipe: Local, decline: Block): Code {
    return either(i32.load(recipe, Recipe.name), this.enter(recipe, decline), this.leave(recipe, decline));
  }

  /** From the numbers of a whole record. */
  message(decline: Block): Code {
    const { stage, otherStage, timeNs, endNs } = this;
    const taskOf = (side: number): Code => i32.sub(i32.ofF64(numberAt(side + 2)), 1);
    const findStage = (target: Local, side: number): Code => [
      jumpIf(i32.or(f64.ne(numberAt(side + 1), f64.of(1)), f64.ne(numberAt(side + 3), f64.of(1))), decline),
      jumpIf(i32.gt(taskOf(side), MAX_TASKS - 1), decline),
      target.set(i32.load(i32.shl(taskOf(side), 2), FIRST_STAGES)),
      jumpIf(i32.isZero(target), decline),
      this.needRoom(target, decline),
    ];
    const writeEnd = (target: Local, atNs: Local, type: number, kind: OpKind, peerSide: number): Code => [
      this.timedRow(target, atNs),
      this.fillOp(
        type | (kind << 8),
        [taskOf(peerSide), i32.ofF64(numberAt(Message.tag)), WORLD_COMM],
        [numberAt(Message.bytes), this.lineId()],
      ),
    ];
    return [
      findStage(stage, Message.sender),
      findStage(otherStage, Message.receiver),
      this.setTime(timeNs, numberAt(Message.sendTime), decline),
      this.setTime(endNs, numberAt(Message.receiveTime), decline),
      jumpIf(f64.ge(numberAt(Message.tag), f64.of(2 ** 31)), decline),
      writeEnd(stage, timeNs, Row.RowType.opAt, OpKind.pairedSend, Message.receiver),
      writeEnd(otherStage, endNs, Row.RowType.opEnding, OpKind.pairedReceive, Message.sender),
      count(Global.messages, 1),
    ];
  }

  private enter(recipe: Local, decline: Block): Code {
    const { stage, row, place } = this;
    const part = (field: number): Code => i32.load(recipe, field);
    const argAt = i32.load(stage, Stage.argAt);
    const argIndex = i32.add(argAt, i32.load(stage, Stage.argShift));
    return [
      this.needRoom(stage, decline),
      jumpIf(
        i32.or(i32.load(stage, Stage.openAt), i32.eq(part(Recipe.key), i32.load(stage, Stage.barredKey))),
        decline,
      ),
      jumpIf(i32.gt(argAt, i32.load(stage, Stage.lastArgAt)), decline),
      this.timedRow(stage, this.timeNs),
      i32.store(stage, Stage.openAt, row),
      i32.store(stage, Stage.openKey, part(Recipe.key)),
      f64.store(row, 8 * Row.END, f64.of(Infinity)),
      i64.store(row, 8 * Row.REPEATS, 0n),
      i32.store(row, 4 * Row.TYPE, Row.RowType.call),
      i32.store(row, 4 * Row.NAME, part(Recipe.name)),
      i32.store(row, 4 * Row.ARGS_FROM, argIndex),
      place.set(0),
      repeatWhile(
        i32.lt(place, part(Recipe.argBytes)),
        i64.store(i32.add(argAt, place), 0, i64.load(i32.add(recipe, place), Recipe.args)),
        place.add(8),
      ),
      i32.store(stage, Stage.argAt, i32.add(argAt, part(Recipe.argBytes))),
      i32.store(row, 4 * Row.ARGS_TO, argIndex),
      count(Global.mpiCalls, part(Recipe.isMpi)),
      when(
        part(Recipe.opType),
        this.nextRow(stage),
        this.fillOp(
          part(Recipe.opType),
          [part(Recipe.peer), 0, part(Recipe.comm)],
          [f64.load(recipe, Recipe.bytes), choose(part(Recipe.hasRequest), this.lineId(), f64.of(0))],
        ),
        count(Global.collectives, part(Recipe.isCollective)),
      ),
    ];
  }

  private leave(recipe: Local, decline: Block): Code {
    const { stage, row, timeNs } = this;
    return [
      row.set(i32.load(stage, Stage.openAt)),
      jumpIf(i32.or(i32.isZero(row), i32.ne(i32.load(recipe, Recipe.key), i32.load(stage, Stage.openKey))), decline),
      jumpIf(f64.gt(f64.load(row, 8 * Row.TIME), timeNs), decline),
      f64.store(row, 8 * Row.END, timeNs),
      i32.store(stage, Stage.openAt, 0),
      this.reach(stage, timeNs),
    ];
  }

  private needRoom(stage: Local, decline: Block): Code {
    return jumpIf(i32.gt(i32.load(stage, Stage.rowAt), i32.load(stage, Stage.lastRowAt)), decline);
  }

  private nextRow(stage: Local): Code {
    const { row } = this;
    return [row.set(i32.load(stage, Stage.rowAt)), i32.store(stage, Stage.rowAt, i32.add(row, Row.BYTES_PER_ROW))];
  }

  private timedRow(stage: Local, atNs: Local): Code {
    return [
      this.nextRow(stage),
      f64.store(this.row, 8 * Row.TIME, atNs),
      when(f64.gt(f64.load(stage, Stage.firstNs), atNs), f64.store(stage, Stage.firstNs, atNs)),
      this.reach(stage, atNs),
    ];
  }

  private reach(stage: Local, atNs: Local): Code {
    return when(f64.gt(atNs, f64.load(stage, Stage.lastNs)), f64.store(stage, Stage.lastNs, atNs));
  }

  private fillOp(type: Code, [peer, tag, comm]: Code[], [bytes, request]: Code[]): Code {
    const { row } = this;
    return [
      i32.store(row, 4 * Row.TYPE, type),
      i32.store(row, 4 * Row.PEER, peer),
      i32.store(row, 4 * Row.TAG, tag),
      i32.store(row, 4 * Row.COMM, comm),
      f64.store(row, 8 * Row.BYTES, bytes),
      f64.store(row, 8 * Row.REQUEST, request),
    ];
  }

  /** One more than where the line starts in the file. */
  private lineId(): Code {
    return f64.add(f64.load(Global.fileShift), f64.ofI32(i32.add(this.lineAt, 1)));
  }
}
