import { format, max, sum } from 'd3';
import type { JSX } from 'react';
import { countOf, nameRanks } from '../../base/units.ts';
import type { MarkerTable, MarkerTypeRow } from '../../protocol/tables.ts';
import { Chart, type ChartRoom, fitLabel, labelWidthPx, Mark } from './chart.tsx';
import { binRanks, labelStep } from './rank-bins.ts';

interface MarkerGridProps {
  table: MarkerTable;
  onPick(type: MarkerTypeRow, ranks: number[]): void;
}

const AXIS_PX = 18;
const shortCount = format('.3~s');

function Grid({ table, onPick, width, height, theme }: MarkerGridProps & ChartRoom): JSX.Element {
  const types = table.types.slice(0, Math.max(1, Math.floor((height - AXIS_PX) / 20)));
  const rowPx = Math.min(30, (height - AXIS_PX) / types.length);
  const left = labelWidthPx(['Rank', ...types.map(({ text }) => text)], width * 0.35) + 10;
  const bins = binRanks(table.ranks.length, Math.min(128, (width - left) / 5));
  const pitch = Math.min(80, (width - left) / bins.length);
  const step = labelStep(pitch, 10 + `${table.ranks.at(-1)}`.length * 8);
  return (
    <g textAnchor="middle">
      <text x={left - 10} y="11" textAnchor="end" fill={theme.quietText}>
        Rank
      </text>
      {bins.map(
        ({ from }, place) =>
          place % step === 0 && (
            <text key={from} x={left + (place + 0.5) * pitch} y="11" fill={theme.quietText}>
              {table.ranks[from]}
            </text>
          ),
      )}
      {types.map((type, row) => {
        const counts = bins.map(({ from, to }) => sum(type.count.subarray(from, to)));
        const most = max(counts) || 1;
        return (
          <g key={type.name} transform={`translate(0,${AXIS_PX + row * rowPx})`}>
            <text x={left - 10} y={rowPx / 2 + 3} textAnchor="end" fill={type.isUneven ? theme.danger : theme.text}>
              {fitLabel(type.text, left - 9)}
            </text>
            {bins.map(({ from, to }, place) => {
              const ranks = table.ranks.slice(from, to);
              const count = counts[place];
              // One rank without the marker must show, even among many that have it.
              const isLacking = type.isUneven && type.count.subarray(from, to).includes(0);
              return (
                <Mark
                  key={from}
                  hint={`${type.text} on ${nameRanks(ranks)}: ${countOf(count, 'marker')}`}
                  onPick={() => onPick(type, ranks)}
                >
                  <rect
                    x={left + place * pitch}
                    width={pitch - (pitch > 12 ? 2 : 1)}
                    height={rowPx - 2}
                    rx="2"
                    fill={count ? theme.accent : theme.track}
                    fillOpacity={count ? 0.12 + (0.26 * count) / most : 1}
                    stroke={isLacking ? theme.danger : undefined}
                    strokeOpacity="0.6"
                    strokeDasharray="2 2"
                  />
                  {pitch > 30 && (
                    <text
                      x={left + (place + 0.5) * pitch - 1}
                      y={rowPx / 2 + 3}
                      fill={count ? theme.text : theme.quietText}
                    >
                      {shortCount(count)}
                    </text>
                  )}
                </Mark>
              );
            })}
          </g>
        );
      })}
    </g>
  );
}

export function MarkerGrid(props: MarkerGridProps): JSX.Element {
  return <Chart title="Markers on each rank">{(room) => <Grid {...props} {...room} />}</Chart>;
}
