import { area, line, scaleLinear } from 'd3';
import type { JSX } from 'react';
import { formatTime } from '../../base/units.ts';
import type { EfficiencyOverTime } from '../../protocol/efficiency.ts';
import type { TimeRange } from '../../protocol/view.ts';
import { CallKind } from '../../protocol/vocabulary.ts';
import { colourOfKind, type Theme } from '../../scene/theme.ts';
import { useTheme } from '../shell/theme-choice.ts';
import { Chart, type ChartRoom, Mark } from './chart.tsx';

interface EfficiencyChartProps {
  bins: EfficiencyOverTime;
  onPick(range: TimeRange): void;
}

const LEFT_PX = 36;
const AXIS_PX = 18;

function seriesOf(
  theme: Theme,
): { factor: 'parallel' | 'loadBalance' | 'communication'; text: string; colour: string }[] {
  return [
    { factor: 'parallel', text: 'Parallel efficiency', colour: theme.text },
    { factor: 'loadBalance', text: 'Load balance', colour: colourOfKind(theme, CallKind.waiting) },
    { factor: 'communication', text: 'Communication', colour: colourOfKind(theme, CallKind.pointToPoint) },
  ];
}

function Plot({ bins, onPick, width, height, theme }: EfficiencyChartProps & ChartRoom): JSX.Element {
  const { fromNs, toNs, parallel } = bins;
  const binNs = (toNs - fromNs) / parallel.length;
  const x = scaleLinear([fromNs, toNs], [LEFT_PX, width]);
  const y = scaleLinear([0, 1], [height - AXIS_PX, 6]);
  const xOfBin = (_: number, bin: number): number => x(fromNs + (bin + 0.5) * binNs);
  const series = seriesOf(theme);
  const ticks = x.ticks(Math.max(2, width / 110));
  const timeText = (timeNs: number, stepNs: number): string => formatTime(timeNs, stepNs, toNs);
  return (
    <>
      {[0, 0.5, 1].map((share) => (
        <g key={share}>
          <path d={`M${LEFT_PX} ${Math.round(y(share)) + 0.5}H${width}`} stroke={theme.grid} />
          <text x={LEFT_PX - 6} y={y(share) + 4} textAnchor="end" fill={theme.quietText}>
            {100 * share}%
          </text>
        </g>
      ))}
      {ticks.map((tick) => (
        <text
          key={tick}
          x={x(tick)}
          y={height - 3}
          textAnchor={x(tick) > width - 24 ? 'end' : 'middle'}
          fill={theme.quietText}
        >
          {timeText(tick, ticks[1] - ticks[0])}
        </text>
      ))}
      <path
        d={area<number>(xOfBin, y(0), y).defined(Number.isFinite)(parallel) ?? ''}
        fill={theme.text}
        opacity={0.08}
      />
      {series.toReversed().map(({ factor, colour }) => (
        <path
          key={factor}
          d={line<number>(xOfBin, y).defined(Number.isFinite)(bins[factor]) ?? ''}
          fill="none"
          stroke={colour}
          strokeWidth={factor === 'parallel' ? 2 : 1.5}
          strokeLinejoin="round"
          strokeLinecap="round"
        />
      ))}
      {Array.from(parallel.keys()).map((bin) => {
        const range = { fromNs: fromNs + bin * binNs, toNs: fromNs + (bin + 1) * binNs };
        const figures = series
          .filter(({ factor }) => bins[factor][bin] >= 0)
          .map(({ factor, text }) => `${text}: ${Math.round(100 * bins[factor][bin])}%`);
        const hint = [`${timeText(range.fromNs, binNs)} to ${timeText(range.toNs, binNs)}`, ...figures].join('\n');
        return (
          <Mark key={range.fromNs} hint={hint} onPick={() => onPick(range)}>
            <rect
              x={x(range.fromNs)}
              width={x(range.toNs) - x(range.fromNs)}
              height={y(0)}
              fill="none"
              pointerEvents="all"
            />
          </Mark>
        );
      })}
    </>
  );
}

/** The factors of the POP model for each slice of the run. */
export function EfficiencyChart(props: EfficiencyChartProps): JSX.Element {
  const { theme } = useTheme();
  return (
    <Chart title="Efficiency over time" keys={seriesOf(theme)}>
      {(room) => <Plot {...props} {...room} />}
    </Chart>
  );
}
