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
  if (line.length > 0) line.push(box.x + box.width, lastY);
  return line;
}

function drawCounter({ frame: { theme } }: Viewport, box: Box, trace: CounterTrace): Graphic[] {
  const floor = Math.min(0, trace.minValue);
  const bottom = box.y + box.height;
  const yOf = (value: number): number =>
    bottom - 0.5 - ((value - floor) / (trace.maxValue - floor || 1)) * (box.height - 2);
  const [high, low] = [trace.high, trace.low].map((values) => stepLine(values, box, yOf));
  if (high.length === 0) return [];
  const areas = [high, low].map((line) => [...line, box.x + box.width, bottom, line[0], bottom]);
  const graphics: Graphic[] = [
    ...areas.map((area): Graphic => ({ type: 'path', lines: [area], fill: theme.quietText, opacity: 0.16 })),
    strokes([high], theme.quietText),
  ];
  if (box.height >= 12) {
    const text = `max ${shortNumber(trace.maxValue)}`;
    graphics.push({ type: 'text', x: box.x + 4, y: box.y + 7, text, fill: theme.quietText, sizePx: 9 });
  }
  return graphics;
}

export function drawCounters(viewport: Viewport, tile: Tile): Graphic[] {
  return tile.counters.flatMap((trace, index) =>
    drawCounter(viewport, boxOfStrip(viewport, viewport.layout.counters[index]), trace),
  );
}
