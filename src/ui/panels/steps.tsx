import { greatest, scaleLinear } from 'd3';
import { type JSX, useState } from 'react';
import { formatDuration } from '../../base/units.ts';
import type { StepRow } from '../../protocol/steps.ts';
import { CallKind } from '../../protocol/vocabulary.ts';
import { LOOPS, STEPS } from '../../reports/tables/steps.ts';
import { colourOfKind, type Theme } from '../../scene/theme.ts';
import { Chart, type ChartKey, type ChartRoom, Mark } from '../charts/chart.tsx';
import { Segments } from '../shell/segments.tsx';
import { useTheme } from '../shell/theme-choice.ts';
import { TablePanel } from './table-panel.tsx';

const LEFT_PX = 56;
const AXIS_PX = 18;
const LEAST_COLUMN_PX = 2;

const VIEWS: ['steps' | 'loops', string, string][] = [
  ['steps', 'Steps', 'The length and the slowest rank of each time step'],
  ['loops', 'Loops', 'The nested loops of each group of ranks that behave alike'],
];

function keysOf(theme: Theme): ChartKey[] {
  return [
    { text: 'Usual', colour: colourOfKind(theme, CallKind.pointToPoint) },
    { text: 'Stands out', colour: colourOfKind(theme, CallKind.waiting) },
  ];
}

/** Where steps are more than pixels, a column shows the longest of its steps. */
function StepColumns({
  rows,
  onPick,
  width,
  height,
  theme,
}: { rows: StepRow[]; onPick(row: StepRow): void } & ChartRoom): JSX.Element {
  const ordered = rows.toSorted((a, b) => a.step - b.step);
  const perColumn = Math.ceil((rows.length * LEAST_COLUMN_PX) / (width - LEFT_PX));
  const columns = Array.from(
    { length: Math.ceil(rows.length / perColumn) },
    (_, column) =>
      greatest(ordered.slice(column * perColumn, (column + 1) * perColumn), (row) => row.durationNs) as StepRow,
  );
  const columnPx = (width - LEFT_PX) / columns.length;
  const y = scaleLinear([0, Math.max(1, ...columns.map((row) => row.durationNs))], [height - AXIS_PX, 6]).nice(3);
  const keys = keysOf(theme);
  return (
    <>
      {y.ticks(3).map((tick) => (
        <g key={tick}>
          <path d={`M${LEFT_PX} ${Math.round(y(tick)) + 0.5}H${width}`} stroke={theme.grid} />
          <text x={LEFT_PX - 6} y={y(tick) + 4} textAnchor="end" fill={theme.quietText}>
            {tick === 0 ? '0' : formatDuration(tick)}
          </text>
        </g>
      ))}
      {columns.map((row, column) => (
        <Mark
          key={row.step}
          hint={[`Step ${row.step}: ${formatDuration(row.durationNs)}`, `Slowest: rank ${row.slowestRank}`, row.remark]
            .join('\n')
            .trim()}
          onPick={() => onPick(row)}
        >
          <rect
            x={LEFT_PX + column * columnPx}
            y={y(row.durationNs)}
            width={columnPx > 4 ? columnPx - 1 : columnPx}
            height={y(0) - y(row.durationNs)}
            fill={keys[Number(row.remark !== '')].colour}
          />
        </Mark>
      ))}
      <text x={LEFT_PX} y={height - 3} fill={theme.quietText}>
        step {ordered[0].step}
      </text>
      <text x={width} y={height - 3} textAnchor="end" fill={theme.quietText}>
        {ordered[ordered.length - 1].step}
      </text>
    </>
  );
}

export function StepsPanel(): JSX.Element {
  const { theme } = useTheme();
  const [view, setView] = useState<'steps' | 'loops'>('steps');
  const remarks = (): JSX.Element => <Segments label="Show" options={VIEWS} value={view} onChange={setView} />;
  if (view === 'loops') return <TablePanel key="loops" spec={LOOPS} remarks={remarks} />;
  return (
    <TablePanel key="steps" spec={STEPS} remarks={remarks}>
      {({ rows, pick }) => (
        <Chart title="Length of each step" keys={keysOf(theme)}>
          {(room) => rows.length > 0 && <StepColumns rows={rows} onPick={pick} {...room} />}
        </Chart>
      )}
    </TablePanel>
  );
}
