import { interpolateRgb, max, rollups, sum } from 'd3';
import type { JSX } from 'react';
import { formatBytes, formatCount, formatDuration, nameRanks } from '../../base/units.ts';
import { binOf, edgeOfBin, type Histogram, type HistogramOf } from '../../protocol/counters.ts';
import { Chart, type ChartRoom, Mark } from '../charts/chart.tsx';
import { labelStep } from '../charts/rank-bins.ts';

export interface PickedCell {
  ranks: number[];
  bins: [first: number, last: number];
}

interface HistogramChartProps {
  title: string;
  of: HistogramOf['of'];
  histogram: Histogram;
  weight: 'count' | 'sum';
  picked: PickedCell | null;
  onPick(cell: PickedCell): void;
}

const LEFT_PX = 44;
const AXIS_PX = 20;
const NARROWEST_CELL_PX = 7;
const TICK_PX = 64;
/** The shortest items are left out while they weigh less than this together, so that the rest is spread wide. */
const LEFT_OUT_SHARE = 0.002;

function binsWorthShowing(
  { rows }: Histogram,
  weight: 'count' | 'sum',
): { first: number; last: number; leftOut: number } {
  const cells = rows.flatMap((row) => row.cells).sort((a, b) => a.bin - b.bin);
  let spare = weight === 'sum' ? LEFT_OUT_SHARE * sum(cells, (cell) => cell.sum) : 0;
  const firstShown = cells.find((cell) => {
    spare -= cell[weight];
    return spare < 0;
  });
  const first = (firstShown ?? cells[0]).bin;
  return {
    first,
    last: cells[cells.length - 1].bin,
    leftOut: sum(cells, ({ bin, count }) => (bin < first ? count : 0)),
  };
}

/** Round values from the first bin to the last: powers of two for sizes, and 1, 2 and 5 of a power of ten for times. */
function roundValues(isSize: boolean, first: number, last: number): number[] {
  const all = Array.from({ length: 48 }, (_, at) => (isSize ? 2 ** at : [1, 2, 5][at % 3] * 10 ** Math.floor(at / 3)));
  const inside = [0, ...all].filter((value) => binOf(value) >= first && binOf(value) <= last);
  return inside.length > 1 ? inside : [edgeOfBin(first), edgeOfBin(last)];
}

function Cells({
  of,
  histogram,
  weight,
  picked,
  onPick,
  width,
  height,
  theme,
}: HistogramChartProps & ChartRoom): JSX.Element {
  const format = (value: number): string => (of === 'messages' ? formatBytes(Math.ceil(value)) : formatDuration(value));
  const { first, last, leftOut } = binsWorthShowing(histogram, weight);
  const plotPx = width - LEFT_PX - 20;
  const perColumn = Math.ceil(((last - first + 1) * NARROWEST_CELL_PX) / plotPx);
  const columnPx = Math.min(60, plotPx / Math.ceil((last - first + 1) / perColumn));
  const rowPx = Math.min(36, (height - AXIS_PX) / histogram.rows.length);
  const bottom = rowPx * histogram.rows.length;
  const xOfBin = (bin: number): number => LEFT_PX + ((bin - first) / perColumn) * columnPx;
  const cells = histogram.rows.flatMap(({ ranks, cells: own }, row) =>
    rollups(
      own.filter(({ bin }) => bin >= first),
      (merged) => ({ count: sum(merged, (cell) => cell.count), sum: sum(merged, (cell) => cell.sum) }),
      ({ bin }) => first + Math.floor((bin - first) / perColumn) * perColumn,
    ).map(([bin, totals]) => ({ ...totals, ranks, row, bin })),
  );
  const most = max(cells, (cell) => cell[weight]) || 1;
  const colourOf = interpolateRgb(theme.track, theme.accent);
  const step = labelStep(rowPx, 13);
  let freeX = -Infinity;
  const ticks = roundValues(of === 'messages', first, last).filter((value) => {
    const isFree = xOfBin(binOf(value)) >= freeX;
    if (isFree) freeX = xOfBin(binOf(value)) + TICK_PX;
    return isFree;
  });
  return (
    <>
      {ticks.map((value) => (
        <g key={value} transform={`translate(${xOfBin(binOf(value))},0)`}>
          <path d={`M0.5 0v${bottom + 4}`} stroke={theme.grid} />
          <text y={bottom + 16} textAnchor="middle" fill={theme.quietText}>
            {format(value)}
          </text>
        </g>
      ))}
      <text x={0} y={-6} fill={theme.quietText}>
        Rank
      </text>
      <text x={width - 40} y={-6} textAnchor="end" fill={theme.quietText}>
        {`The strongest colour is ${weight === 'count' ? formatCount(most) : format(most)}.`}
        {leftOut > 0 && ` ${formatCount(leftOut)} smaller ones, with under 0.2% of the total, are left out.`}
      </text>
      {histogram.rows.map(
        ({ ranks: [rank] }, row) =>
          row % step === 0 && (
            <text key={rank} x={LEFT_PX - 16} y={(row + 0.5) * rowPx + 4} textAnchor="end" fill={theme.quietText}>
              {rank}
            </text>
          ),
      )}
      {cells.map(({ ranks, row, bin, ...totals }) => {
        const isPicked = picked?.ranks[0] === ranks[0] && picked.bins[0] === bin;
        const between = `${format(edgeOfBin(bin))} to ${format(edgeOfBin(bin + perColumn))}`;
        const hint = `${nameRanks(ranks)}, ${between}\n${formatCount(totals.count)}, with ${format(totals.sum)} in all`;
        return (
          <Mark key={`${row} ${bin}`} hint={hint} onPick={() => onPick({ ranks, bins: [bin, bin + perColumn - 1] })}>
            <rect
              x={xOfBin(bin)}
              y={row * rowPx}
              width={columnPx - 1}
              height={rowPx > 4 ? rowPx - 1 : rowPx}
              fill={colourOf(0.16 + 0.84 * Math.sqrt(totals[weight] / most))}
              stroke={isPicked ? theme.text : undefined}
              strokeWidth={2}
            />
          </Mark>
        );
      })}
    </>
  );
}

/** A row for each rank, and a column for each length or size, on a logarithmic scale. */
export function HistogramChart(props: HistogramChartProps): JSX.Element {
  return (
    <Chart title={props.title}>
      {(room) => (
        <g transform="translate(0,12)">
          <Cells {...props} {...room} height={room.height - 12} />
        </g>
      )}
    </Chart>
  );
}
