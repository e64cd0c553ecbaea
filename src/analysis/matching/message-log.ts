import { clamp } from '../../base/numbers.ts';
import { type Axis, toAxisNs, toLaneNs } from '../../model/clock.ts';
import type { CallId } from '../../model/findings.ts';
import { blockOf, ENDLESS, type Stretch } from '../../model/scan.ts';
import type { Lane, Trace } from '../../model/trace.ts';
import { ColumnLog, type LogPage, type LogRows } from '../base/column-log.ts';
import type { Call, MessageEnd } from './requests.ts';

/** The fields of a logged message. It takes about 20 bytes. */
export const Field = {
  /** The end of the call that received, in its lane's time. */
  receivedNs: 0,
  /** The start of the call that sent, in its own lane's time, less `receivedNs`. */
  gapNs: 1,
  sendLane: 2,
  sendRow: 3,
  /** The op that completed the receive. */
  block: 4,
  op: 5,
  /** How many rows before the completing call the receive was posted. */
  postedBefore: 6,
  waitNs: 7,
} as const;
const FIELD_COUNT = 8;
/** Over all lanes, this many messages at most wait for their page to fill. */
const MAX_UNSEALED = 1 << 19;

export interface Message {
  send: CallId;
  /** The call that completed the receive, and the row of the one that posted it. A row is -1 outside any call. */
  receive: CallId;
  postRow: number;
  /** Each in its own lane's time. */
  sentNs: number;
  receivedNs: number;
  tag: number;
  bytes: number;
  /** Of the receive; 0 for one that blocks. */
  request: number;
  /** How long the receiver waited for it. A call that takes several messages waits only for the last. */
  waitNs: number;
}

export interface MessagePage extends LogPage {
  log: ColumnLog;
  /** The receiving lane. */
  lane: number;
  /** On each axis, the least and the greatest time from send to receive. */
  flightNs: WeakMap<Axis, [number, number]>;
}

export function sentNsOf(rows: LogRows, row: number): number {
  return rows.get(Field.receivedNs, row) + rows.get(Field.gapNs, row);
}

/** Matched messages or flows, by receiving lane and nearly in the order of their arrival. */
export class MessageLog {
  count = 0;
  /** Filled by `close`. */
  readonly pagesOfLane: MessagePage[][];
  private readonly logs: (ColumnLog | undefined)[];
  private readonly pageRows: number;
  /** For each lane and page, the `flightRange` on the aligned axis, so that the first zoom need not read every page. */
  private readonly flightsNs: [number, number][][];

  constructor(
    private readonly trace: Trace,
    readonly aligned: Axis,
  ) {
    this.pagesOfLane = trace.lanes.map(() => []);
    this.logs = trace.lanes.map(() => undefined);
    this.flightsNs = trace.lanes.map(() => []);
    this.pageRows = clamp(Math.floor(MAX_UNSEALED / trace.lanes.length), 128, 2048);
  }

  /** `arrivedNs` is on the aligned axis. */
  add({ posting: send }: MessageEnd, receive: MessageEnd, completion: Call, arrivedNs: number): void {
    const { maps } = this.aligned;
    const { index } = completion.lane;
    this.logs[index] ??= new ColumnLog(this.trace.store, FIELD_COUNT, this.pageRows);
    const log = this.logs[index];
    if (log.count % this.pageRows === 0) this.flightsNs[index].push([Infinity, -Infinity]);
    const flightNs = this.flightsNs[index][this.flightsNs[index].length - 1];
    // The logged times are rounded.
    flightNs[0] = Math.min(flightNs[0], arrivedNs - send.startNs - 1);
    flightNs[1] = Math.max(flightNs[1], arrivedNs - send.startNs + 1);
    const at = log.append();
    const { values } = log;
    const receivedNs = Math.round(toLaneNs(maps[index], arrivedNs));
    values[at + Field.receivedNs] = receivedNs;
    values[at + Field.gapNs] = Math.round(toLaneNs(maps[send.lane.index], send.startNs)) - receivedNs;
    values[at + Field.sendLane] = send.lane.index;
    values[at + Field.sendRow] = send.row;
    values[at + Field.block] = receive.doneBlock;
    values[at + Field.op] = receive.doneOp;
    values[at + Field.postedBefore] =
      receive.posting.lane === completion.lane ? completion.row - receive.posting.row : 0;
    values[at + Field.waitNs] = receive.waitNs;
    this.count++;
  }

  close(lane: number): void {
    const log = this.logs[lane];
    if (!log) return;
    log.close();
    this.pagesOfLane[lane] = log.pages.map(({ id, count, min, max }, page) => {
      return { id, count, min, max, log, lane, flightNs: new WeakMap([[this.aligned, this.flightsNs[lane][page]]]) };
    });
  }

  /** No receive of the page was posted before this row. */
  firstPostRow({ lane, min, max }: MessagePage): number {
    return this.trace.lanes[lane].blocks[min[Field.block]].firstRow - max[Field.postedBefore] - 1;
  }

  /** The messages of a page that pass the test. */
  *messagesOn(page: MessagePage, isWanted: (rows: LogRows, row: number) => boolean): Generator<Message> {
    const rows = page.log.read(page);
    const lane = this.trace.lanes[page.lane];
    for (let row = 0; row < page.count; row++) {
      if (!isWanted(rows, row)) continue;
      const [blockIndex, op] = [rows.get(Field.block, row), rows.get(Field.op, row)];
      const { ops, carried, carriedRow } = blockOf(this.trace, lane, blockIndex);
      const call = ops.call[op];
      const receiveRow = call < carried ? (carriedRow[call] ?? -1) : lane.blocks[blockIndex].firstRow + call - carried;
      yield {
        send: { lane: rows.get(Field.sendLane, row), row: rows.get(Field.sendRow, row) },
        receive: { lane: lane.index, row: receiveRow },
        postRow: receiveRow - rows.get(Field.postedBefore, row),
        sentNs: sentNsOf(rows, row),
        receivedNs: rows.get(Field.receivedNs, row),
        tag: ops.tag[op],
        bytes: ops.bytes[op],
        request: ops.request[op],
        waitNs: rows.get(Field.waitNs, row),
      };
    }
  }
}

/** The messages that a lane received within a stretch of its own time. */
export function* messagesOf(log: MessageLog, lane: Lane, { fromNs, toNs }: Stretch = ENDLESS): Generator<Message> {
  for (const page of log.pagesOfLane[lane.index]) {
    if (page.max[Field.receivedNs] < fromNs || page.min[Field.receivedNs] > toNs) continue;
    yield* log.messagesOn(page, (rows, row) => {
      const receivedNs = rows.get(Field.receivedNs, row);
      return receivedNs >= fromNs && receivedNs <= toNs;
    });
  }
}

/** The least and the greatest time from send to receive on a page. It is worked out on first use. */
export function flightRange(page: MessagePage, axis: Axis): [number, number] {
  let range = page.flightNs.get(axis);
  if (range) return range;
  range = [Infinity, -Infinity];
  const rows = page.log.read(page);
  for (let row = 0; row < page.count; row++) {
    const sentNs = toAxisNs(axis.maps[rows.get(Field.sendLane, row)], sentNsOf(rows, row));
    const flightNs = toAxisNs(axis.maps[page.lane], rows.get(Field.receivedNs, row)) - sentNs;
    if (flightNs < range[0]) range[0] = flightNs;
    if (flightNs > range[1]) range[1] = flightNs;
  }
  page.flightNs.set(axis, range);
  return range;
}
