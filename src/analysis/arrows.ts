import type { Pacer } from '../base/pacer.ts';
import { type Axis, toAxisNs, toLaneNs } from '../model/clock.ts';
import { ArrowKind, type ArrowRequest, type Arrows } from '../protocol/analysis.ts';
import { Field, flightRange, type MessagePage, sentNsOf } from './matching/message-log.ts';
import type { Matches } from './matching/sweep.ts';

export interface ArrowView extends Omit<ArrowRequest, 'clock'> {
  axis: Axis;
}

interface Arrow {
  fromXPx: number;
  fromYPx: number;
  toXPx: number;
  toYPx: number;
  isFlow: boolean;
  /** How many messages it stands for. */
  size: number;
}

// However many messages are in view, no more pages are opened and no more links looked at than this.
const MAX_PAGES = 1024;
const LINKS_PER_ARROW = 6;
const MIN_LINKS = 8192;
const MAX_ARROWS = 20_000;

/** From 0 to 1, and the same at every zoom step, so that a sample neither flickers nor falls into step with a loop. */
function jitter(a: number, b: number): number {
  const hash = Math.imul(Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b), 0x2c1b3c6d);
  return ((hash ^ (hash >>> 15)) >>> 0) / 2 ** 32;
}

/** The arrival times, in the receiving lane's time, of the page's messages that can be in flight within the view. */
function arrivalsInView({ axis, fromNs, toNs }: ArrowView, page: MessagePage): [number, number] {
  const [shortestNs, longestNs] = flightRange(page, axis);
  const map = axis.maps[page.lane];
  return [toLaneNs(map, fromNs + Math.min(0, shortestNs)), toLaneNs(map, toNs + Math.max(0, longestNs))];
}

/** The rows of a page from `from` up to `to`. */
interface Slice {
  page: MessagePage;
  isFlow: boolean;
  from: number;
  to: number;
}

async function pagesInView({ messages, flows }: Matches, view: ArrowView, pacer: Pacer): Promise<Slice[]> {
  const { laneYPx, heightPx } = view;
  const laneCount = messages.pagesOfLane.length;
  const shownBefore = new Int32Array(laneCount + 1);
  for (let lane = 0; lane < laneCount; lane++) {
    shownBefore[lane + 1] = shownBefore[lane] + Number(laneYPx[lane] >= 0 && laneYPx[lane] <= heightPx);
  }
  const isAnyShown = (first: number, last: number): boolean => shownBefore[last + 1] > shownBefore[first];
  const slices: Slice[] = [];
  for (const log of [messages, flows]) {
    for (let lane = 0; lane < laneCount; lane++) {
      if (!Number.isFinite(laneYPx[lane])) continue;
      for (const page of log.pagesOfLane[lane]) {
        const { min, max, count } = page;
        if (!isAnyShown(lane, lane) && !isAnyShown(min[Field.sendLane], max[Field.sendLane])) continue;
        if (!page.flightNs.has(view.axis) && pacer.isDue()) await pacer.pause();
        const [fromNs, toNs] = arrivalsInView(view, page);
        if (max[Field.receivedNs] < fromNs || min[Field.receivedNs] > toNs) continue;
        slices.push({ page, isFlow: log === flows, from: 0, to: count });
      }
    }
  }
  return slices;
}

/** Drops the rows at either end that arrive outside the view. */
function trimmed({ page, isFlow }: Slice, view: ArrowView): Slice {
  const [fromNs, toNs] = arrivalsInView(view, page);
  const rows = page.log.read(page);
  let [from, to] = [0, page.count];
  while (from < to && rows.get(Field.receivedNs, from) < fromNs - 1) from++;
  while (from < to && rows.get(Field.receivedNs, to - 1) > toNs + 1) to--;
  return { page, isFlow, from, to };
}

/** Takes about `share` of the slice's messages, spread evenly; each stands for those that were passed over. */
function sample(
  view: ArrowView,
  { page, isFlow, from, to }: Slice,
  share: number,
  weight: number,
  into: Arrow[],
): void {
  const { axis, laneYPx, heightPx } = view;
  const rows = page.log.read(page);
  const pxPerNs = view.widthPx / (view.toNs - view.fromNs);
  const picks = Math.min(to - from, Math.ceil((to - from) * share));
  const stride = (to - from) / picks;
  const toYPx = laneYPx[page.lane];
  const isShown = (yPx: number): boolean => yPx >= 0 && yPx <= heightPx;
  for (let pick = 0; pick < picks; pick++) {
    const row = from + Math.floor((pick + jitter(page.id, pick)) * stride);
    const sender = rows.get(Field.sendLane, row);
    const fromYPx = laneYPx[sender];
    if (!Number.isFinite(fromYPx) || !(isShown(fromYPx) || isShown(toYPx))) continue;
    const fromXPx = (toAxisNs(axis.maps[sender], sentNsOf(rows, row)) - view.fromNs) * pxPerNs;
    const toXPx = (toAxisNs(axis.maps[page.lane], rows.get(Field.receivedNs, row)) - view.fromNs) * pxPerNs;
    if (Math.max(fromXPx, toXPx) < 0 || Math.min(fromXPx, toXPx) > view.widthPx) continue;
    into.push({ fromXPx, fromYPx, toXPx, toYPx, isFlow, size: stride * weight });
  }
}

/** Merges arrows that join the same cells of a grid, and makes the grid coarser until few enough are left. */
function bundle(arrows: Arrow[], { widthPx, heightPx }: ArrowView, maxArrows: number): Arrow[] {
  let bundles = arrows;
  for (let cellPx = 4; bundles.length > maxArrows; cellPx *= 1.5) {
    const cells = new Map<number, Arrow>();
    const [columns, rows] = [Math.floor(widthPx / cellPx) + 1, Math.floor((2 * heightPx) / cellPx) + 1];
    const cellOf = (px: number, sizePx: number, count: number): number =>
      Math.max(0, Math.min(count - 1, Math.floor(px / sizePx)));
    for (const arrow of bundles) {
      const place = cellOf(arrow.fromYPx, cellPx / 2, rows) * rows + cellOf(arrow.toYPx, cellPx / 2, rows);
      const cell = (place * columns + cellOf(arrow.toXPx, cellPx, columns)) * 2 + Number(arrow.isFlow && maxArrows > 1);
      const kept = cells.get(cell);
      if (kept) kept.size += arrow.size;
      else cells.set(cell, arrow);
    }
    bundles = [...cells.values()];
  }
  return bundles;
}

function columnsOf(arrows: Arrow[]): Arrows {
  const column = (field: Exclude<keyof Arrow, 'isFlow'>): Float32Array =>
    new Float32Array(arrows.map((arrow) => arrow[field]));
  return {
    count: arrows.length,
    fromXPx: column('fromXPx'),
    fromYPx: column('fromYPx'),
    toXPx: column('toXPx'),
    toYPx: column('toYPx'),
    kind: new Uint8Array(arrows.map(({ isFlow }) => (isFlow ? ArrowKind.flow : ArrowKind.message))),
    size: column('size'),
    isBundled: arrows.some(({ size }) => size > 1),
    total: Math.round(arrows.reduce((sum, { size }) => sum + size, 0)),
  };
}

/** Every message and flow with an end on the screen, or a bundled sample of them. Its cost depends on the screen. */
export async function arrowsIn(matches: Matches, view: ArrowView, pacer: Pacer): Promise<Arrows> {
  const maxArrows = Math.min(MAX_ARROWS, Math.floor(view.maxArrows));
  const isDrawable = [view.toNs - view.fromNs, view.widthPx, view.heightPx].every(
    (size) => size > 0 && size < Infinity,
  );
  if (!isDrawable || !(maxArrows >= 1)) return columnsOf([]);
  const pages = await pagesInView(matches, view, pacer);
  const pageCount = Math.min(pages.length, MAX_PAGES);
  const weight = pages.length / pageCount;
  const slices = Array.from({ length: pageCount }, (_, pick) =>
    trimmed(pages[Math.floor((pick + jitter(pick, 0)) * weight)], view),
  ).filter(({ from, to }) => from < to);
  const linkCount = slices.reduce((sum, { from, to }) => sum + to - from, 0);
  const share = Math.max(MIN_LINKS, LINKS_PER_ARROW * maxArrows) / linkCount;
  const arrows: Arrow[] = [];
  for (const slice of slices) sample(view, slice, share, weight, arrows);
  return columnsOf(bundle(arrows, view, maxArrows));
}
