import type { Pacer } from '../base/pacer.ts';
import { type Axis, toAxisNs, toLaneNs } from '../model/clock.ts';
import type { Arrow, ArrowRequest, Arrows } from '../protocol/analysis.ts';
import { Field, flightRange, type MessagePage, sentNsOf } from './matching/message-log.ts';
import type { Matches } from './matching/sweep.ts';

export interface ArrowView extends Omit<ArrowRequest, 'clock'> {
  axis: Axis;
}

const MAX_ARROWS = 20_000;

/** Whether any message of the page can be in flight within the view. */
function mayBeInView({ axis, fromNs, toNs }: ArrowView, page: MessagePage): boolean {
  const [shortestNs, longestNs] = flightRange(page, axis);
  const map = axis.maps[page.lane];
  return (
    page.max[Field.receivedNs] >= toLaneNs(map, fromNs + Math.min(0, shortestNs)) - 1 &&
    page.min[Field.receivedNs] <= toLaneNs(map, toNs + Math.max(0, longestNs)) + 1
  );
}

function addArrows(view: ArrowView, page: MessagePage, isFlow: boolean, into: Arrow[]): void {
  const { axis, laneYPx, heightPx } = view;
  const rows = page.log.read(page);
  const pxPerNs = view.widthPx / (view.toNs - view.fromNs);
  const toYPx = laneYPx[page.lane];
  const isShown = (yPx: number): boolean => yPx >= 0 && yPx <= heightPx;
  for (let row = 0; row < page.count; row++) {
    const lane = rows.get(Field.sendLane, row);
    const fromYPx = laneYPx[lane];
    if (!Number.isFinite(fromYPx) || !(isShown(fromYPx) || isShown(toYPx))) continue;
    const fromXPx = (toAxisNs(axis.maps[lane], sentNsOf(rows, row)) - view.fromNs) * pxPerNs;
    const toXPx = (toAxisNs(axis.maps[page.lane], rows.get(Field.receivedNs, row)) - view.fromNs) * pxPerNs;
    if (Math.max(fromXPx, toXPx) < 0 || Math.min(fromXPx, toXPx) > view.widthPx) continue;
    into.push({ fromXPx, fromYPx, toXPx, toYPx, isFlow, send: { lane, row: rows.get(Field.sendRow, row) } });
  }
}

/** Every message and flow with an end on the screen. It gives up as soon as there are too many to tell apart. */
export async function arrowsIn({ messages, flows }: Matches, view: ArrowView, pacer: Pacer): Promise<Arrows> {
  const { laneYPx, heightPx } = view;
  const arrows: Arrow[] = [];
  const isDrawable = [view.toNs - view.fromNs, view.widthPx, heightPx].every((size) => size > 0 && size < Infinity);
  const laneCount = isDrawable ? messages.pagesOfLane.length : 0;
  const shownBefore = new Int32Array(laneCount + 1);
  for (let lane = 0; lane < laneCount; lane++)
    shownBefore[lane + 1] = shownBefore[lane] + Number(laneYPx[lane] >= 0 && laneYPx[lane] <= heightPx);
  const isAnyShown = (first: number, last: number): boolean => shownBefore[last + 1] > shownBefore[first];
  for (const log of [messages, flows]) {
    for (let lane = 0; lane < laneCount; lane++) {
      if (!Number.isFinite(laneYPx[lane])) continue;
      for (const page of log.pagesOfLane[lane]) {
        if (!isAnyShown(lane, lane) && !isAnyShown(page.min[Field.sendLane], page.max[Field.sendLane])) continue;
        if (mayBeInView(view, page)) addArrows(view, page, log === flows, arrows);
        if (arrows.length > Math.min(MAX_ARROWS, view.maxArrows)) return { arrows: [], areTooMany: true };
      }
      if (pacer.isDue()) await pacer.pause();
    }
  }
  return { arrows, areTooMany: false };
}
