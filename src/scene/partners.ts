import { clamp } from '../base/numbers.ts';
import type { Partners } from '../protocol/analysis.ts';
import type { PlacedCall } from '../protocol/answer.ts';
import type { EventInfo } from '../protocol/events.ts';

import { drawArrowLines } from './arrows.ts';
import { type Box, type Graphic, outlineOf, rect, strokes } from './graphics.ts';
import { boxOfEvent } from './selection.ts';
import { STRONG_FONT } from './text.ts';
import { type Viewport, xOfTime } from './viewport.ts';

const MOST_ARROWS = 64;

function boxOfPartner(viewport: Viewport, call: PlacedCall): Box | null {
  return boxOfEvent(viewport, { ...call, neverReturned: false });
}

function drawLastTag(viewport: Viewport, last: PlacedCall, box: Box): Graphic[] {
  const { plot, frame } = viewport;
  if (box.x < plot.x || box.x > plot.x + plot.width) return [];
  const text = `rank ${last.rank} came last`;
  const width = frame.measureText(text, STRONG_FONT) + 12;
  const x = box.x - width - 4 > plot.x ? box.x - width - 4 : box.x + box.width + 4;
  const y = box.y + box.height / 2;
  if (y < plot.y || y > plot.y + plot.height) return [];
  const top = clamp(y - 9, plot.y, plot.y + plot.height - 18);
  return [
    rect({ x, y: top, width, height: 18 }, frame.theme.accent),
    { type: 'text', x: x + 6, y: top + 9, text, fill: frame.theme.background, ...STRONG_FONT },
  ];
}

/** Outlines the calls that the selected one exchanged with, and tags the one that came last. */
export function drawPartners(viewport: Viewport, selected: EventInfo | null, answer: Partners | null): Graphic[] {
  const own = selected && boxOfEvent(viewport, selected);
  if (!selected || !own || !answer || answer.partners.length === 0) return [];
  const { plot, frame, layout } = viewport;
  const { accent, background } = frame.theme;
  const lines: number[][] = [];
  // Thin rows have no room for an outline each, so the latest start on each row of pixels traces one edge.
  const latestStarts = new Map<number, number>();
  const arrows: number[][] = [];
  const end = (timeNs: number, box: Box): number[] => [xOfTime(viewport, timeNs), box.y + box.height / 2];
  for (const partner of answer.partners) {
    const box = boxOfPartner(viewport, partner);
    if (!box) continue;
    if (layout.unitPx >= 6 || answer.partners.length <= MOST_ARROWS) lines.push(outlineOf(box));
    else latestStarts.set(Math.round(box.y), Math.max(box.x, latestStarts.get(Math.round(box.y)) ?? 0));
    if (partner.role === 'member' || arrows.length >= MOST_ARROWS) continue;
    const isIncoming = partner.role === 'sender' || (partner.role === 'flow' && partner.startNs < selected.startNs);
    if (partner.role === 'launch') arrows.push([...end(partner.startNs, box), ...end(selected.startNs, own)]);
    else if (partner.role === 'kernel') arrows.push([...end(selected.startNs, own), ...end(partner.startNs, box)]);
    else if (isIncoming) arrows.push([...end(partner.startNs, box), ...end(selected.endNs, own)]);
    else arrows.push([...end(selected.startNs, own), ...end(partner.endNs, box)]);
  }

  for (const [y, x] of latestStarts) lines.push([x, y, x, y + 3]);
  const lastBox = answer.last && boxOfPartner(viewport, answer.last);
  return [
    strokes(lines, background, { strokeWidth: 3.5 }),
    strokes(lines, accent, { strokeWidth: 2 }),
    ...drawArrowLines(plot, arrows, { colour: accent, strokeWidth: 1.75, opacity: 1 }),
    ...(answer.last && lastBox && answer.waitNs > 0 ? drawLastTag(viewport, answer.last, lastBox) : []),
  ];
}
