import { type Axis, toAxisNs, toLaneNs } from '../model/clock.ts';
import { lowerBound } from '../model/columns.ts';
import type { Trace } from '../model/trace.ts';
import type { ArrowRequest } from '../protocol/analysis.ts';
import { arrivalNs, departureNs, type LinkPageMeta, linksAt } from './matching/link-log.ts';
import type { Matches } from './matching/sweep.ts';

export interface ArrowView extends Omit<ArrowRequest, 'clock'> {
  axis: Axis;
  /** Which of the logs' axes it is. */
  axisIndex: number;
}

export interface Arrow {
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
function arrivalsInView({ axis, axisIndex, fromNs, toNs }: ArrowView, meta: LinkPageMeta): [number, number] {
  const [shortestNs, longestNs] = meta.flightNs[axisIndex];
  const map = axis.maps[meta.toLane];
  return [toLaneNs(map, fromNs + Math.min(0, shortestNs)), toLaneNs(map, toNs + Math.max(0, longestNs))];
}

function pagesInView({ messages, flows }: Matches, view: ArrowView): LinkPageMeta[] {
  const { laneYPx, heightPx } = view;
  const laneCount = messages.pagesOfLane.length;
  const shownBefore = new Int32Array(laneCount + 1);
  for (let lane = 0; lane < laneCount; lane++) {
    shownBefore[lane + 1] = shownBefore[lane] + Number(laneYPx[lane] >= 0 && laneYPx[lane] <= heightPx);
  }
  const isAnyShown = (first: number, last: number): boolean => shownBefore[last + 1] > shownBefore[first];
  const pages: LinkPageMeta[] = [];
  for (const { pagesOfLane } of [messages, flows]) {
    for (let lane = 0; lane < laneCount; lane++) {
      if (!Number.isFinite(laneYPx[lane])) continue;
      for (const meta of pagesOfLane[lane]) {
        if (!isAnyShown(lane, lane) && !isAnyShown(meta.minFromLane, meta.maxFromLane)) continue;
        const [fromNs, toNs] = arrivalsInView(view, meta);
        if (meta.lastNs >= fromNs && meta.baseNs <= toNs) pages.push(meta);
      }
    }
  }
  return pages;
}

/** Takes about `share` of the page's links in view, spread evenly; each stands for those that were passed over. */
function sampleLinks(
  trace: Trace,
  view: ArrowView,
  { meta, from, to }: Slice,
  share: number,
  weight: number,
  into: Arrow[],
): void {
  const { axis, laneYPx, heightPx } = view;
  const page = linksAt(trace, meta);
  const pxPerNs = view.widthPx / (view.toNs - view.fromNs);
  const picks = Math.min(to - from, Math.ceil((to - from) * share));
  const stride = (to - from) / picks;
  const toYPx = laneYPx[meta.toLane];
  for (let pick = 0; pick < picks; pick++) {
    const link = from + Math.floor((pick + jitter(meta.page, pick)) * stride);
    const sender = meta.baseLane + page.fromLane[link];
    const fromYPx = laneYPx[sender];
    if (!Number.isFinite(fromYPx) || !((fromYPx >= 0 && fromYPx <= heightPx) || (toYPx >= 0 && toYPx <= heightPx)))
      continue;
    const fromXPx = (toAxisNs(axis.maps[sender], departureNs(meta, page, link)) - view.fromNs) * pxPerNs;
    const toXPx = (toAxisNs(axis.maps[meta.toLane], arrivalNs(meta, page, link)) - view.fromNs) * pxPerNs;
    if (Math.max(fromXPx, toXPx) < 0 || Math.min(fromXPx, toXPx) > view.widthPx) continue;
    into.push({ fromXPx, fromYPx, toXPx, toYPx, isFlow: meta.isFlow, size: stride * weight });
  }
}

interface Slice {
  meta: LinkPageMeta;
  from: number;
  to: number;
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

/** Every message and flow with an end on the screen, or a bundled sample of them. Its cost depends on the screen. */
export function arrowsIn(trace: Trace, matches: Matches, view: ArrowView): Arrow[] {
  const maxArrows = Math.min(MAX_ARROWS, Math.floor(view.maxArrows));
  const isDrawable = [view.toNs - view.fromNs, view.widthPx, view.heightPx].every(
    (size) => size > 0 && size < Infinity,
  );
  if (!isDrawable || !(maxArrows >= 1)) return [];
  const pages = pagesInView(matches, view);
  const pageCount = Math.min(pages.length, MAX_PAGES);
  const weight = pages.length / pageCount;
  const slices = Array.from({ length: pageCount }, (_, pick): Slice => {
    const meta = pages[Math.floor((pick + jitter(pick, 0)) * weight)];
    const [fromNs, toNs] = arrivalsInView(view, meta);
    if (fromNs <= meta.baseNs && toNs >= meta.lastNs) return { meta, from: 0, to: meta.count };
    const times = linksAt(trace, meta).toNs;
    return { meta, from: lowerBound(times, fromNs - meta.baseNs - 1), to: lowerBound(times, toNs - meta.baseNs + 1) };
  }).filter(({ from, to }) => from < to);
  const linkCount = slices.reduce((sum, { from, to }) => sum + to - from, 0);
  const share = Math.max(MIN_LINKS, LINKS_PER_ARROW * maxArrows) / linkCount;
  const arrows: Arrow[] = [];
  for (const slice of slices) sampleLinks(trace, view, slice, share, weight, arrows);
  return bundle(arrows, view, maxArrows);
}
