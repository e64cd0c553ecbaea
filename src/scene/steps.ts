import { clamp } from '../base/numbers.ts';
import type { StepBand } from '../protocol/steps.ts';
import { CallKind } from '../protocol/vocabulary.ts';
import { type Graphic, rect, strokes } from './graphics.ts';
import { LABEL_FONT } from './text.ts';
import { colourOfKind } from './theme.ts';
import { STEP_BAND_PX, type Viewport, xOfTime } from './viewport.ts';

/** Closer lines would hide the calls. */
const LEAST_LINE_SPACING_PX = 40;

/** A band above the rows that alternates from step to step, and where there is room a line and a number for each. */
export function drawStepBand(viewport: Viewport, band: StepBand | null): Graphic[] {
  if (!band) return [];
  const { plot, frame } = viewport;
  const { theme } = frame;
  const xOf = (timeNs: number): number => clamp(xOfTime(viewport, timeNs), plot.x, plot.x + plot.width);
  const y = plot.y - STEP_BAND_PX;
  const lines: number[][] = [];
  const graphics = band.pieces.flatMap(({ step, count, fromNs, toNs, standsOut }, place): Graphic[] => {
    const [x, width] = [xOf(fromNs), Math.max(1, xOf(toNs) - xOf(fromNs))];
    const colour = standsOut ? colourOfKind(theme, CallKind.waiting) : theme.quietText;
    const isPale = !standsOut && (count > 1 ? place : step) % 2 === 1;
    const piece = rect({ x, y, width, height: STEP_BAND_PX - 1 }, colour, standsOut ? 0.4 : isPale ? 0.08 : 0.2);
    if (count > 1 || width < LEAST_LINE_SPACING_PX) return [piece];
    if (band.areFound && x > plot.x)
      lines.push([Math.floor(x) + 0.5, plot.y, Math.floor(x) + 0.5, plot.y + plot.height]);
    const text = width > 90 ? `step ${step}` : String(step);
    return [piece, { type: 'text', x: x + 4, y: y + STEP_BAND_PX / 2, text, ...LABEL_FONT, fill: theme.text }];
  });
  return [strokes(lines, theme.text, { dash: [3, 2], opacity: 0.45 }), ...graphics];
}
