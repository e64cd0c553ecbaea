// Matched messages, kept in the trace's store: about 14 bytes each, in pages of one receiving lane.
import { type Axis, toAxisNs } from '../../model/clock.ts';
import { type Column, type ColumnToPack, narrow, packColumns, unpackColumns } from '../../model/columns.ts';
import type { PageId } from '../../model/store.ts';
import type { Trace } from '../../model/trace.ts';
import type { MessageEnd } from './message-end.ts';

/** Columns count from the bases in the page's meta, which keeps them narrow. Rows ascend by `toNs`. */
export interface LinkPage {
  /** The end of the call that received, in its lane's time. */
  toNs: Column;
  /** The start of the call that sent, in its own lane's time, less `toNs`. */
  gapNs: Column;
  toBlock: Column;
  toOp: Column;
  /** How many rows before the completing call the receive was posted. */
  postedBefore: Column;
  fromLane: Column;
  fromRow: Column;
  /** 1 when a blocking send was still in its call as the blocking receive began. */
  heldSender: Column;
}

export interface LinkPageMeta {
  page: PageId;
  toLane: number;
  count: number;
  isFlow: boolean;
  /** What each column counts from, in the order of `LinkPage`. */
  baseNs: number;
  baseGapNs: number;
  baseBlock: number;
  baseLane: number;
  baseRow: number;
  lastNs: number;
  minFromLane: number;
  maxFromLane: number;
  /** The first row that posted one of its receives. */
  minPostRow: number;
  /** For each of the log's axes: the least and the greatest of a message's end less its start. */
  flightNs: [number, number][];
}

function decodeLinkPage(page: Uint8Array): LinkPage {
  const [toNs, gapNs, toBlock, toOp, postedBefore, fromLane, fromRow, heldSender] = unpackColumns(page) as Column[];
  return { toNs, gapNs, toBlock, toOp, postedBefore, fromLane, fromRow, heldSender };
}

export function linksAt(trace: Trace, meta: LinkPageMeta): LinkPage {
  return trace.store.read(meta.page, decodeLinkPage);
}

export function arrivalNs(meta: LinkPageMeta, page: LinkPage, link: number): number {
  return meta.baseNs + page.toNs[link];
}

export function departureNs(meta: LinkPageMeta, page: LinkPage, link: number): number {
  return meta.baseNs + page.toNs[link] + meta.baseGapNs + page.gapNs[link];
}

const TO_NS = 0;
const GAP_NS = 1;
const TO_BLOCK = 2;
const TO_OP = 3;
const POSTED_BEFORE = 4;
const FROM_LANE = 5;
const FROM_ROW = 6;
const HELD_SENDER = 7;
const FIELDS = 8;
const BASED_FIELDS = [TO_NS, GAP_NS, TO_BLOCK, FROM_LANE, FROM_ROW];
const MAX_PAGE_LINKS = 2048;
/** Over all lanes, this many links at most wait for their page to fill. */
const OPEN_LINKS = 1 << 21;

class OpenPage {
  values = new Float64Array(8 * FIELDS);
  count = 0;
  minPostRow = Infinity;
}

export class LinkLog {
  /** By receiving lane, in the order in which they were written. */
  readonly pagesOfLane: LinkPageMeta[][];
  count = 0;
  private readonly openPages: (OpenPage | null)[];
  private readonly pageLinks: number;
  private readonly columns = Array.from({ length: FIELDS }, () => new Float64Array(MAX_PAGE_LINKS));

  constructor(
    private readonly trace: Trace,
    private readonly axes: readonly Axis[],
    private readonly isFlow: boolean,
  ) {
    this.pagesOfLane = trace.lanes.map(() => []);
    this.openPages = trace.lanes.map(() => null);
    this.pageLinks = Math.max(128, Math.min(MAX_PAGE_LINKS, Math.floor(OPEN_LINKS / trace.lanes.length)));
  }

  add(send: MessageEnd, receive: MessageEnd): void {
    const lane = receive.doneTrack.index;
    this.openPages[lane] ??= new OpenPage();
    const open = this.openPages[lane];
    const at = open.count++ * FIELDS;
    if (at === open.values.length) {
      const { values } = open;
      open.values = new Float64Array(Math.min(4 * at, this.pageLinks * FIELDS));
      open.values.set(values);
    }
    const { values } = open;
    values[at + TO_NS] = receive.doneNs;
    values[at + GAP_NS] = send.startNs - receive.doneNs;
    values[at + TO_BLOCK] = receive.doneBlock;
    values[at + TO_OP] = receive.doneOp;
    const postRow = receive.doneTrack === receive.track ? receive.row : receive.doneRow;
    values[at + POSTED_BEFORE] = receive.doneRow - postRow;
    values[at + FROM_LANE] = send.track.index;
    values[at + FROM_ROW] = send.row;
    values[at + HELD_SENDER] = holdsSender(send, receive) ? 1 : 0;
    if (postRow < open.minPostRow) open.minPostRow = postRow;
    this.count++;
    if (open.count === this.pageLinks) this.seal(lane, open);
  }

  close(lane: number): void {
    const open = this.openPages[lane];
    if (open && open.count > 0) this.seal(lane, open);
    this.openPages[lane] = null;
  }

  private seal(toLane: number, open: OpenPage): void {
    const { count, minPostRow } = open;
    const values = inTimeOrder(open.values, count);
    const bases = Array.from({ length: FIELDS }, (_, field) => (BASED_FIELDS.includes(field) ? values[field] : 0));
    const columns = this.columns.map((column, field) => columnOf(values, count, field, bases[field], column));
    let [minFromLane, maxFromLane] = [Infinity, -Infinity];
    for (let at = FROM_LANE; at < count * FIELDS; at += FIELDS) {
      if (values[at] < minFromLane) minFromLane = values[at];
      if (values[at] > maxFromLane) maxFromLane = values[at];
    }
    this.pagesOfLane[toLane].push({
      page: this.trace.store.put(packColumns(columns)),
      toLane,
      count,
      isFlow: this.isFlow,
      baseNs: bases[TO_NS],
      baseGapNs: bases[GAP_NS],
      baseBlock: bases[TO_BLOCK],
      baseLane: bases[FROM_LANE],
      baseRow: bases[FROM_ROW],
      lastNs: values[(count - 1) * FIELDS + TO_NS],
      minFromLane,
      maxFromLane,
      minPostRow,
      flightNs: this.axes.map((axis) => flightRange(axis, toLane, values, count)),
    });
    open.count = 0;
    open.minPostRow = Infinity;
  }
}

function columnOf(values: Float64Array, count: number, field: number, base: number, into: Float64Array): ColumnToPack {
  for (let link = 0; link < count; link++) into[link] = values[link * FIELDS + field] - base;
  return narrow(into.subarray(0, count));
}

function holdsSender(send: MessageEnd, receive: MessageEnd): boolean {
  if (send.doneRow !== send.row || receive.doneRow !== receive.row) return false;
  const postedNs = toAxisNs(receive.track.map, receive.startNs);
  return toAxisNs(send.track.map, send.startNs) < postedNs && postedNs <= toAxisNs(send.track.map, send.doneNs);
}

function inTimeOrder(values: Float64Array, count: number): Float64Array {
  let link = 1;
  while (link < count && values[link * FIELDS] >= values[(link - 1) * FIELDS]) link++;
  if (link >= count) return values;
  const starts = Array.from({ length: count }, (_, index) => index * FIELDS).sort((a, b) => values[a] - values[b]);
  return Float64Array.from(
    { length: count * FIELDS },
    (_, at) => values[starts[Math.floor(at / FIELDS)] + (at % FIELDS)],
  );
}

function flightRange({ maps }: Axis, toLane: number, values: Float64Array, count: number): [number, number] {
  let least = Infinity;
  let greatest = -Infinity;
  for (let at = 0; at < count * FIELDS; at += FIELDS) {
    const sentNs = toAxisNs(maps[values[at + FROM_LANE]], values[at + TO_NS] + values[at + GAP_NS]);
    const flightNs = toAxisNs(maps[toLane], values[at + TO_NS]) - sentNs;
    if (flightNs < least) least = flightNs;
    if (flightNs > greatest) greatest = flightNs;
  }
  return [least, greatest];
}
