import { interpolateLab, max, range, scaleSqrt } from 'd3';
import type { JSX } from 'react';
import { countOf, formatBytes, formatCount } from '../../base/units.ts';
import type { PairRow } from '../../reports/tables/matrix.ts';
import { Chart, type ChartRoom, Mark } from './chart.tsx';
import { labelStep } from './rank-bins.ts';
import { formatRun, type Traffic, trafficOf } from './traffic.ts';

interface MatrixChartProps {
  pairs: PairRow[];
  rankCount: number;
  measure: 'bytes' | 'messages';
  onPick(traffic: Traffic): void;
}

const LEFT_PX = 52;
const AXIS_PX = 30;
const KEY_PX = 100;
const KEY_STEPS = 5;
const MOST_CELLS_ACROSS = 64;

function Cells({ pairs, rankCount, measure, onPick, width, height, theme }: MatrixChartProps & ChartRoom): JSX.Element {
  const ranksPerCell = Math.ceil(rankCount / MOST_CELLS_ACROSS);
  const across = Math.ceil(rankCount / ranksPerCell);
  const side = Math.max(20, Math.min(height - AXIS_PX, width - LEFT_PX - KEY_PX));
  const pitch = side / across;
  const cells = trafficOf(pairs, rankCount, ranksPerCell);
  const most = max(cells, (cell) => cell[measure]) || 1;
  // The least traffic still differs from none.
  const strength = scaleSqrt([0, most], [0.14, 1]);
  const ramp = interpolateLab(theme.track, theme.accent);
  const format = measure === 'bytes' ? formatBytes : (count: number): string => formatCount(Math.round(count));
  const seam = pitch > 8 ? 1 : 0;
  return (
    <g transform={`translate(${LEFT_PX},0)`} fill={theme.quietText}>
      <rect width={side} height={side} fill={theme.track} />
      {cells.map((cell) => {
        const route = `${formatRun(cell.senders)} → ${formatRun(cell.receivers)}`;
        const [x, y] = [cell.receivers, cell.senders].map(([first]) => (first / ranksPerCell) * pitch);
        return (
          <Mark
            key={route}
            hint={`${route}: ${countOf(cell.messages, 'message')}, ${formatBytes(cell.bytes)}`}
            onPick={() => onPick(cell)}
          >
            <rect
              x={x + seam / 2}
              y={y + seam / 2}
              width={pitch - seam}
              height={pitch - seam}
              fill={ramp(strength(cell[measure]))}
              shapeRendering="crispEdges"
            />
          </Mark>
        );
      })}
      {range(0, across, labelStep(pitch, 8 + `${rankCount}`.length * 8)).map((cell) => (
        <g key={cell}>
          <text x="-5" y={(cell + 0.5) * pitch + 4} textAnchor="end">
            {cell * ranksPerCell}
          </text>
          <text x={(cell + 0.5) * pitch} y={side + 13} textAnchor="middle">
            {cell * ranksPerCell}
          </text>
        </g>
      ))}
      <text transform={`translate(${10 - LEFT_PX},${side / 2}) rotate(-90)`} textAnchor="middle">
        Sender
      </text>
      <text x={side / 2} y={side + 27} textAnchor="middle">
        Receiver
      </text>
      {range(KEY_STEPS).map((step) => {
        const value = most * ((KEY_STEPS - step) / KEY_STEPS) ** 2;
        return (
          <g key={step} transform={`translate(${side + 18},${step * 17})`}>
            <rect width="12" height="16" fill={ramp(strength(value))} />
            <text x="18" y="12">
              {format(value)}
            </text>
          </g>
        );
      })}
    </g>
  );
}

export function MatrixChart(props: MatrixChartProps): JSX.Element {
  const title = `${props.measure === 'bytes' ? 'Bytes' : 'Messages'} from rank to rank`;
  return <Chart title={title}>{(room) => <Cells {...props} {...room} />}</Chart>;
}
