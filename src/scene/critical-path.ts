import { clamp } from '../base/numbers.ts';
import type { PathLine } from '../protocol/efficiency.ts';
import { type Graphic, strokes } from './graphics.ts';
import { stripOfLane, type Viewport, xOfTime } from './viewport.ts';

/** A thick line along the rank that the run is waiting for, and a thin one where the path passes to another. */
export function drawCriticalPath(viewport: Viewport, path: PathLine | null): Graphic[] {
  if (!path) return [];
  const { plot, frame } = viewport;
  const { text, background } = frame.theme;
  // Far outside the picture, a canvas loses precision.
  const xOf = (timeNs: number): number => clamp(xOfTime(viewport, timeNs), plot.x - 10, plot.x + plot.width + 10);
  const [steps, hops]: number[][][] = [[], []];
  let last: number[] | null = null;
  for (const [step, lane] of path.lanes.entries()) {
    const strip = stripOfLane(viewport, lane, 0);
    // In a tall row, it runs below the calls' labels.
    const y = strip ? strip.y + strip.height * (strip.height > 36 ? 0.8 : 0.5) : NaN;
    const [start, end] = [path.fromNs[step], path.toNs[step]].map((timeNs) => [xOf(timeNs), y]);
    if (strip) steps.push([...start, ...end]);
    if (strip && last) hops.push([...last, ...start]);
    last = strip && end;
  }
  return [
    strokes(hops, background, { strokeWidth: 2.5, opacity: 0.6 }),
    strokes(steps, background, { strokeWidth: 6 }),
    strokes(hops, text, { strokeWidth: 1, opacity: 0.7 }),
    strokes(steps, text, { strokeWidth: 3.5 }),
  ];
}
