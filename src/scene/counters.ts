import { format } from 'd3';
import type { CounterTrace, Tile } from '../protocol/tile.ts';
import { type Box, type Graphic, strokes } from './graphics.ts';
import { boxOfStrip, type Viewport } from './viewport.ts';

const shortNumber = format('.3~s');

/** The outline of each column's greatest value, with points only where it changes. */
function stepLine(values: Float32Array, box: Box, yOf: (value: number) => number): number[] {
  const line: number[] = [];
  const columnPx = box.width / values.length;
  let lastY = Number.NaN;
  for (let column = 0; column < values.length; column++) {
    if (Number.isNaN(values[column])) continue;
    const y = Math.round(yOf(values[column]) * 2) / 2;
    if (y === lastY) continue;
    const x = box.x + column * columnPx;
    if (line.length > 0) line.push(x, lastY);
    line.push(x, y);
    lastY = y;
  }
  const end = values.findLastIndex((value) => !Number.isNaN(value)) + 1;
  if (line.length > 0) line.push(box.x + end * columnPx, lastY);
  return line;
}

function drawCounter({ frame: { theme } }: Viewport, box: Box, trace: CounterTrace): Graphic[] {
  const floor = Math.min(0, trace.minValue);
  const bottom = box.y + box.height;
  const yOf = (value: number): number =>
    bottom - 0.5 - ((value - floor) / (trace.maxValue - floor || 1)) * (box.height - 2);
  const [high, low] = [trace.high, trace.low].map((values) => stepLine(values, box, yOf));
  if (high.length === 0) return [];
  const areas = [high, low].map((line) => [...line, line[line.length - 2], bottom, line[0], bottom]);
  const graphics: Graphic[] = [
    ...areas.map((area): Graphic => ({ type: 'path', lines: [area], fill: theme.quietText, opacity: 0.16 })),
    strokes([high], theme.quietText),
  ];
  if (box.height >= 12) {
    const text = `max ${shortNumber(trace.maxValue)}${trace.isRate ? '/s' : ''}`;
    graphics.push({ type: 'text', x: box.x + 4, y: box.y + 7, text, fill: theme.quietText, sizePx: 9 });
  }
  return graphics;
}

export function drawCounters(viewport: Viewport, tile: Tile): Graphic[] {
  const { counters } = viewport.layout;
  // One counter has one scale on all ranks, so that their heights compare.
  const greatest = new Map<string, number>();
  for (const [index, { maxValue }] of tile.counters.entries())
    greatest.set(counters[index].label, Math.max(maxValue, greatest.get(counters[index].label) ?? -Infinity));
  return tile.counters.flatMap((trace, index) => {
    const maxValue = greatest.get(counters[index].label) as number;
    return drawCounter(viewport, boxOfStrip(viewport, counters[index]), { ...trace, maxValue });
  });
}
