// Matched messages, kept in the trace's store: about 14 bytes each, in pages of one receiving lane.
import { type Axis, toAxisNs } from '../../model/clock.ts';
import { type Column, narrow, packColumns, unpackColumns } from '../../model/columns.ts';
import type { PageId } from '../../model/store.ts';
import type { Trace } from '../../model/trace.ts';
import type { MessageEnd } from './message-end.ts';
import { type LinkColumns, type LinkFacts, MAX_PAGE_LINKS, OpenLinks } from './open-links.ts';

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

export interface LinkPageMeta extends LinkFacts {
  page: PageId;
  toLane: number;
  isFlow: boolean;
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

const COLUMN_ORDER = ['toNs', 'gapNs', 'toBlock', 'toOp', 'postedBefore', 'fromLane', 'fromRow', 'heldSender'] as const;
/** Over all lanes, this many links at most wait for their page to fill. */
const OPEN_LINKS = 1 << 21;

export class LinkLog {
  /** By receiving lane, in the order in which they were written. */
  readonly pagesOfLane: LinkPageMeta[][];
  count = 0;
  private readonly openPages: (OpenLinks | null)[];
  private readonly pageLinks: number;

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
    let open = this.openPages[lane];
    if (open === null || open.isFull) open = this.makeRoom(lane);
    open.add(send, receive);
    this.count++;
  }

  close(lane: number): void {
    const open = this.openPages[lane];
    if (open && open.count > 0) this.seal(lane, open);
    this.openPages[lane] = null;
  }

  private makeRoom(lane: number): OpenLinks {
    const open = this.openPages[lane] ?? new OpenLinks();
    this.openPages[lane] = open;
    if (open.count === this.pageLinks) this.seal(lane, open);
    else open.grow(this.pageLinks);
    return open;
  }

  private seal(toLane: number, open: OpenLinks): void {
    const { columns, ...facts } = open.takeColumns();
    const flightNs = this.axes.map((axis) => flightRange(axis, toLane, facts, columns));
    const page = this.trace.store.put(packColumns(COLUMN_ORDER.map((key) => narrow(columns[key]))));
    this.pagesOfLane[toLane].push({ page, toLane, isFlow: this.isFlow, flightNs, ...facts });
  }
}

function flightRange({ maps }: Axis, toLane: number, facts: LinkFacts, columns: LinkColumns): [number, number] {
  const { toNs, gapNs, fromLane } = columns;
  const range: [number, number] = [Infinity, -Infinity];
  for (let link = 0; link < facts.count; link++) {
    const arrivedNs = facts.baseNs + toNs[link];
    const sentNs = toAxisNs(maps[facts.baseLane + fromLane[link]], arrivedNs + facts.baseGapNs + gapNs[link]);
    const flightNs = toAxisNs(maps[toLane], arrivedNs) - sentNs;
    if (flightNs < range[0]) range[0] = flightNs;
    if (flightNs > range[1]) range[1] = flightNs;
  }
  return range;
}
