import { ticks as roundValues, tickStep } from 'd3';
import { formatTime } from '../base/units.ts';
import type { TimeRange } from '../protocol/view.ts';
import { type Graphic, strokes } from './graphics.ts';
import { LABEL_FONT, STRONG_FONT } from './text.ts';
import { AXIS_PX, STEP_BAND_PX, type Viewport, xOfTime } from './viewport.ts';

const TICK_SPACING_PX = 110;
const MOST_TICK_DIGITS = 5;

export interface TimeTicks {
  /** Deep in a trace, labels count on from a round time, which is written once. */
  base: string | null;
  ticks: { timeNs: number; label: string }[];
}

export function timeTicks({ fromNs, toNs }: TimeRange, widthPx: number): TimeTicks {
  const count = Math.max(2, Math.min(Math.max(widthPx / TICK_SPACING_PX, Math.min(4, widthPx / 60)), toNs - fromNs));
  const stepNs = Math.max(1, tickStep(fromNs, toNs, count));
  const sizeNs = Math.max(-fromNs, toNs);
  const isDeep = sizeNs / stepNs >= 10 ** MOST_TICK_DIGITS;
  const roundNs = 1000 ** Math.ceil(Math.log10(stepNs * 10) / 3);
  const baseNs = isDeep ? Math.floor(fromNs / roundNs) * roundNs : 0;
  const ticks = roundValues(fromNs - baseNs, toNs - baseNs, count).map((offsetNs) => ({
    timeNs: baseNs + offsetNs,
    label: isDeep
      ? `+${formatTime(offsetNs, stepNs, stepNs * 10)}`
      : offsetNs
        ? formatTime(offsetNs, stepNs, sizeNs)
        : '0',
  }));
  return { base: isDeep ? formatTime(baseNs, roundNs) : null, ticks };
}

export function drawAxis(viewport: Viewport): Graphic[] {
  const { plot, frame } = viewport;
  const { theme, measureText } = frame;
  const { fromNs, toNs } = viewport.range;
  const zeroNs = frame.figure?.isFromZero ? fromNs : 0;
  const { base, ticks } = timeTicks({ fromNs: fromNs - zeroNs, toNs: toNs - zeroNs }, plot.width);
  const y = plot.y - AXIS_PX + 11;
  const lineY = plot.y - STEP_BAND_PX - 0.5;
  const graphics: Graphic[] = [];
  const lines = [[plot.x, lineY, plot.x + plot.width, lineY]];
  let freeX = plot.x - 8;
  if (base) {
    graphics.push({ type: 'text', x: plot.x, y, text: base, fill: theme.text, ...STRONG_FONT });
    freeX = plot.x + measureText(base, STRONG_FONT) + 10;
  }
  for (const { timeNs, label } of ticks) {
    const x = Math.floor(xOfTime(viewport, zeroNs + timeNs)) + 0.5;
    const halfPx = measureText(label, LABEL_FONT) / 2;
    lines.push([x, lineY - 5, x, lineY]);
    if (x - halfPx < freeX || x + halfPx > frame.widthPx - 2) continue;
    graphics.push({ type: 'text', x, y, text: label, fill: theme.quietText, align: 'center', ...LABEL_FONT });
    freeX = x + halfPx + 8;
  }
  return [strokes(lines, theme.quietText, { opacity: 0.55 }), ...graphics];
}
