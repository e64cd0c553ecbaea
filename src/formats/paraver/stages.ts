import type { LaneWriter } from '../../model/lane-writer.ts';
import { BYTES_PER_PLAIN_ROW, type PlainCalls } from '../../model/plain-calls.ts';
import * as Row from '../../model/rows.ts';
import { COLLECTIVE_TYPE } from './events.ts';
import { MAX_RECIPE_ARG_BYTES, Stage } from './memory-map.ts';

const ARG_BYTES_PER_ROW = 8;
/** An event with its op, or a message to oneself. */
const MOST_ROWS_PER_LINE = 2;

export interface Views {
  bytes: Uint8Array;
  ints: Int32Array;
  doubles: Float64Array;
}

/** The rows that WebAssembly has written for one lane. Between `flush` and `resume`, the lane itself may be written to. */
export class LaneStage {
  private readonly rowsAt: number;
  private readonly argsAt: number;

  /** `states` is set for a lane of states. */
  constructor(
    private readonly views: Views,
    readonly address: number,
    private readonly capacity: number,
    private readonly lane: LaneWriter,
    private readonly states: PlainCalls | null,
  ) {
    this.rowsAt = address + Stage.rows;
    this.argsAt = this.rowsAt + capacity * Row.BYTES_PER_ROW;
    this.set(Stage.lastArgAt, this.argsAt + capacity * ARG_BYTES_PER_ROW);
    this.resume();
  }

  static bytesFor(capacity: number): number {
    return Stage.rows + capacity * (Row.BYTES_PER_ROW + ARG_BYTES_PER_ROW) + MAX_RECIPE_ARG_BYTES;
  }

  /** Gives the latest time of the rows. */
  flush(): number {
    const { lane, states, rowsAt } = this;
    const { bytes, ints, doubles } = this.views;
    const rowsEnd = this.get(Stage.rowAt);
    if (rowsEnd === rowsAt) return 0;
    const rows = ints.subarray(rowsAt >> 2, rowsEnd >> 2);
    const lastNs = doubles[(this.address + Stage.lastNs) >> 3];
    this.set(Stage.rowAt, rowsAt);
    if (states !== null) {
      states.append(rows, lastNs);
      return lastNs;
    }
    const firstRow = lane.appendRows(rows, doubles[(this.address + Stage.firstNs) >> 3], lastNs);
    lane.args.copy(bytes, this.argsAt, this.get(Stage.argAt));
    const openAt = this.get(Stage.openAt);
    if (openAt !== 0) lane.keepOpen(firstRow + (((openAt - rowsAt) / Row.BYTES_PER_ROW) | 0), this.get(Stage.openKey));
    return lastNs;
  }

  resume(): void {
    const { lane, states, rowsAt, capacity } = this;
    const { doubles } = this.views;
    this.set(Stage.rowAt, rowsAt);
    doubles[(this.address + Stage.lastNs) >> 3] = states === null ? 0 : states.freeNs;
    if (states !== null) {
      const room = Math.min(states.rowsLeft * BYTES_PER_PLAIN_ROW, capacity * Row.BYTES_PER_ROW);
      this.set(Stage.lastRowAt, rowsAt + room - BYTES_PER_PLAIN_ROW);
      return;
    }
    const room = Math.max(0, Math.min(capacity, lane.roomyRowsLeft));
    doubles[(this.address + Stage.firstNs) >> 3] = Infinity;
    this.set(Stage.lastRowAt, rowsAt + (room - MOST_ROWS_PER_LINE) * Row.BYTES_PER_ROW);
    this.set(Stage.argAt, this.argsAt);
    this.set(Stage.argShift, lane.args.length - this.argsAt);
    this.set(Stage.openAt, 0);
    this.set(Stage.barredKey, lane.isOpen(COLLECTIVE_TYPE) ? COLLECTIVE_TYPE : -1);
  }

  private get(field: number): number {
    return this.views.ints[(this.address + field) >> 2];
  }

  private set(field: number, value: number): void {
    this.views.ints[(this.address + field) >> 2] = value;
  }
}
