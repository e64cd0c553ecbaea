import { max, scaleLinear, sum } from 'd3';
import type { JSX } from 'react';
import { Chart, type ChartKey, type ChartRoom, fitLabel, labelWidthPx, Mark } from './chart.tsx';

export interface Bar {
  label: string;
  /** Stacked from the left. */
  parts: { value: number; colour: string }[];
  /** The least and the greatest, drawn as a line through the bar. */
  spread?: [number, number];
  hint: string;
  onPick?(): void;
}

interface BarChartProps {
  title: string;
  keys?: ChartKey[];
  /** As many as fit are drawn, from the first. */
  bars: Bar[];
  format(value: number): string;
}

/** No chart is tall enough for more. */
export const MOST_BARS = 60;
const VALUE_PX = 58;

function Bars({ bars: all, format, width, height, theme }: BarChartProps & ChartRoom): JSX.Element {
  const bars = all.slice(0, Math.max(1, Math.floor(height / 19)));
  const pitch = Math.min(28, height / bars.length);
  const left =
    labelWidthPx(
      bars.map(({ label }) => label),
      width * 0.38,
    ) + 10;
  const totalOf = (bar: Bar): number => sum(bar.parts, ({ value }) => value);
  const reachOf = (bar: Bar): number => Math.max(totalOf(bar), bar.spread?.[1] ?? 0);
  const x = scaleLinear([0, max(bars, reachOf) || 1], [left, width - VALUE_PX]);
  return (
    <>
      {bars.map((bar, place) => {
        const y = (place + 0.5) * pitch;
        return (
          <Mark key={bar.hint} hint={bar.hint} onPick={bar.onPick}>
            <rect y={y - pitch / 2} width={width} height={pitch} fill={theme.background} />
            <text x={left - 10} y={y + 4} textAnchor="end">
              {fitLabel(bar.label, left - 9)}
            </text>
            {bar.parts.map(({ value, colour }, part) => (
              <rect
                key={colour}
                x={x(sum(bar.parts.slice(0, part), (before) => before.value))}
                y={y - pitch * 0.34}
                width={x(value) - left}
                height={pitch * 0.68}
                fill={colour}
              />
            ))}
            {bar.spread && (
              <path
                d={`M${x(bar.spread[0])} ${y - 3}v6m0-3H${x(bar.spread[1])}m0-3v6`}
                fill="none"
                stroke={theme.text}
              />
            )}
            <text x={x(reachOf(bar)) + 6} y={y + 4} fill={theme.quietText}>
              {format(totalOf(bar))}
            </text>
          </Mark>
        );
      })}
      <path d={`M${left - 0.5} 0V${bars.length * pitch}`} stroke={theme.grid} />
    </>
  );
}

export function BarChart(props: BarChartProps): JSX.Element {
  return (
    <Chart title={props.title} keys={props.keys}>
      {(room) => <Bars {...props} {...room} />}
    </Chart>
  );
}
