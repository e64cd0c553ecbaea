import { type Box, type Graphic, rect, strokes } from './graphics.ts';
import { LABEL_FONT } from './text.ts';
import type { Theme } from './theme.ts';

export interface ScalingPlot {
  /** Ascending. */
  ranks: number[];
  speedups: number[];
  /** Shares, by run. The first line is the product of the others. */
  lines: { title: string; values: (number | null)[] }[];
}

/** From Okabe and Ito's palette, which colour-blind readers can tell apart. */
const LINE_COLOURS = ['#0072b2', '#e69f00', '#009e73', '#cc79a7'];
const [LEFT_PX, TOP_PX, BOTTOM_PX] = [44, 22, 34];
const KEY_PX = 140;

interface Line {
  values: (number | null)[];
  colour: string;
  isDashed?: boolean;
}

interface Axes {
  title: string;
  ticks: number[];
  labelOf(tick: number): string;
  /** From 0 at the bottom to 1 at the top. */
  heightOf(value: number): number;
}

function text(x: number, y: number, words: string, fill: string, align: 'left' | 'center' | 'right'): Graphic {
  return { type: 'text', x, y, text: words, fill, align, ...LABEL_FONT };
}

function drawLines(room: Box, ranks: number[], axes: Axes, lines: Line[], theme: Theme): Graphic[] {
  const [left, width, height] = [room.x + LEFT_PX, room.width - LEFT_PX - 16, room.height - TOP_PX - BOTTOM_PX];
  const bottom = room.y + TOP_PX + height;
  const xOf = (size: number): number =>
    left + (width * Math.log(size / ranks[0])) / Math.log(ranks[ranks.length - 1] / ranks[0]);
  const yOf = (value: number): number => bottom - height * axes.heightOf(value);
  const grid = axes.ticks.map((tick) => [left, Math.round(yOf(tick)) + 0.5, left + width, Math.round(yOf(tick)) + 0.5]);
  return [
    text(left, room.y + 7, axes.title, theme.text, 'left'),
    strokes(grid, theme.grid),
    ...axes.ticks.map((tick) => text(left - 8, yOf(tick), axes.labelOf(tick), theme.quietText, 'right')),
    ...[...new Set(ranks)].map((size) => text(xOf(size), bottom + 12, String(size), theme.quietText, 'center')),
    text(left + width / 2, bottom + 27, 'Ranks', theme.quietText, 'center'),
    ...lines.flatMap(({ values, colour, isDashed }) => {
      const points = values.flatMap((value, run) => (value === null ? [] : [[xOf(ranks[run]), yOf(value)]]));
      if (isDashed) return [strokes([points.flat()], colour, { dash: [4, 3] })];
      const dots = points.map(([x, y]) => rect({ x: x - 2.5, y: y - 2.5, width: 5, height: 5 }, colour));
      return [strokes([points.flat()], colour, { strokeWidth: 2 }), ...dots];
    }),
  ];
}

/** Speedup beside the efficiencies, both against the ranks on a logarithmic axis. */
export function drawScalingPlot({ ranks, speedups, lines }: ScalingPlot, room: Box, theme: Theme): Graphic[] {
  const width = (room.width - KEY_PX) / 2;
  const ideal = ranks.map((size) => size / ranks[0]);
  const [low, high] = [
    Math.floor(Math.log2(Math.min(...speedups))),
    Math.ceil(Math.log2(Math.max(...speedups, ...ideal))),
  ];
  const every = Math.ceil((high - low) / 6);
  const speedupAxes: Axes = {
    title: 'Speedup (dashed: ideal)',
    ticks: Array.from({ length: Math.floor((high - low) / every) + 1 }, (_, tick) => 2 ** (low + tick * every)),
    labelOf: (tick) => String(Number(tick.toPrecision(4))),
    heightOf: (speedup) => (Math.log2(speedup) - low) / (high - low),
  };
  const top = Math.max(1, ...lines.flatMap(({ values }) => values.map((value) => value ?? 0)));
  const shareAxes: Axes = {
    title: 'Efficiency',
    ticks: [0, 0.25, 0.5, 0.75, 1].map((share) => share * Math.floor(top)),
    labelOf: (tick) => `${100 * tick}%`,
    heightOf: (share) => share / top,
  };
  const coloured = lines.map((line, at) => ({ ...line, colour: at === 0 ? theme.text : LINE_COLOURS[at - 1] }));
  const speedupLines = [
    { values: ideal, colour: theme.quietText, isDashed: true },
    { values: speedups, colour: theme.text },
  ];
  const keyX = room.x + 2 * width;
  return [
    ...drawLines({ ...room, width }, ranks, speedupAxes, speedupLines, theme),
    ...drawLines({ ...room, x: room.x + width, width }, ranks, shareAxes, coloured, theme),
    ...coloured.flatMap(({ title, colour }, at) => [
      rect({ x: keyX, y: room.y + TOP_PX + 18 * at - 1, width: 12, height: 3 }, colour),
      text(keyX + 17, room.y + TOP_PX + 18 * at, title, theme.quietText, 'left'),
    ]),
  ];
}
