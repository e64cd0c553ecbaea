import { max, mean, scaleLinear, sum } from 'd3';
import type { JSX } from 'react';
import { formatDuration, formatRanks, nameRanks } from '../../base/units.ts';
import { Chart, type ChartKey, type ChartRoom, Mark } from './chart.tsx';
import { binRanks, labelStep } from './rank-bins.ts';

export interface TimeSeries extends ChartKey {
  /** Follows the ranks. */
  timeNs: Float64Array;
}

interface RankColumnsProps {
  title: string;
  /** With `Step`, the columns are steps, and `ranks` their numbers. */
  columnsAre?: 'Rank' | 'Step';
  ranks: number[];
  series: TimeSeries[];
  onPick(ranks: number[]): void;
}

const LEFT_PX = 50;
const AXIS_PX = 18;

function Columns({
  columnsAre = 'Rank',
  ranks,
  series,
  onPick,
  width,
  height,
  theme,
}: RankColumnsProps & ChartRoom): JSX.Element {
  const columns = binRanks(ranks.length, (width - LEFT_PX) / 3).map(({ from, to }) => ({
    from,
    ranks: ranks.slice(from, to),
    timeNs: series.map(({ timeNs }) => mean(timeNs.subarray(from, to)) ?? 0),
  }));
  const pitch = Math.min(90, (width - LEFT_PX) / columns.length);
  const gap = pitch < 6 ? 0 : pitch * 0.16;
  const y = scaleLinear([0, max(columns, ({ timeNs }) => sum(timeNs)) || 1], [height - AXIS_PX, 6]);
  const step = labelStep(pitch, 10 + `${ranks.at(-1)}`.length * 8);
  return (
    <>
      {y.ticks(Math.max(2, height / 50)).map((tick) => (
        <g key={tick}>
          <path d={`M${LEFT_PX} ${Math.round(y(tick)) + 0.5}h${pitch * columns.length}`} stroke={theme.grid} />
          <text x={LEFT_PX - 6} y={y(tick) + 4} textAnchor="end" fill={theme.quietText}>
            {tick ? formatDuration(tick) : 0}
          </text>
        </g>
      ))}
      <text x={LEFT_PX - 14} y={height - 3} textAnchor="end" fill={theme.quietText}>
        {columnsAre}
      </text>
      {columns.map((column, place) => {
        const x = LEFT_PX + place * pitch;
        const lines = series.map(({ text }, part) => `${text}: ${formatDuration(column.timeNs[part])}`);
        const heading = columnsAre === 'Rank' ? nameRanks(column.ranks) : `step ${formatRanks(column.ranks)}`;
        const hint = [heading + (column.ranks.length > 1 ? ', mean' : ''), ...lines].join('\n');
        return (
          <Mark key={column.from} hint={hint} onPick={() => onPick(column.ranks)}>
            {series.map(({ text, colour }, part) => (
              <rect
                key={text}
                x={x + gap / 2}
                y={y(sum(column.timeNs.slice(0, part + 1)))}
                width={pitch - gap}
                height={y(0) - y(column.timeNs[part])}
                fill={colour}
                shapeRendering="crispEdges"
              />
            ))}
            {place % step === 0 && (
              <text x={x + pitch / 2} y={height - 3} textAnchor="middle" fill={theme.quietText}>
                {column.ranks[0]}
              </text>
            )}
          </Mark>
        );
      })}
    </>
  );
}

/** A stacked column for each rank; with many ranks, for the mean of neighbours. */
export function RankColumns(props: RankColumnsProps): JSX.Element {
  return (
    <Chart title={props.title} keys={props.series}>
      {(room) => <Columns {...props} {...room} />}
    </Chart>
  );
}
