import { type JSX, useState } from 'react';
import type { Run } from '../../reports/compare/run.ts';
import {
  type ScalingKind,
  scalingAssumption,
  scalingCells,
  scalingOf,
  scalingPlotOf,
} from '../../reports/compare/scaling.ts';
import type { Graphic } from '../../scene/graphics.ts';
import { drawScalingPlot } from '../../scene/scaling-plot.ts';
import { Chart } from '../charts/chart.tsx';
import { Scroller } from '../panels/scroller.tsx';
import { Segments } from '../shell/segments.tsx';

const KINDS: [ScalingKind, string, string][] = [
  ['strong', 'Strong', 'Every run solves the same problem'],
  ['weak', 'Weak', 'The problem grows in step with the ranks'],
];
const ANCHORS = { left: 'start', center: 'middle', right: 'end' } as const;

function elementOf(graphic: Graphic, key: number): JSX.Element | null {
  if (graphic.type === 'rect') {
    const { x, y, width, height, fill } = graphic;
    return <rect key={key} {...{ x, y, width, height, fill }} />;
  }
  if (graphic.type === 'path') {
    const { lines, stroke, strokeWidth, dash } = graphic;
    return (
      <path
        key={key}
        d={lines.map((line) => `M${line}`).join('')}
        fill="none"
        strokeDasharray={dash?.join()}
        {...{ stroke, strokeWidth }}
      />
    );
  }
  if (graphic.type !== 'text') return null;
  const { x, y, text, fill, align = 'left' } = graphic;
  return (
    <text key={key} x={x} y={y + 4} fill={fill} textAnchor={ANCHORS[align]}>
      {text}
    </text>
  );
}

/** POP's scaling table and its plot. */
export function ScalingView({ runs }: { runs: Run[] }): JSX.Element {
  const [kind, setKind] = useState<ScalingKind>('strong');
  const scaling = scalingOf(runs, kind);
  if (!scaling)
    return (
      <p className="empty">Scaling needs runs of different sizes that came to their end. Add them with Compare with.</p>
    );
  const [header, ...lines] = scalingCells(scaling);
  const cellsOf = (cells: string[], Cell: 'th' | 'td'): JSX.Element[] =>
    [...scaling.rows.keys()].map((run) => (
      <Cell key={run} className="number" title={scaling.rows[run].name}>
        {cells[run + 1]}
      </Cell>
    ));
  return (
    <div className="split">
      <div className="table scaling">
        <div className="table-bar">
          <span className="quiet hint">{scalingAssumption(scaling)}</span>
          <span className="spring" />
          <Segments label="Scaling" options={KINDS} value={kind} onChange={setKind} />
        </div>
        <Scroller label="Table of scaling">
          <table>
            <thead>
              <tr>
                <th>{header[0]}</th>
                {cellsOf(header, 'th')}
              </tr>
            </thead>
            <tbody>
              {lines.map((cells) => (
                <tr key={cells[0]}>
                  <th scope="row">{cells[0]}</th>
                  {cellsOf(cells, 'td')}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      </div>
      <Chart title="Scaling">
        {({ width, height, theme }) =>
          drawScalingPlot(scalingPlotOf(scaling), { x: 0, y: 0, width, height }, theme).map(elementOf)
        }
      </Chart>
    </div>
  );
}
