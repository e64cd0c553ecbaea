import { lab } from 'd3';
import { type JSX, useState } from 'react';
import { fitFunction } from '../../scene/samples.ts';
import { Chart, type ChartKey, fitLabel, Mark } from '../charts/chart.tsx';
import type { FlameBox } from './flame-nodes.ts';
import './stacks.css';

const ROW_PX = 18;
/** The chart's title, legend and margins. */
const AROUND_PX = 72;
const SMALLEST_SHARE = 0.001;

interface Placed {
  box: FlameBox;
  /** The names from the root down to it. */
  path: string[];
  /** As shares of the width. */
  left: number;
  width: number;
}

/** The box at `focus` and its callers take the whole width. */
function place(root: FlameBox, focus: string[]): Placed[] {
  const placed: Placed[] = [];
  const add = (box: FlameBox, path: string[], left: number, width: number): void => {
    placed.push({ box, path, left, width });
    const focused = box.children.find(({ name }) => name === focus[path.length]);
    let next = left;
    for (const child of focused && width === 1 ? [focused] : box.children) {
      const share = child === focused && width === 1 ? 1 : (width * child.size) / box.size;
      if (share >= SMALLEST_SHARE) add(child, [...path, child.name], next, share);
      next += share;
    }
  };
  add(root, [], 0, 1);
  return placed;
}

/** Callers above what they call, each as wide as its time. A click widens a box to the whole chart. */
export function FlameGraph({ title, keys, root }: { title: string; keys?: ChartKey[]; root: FlameBox }): JSX.Element {
  const [focus, setFocus] = useState<string[]>([]);
  const placed = place(root, focus);
  const rows = 1 + placed.reduce((deepest, { path }) => Math.max(deepest, path.length), 0);
  return (
    <div className="flame" style={{ minHeight: AROUND_PX + Math.max(3, rows) * ROW_PX }} data-testid="flame-graph">
      <Chart title={title} keys={keys}>
        {({ width: chartPx }) =>
          placed.map(({ box, path, left, width }) => {
            const [x, y, widthPx] = [left * chartPx, path.length * ROW_PX, width * chartPx];
            return (
              <Mark key={JSON.stringify(path)} hint={box.hint} onPick={() => setFocus(path)}>
                <rect x={x} y={y} width={Math.max(0.5, widthPx - 1)} height={ROW_PX - 1} rx="2" fill={box.colour} />
                {widthPx > 28 && (
                  <text x={x + 4} y={y + 12.5} fill={lab(box.colour).l > 57 ? '#14181f' : '#ffffff'}>
                    {fitFunction(box.name || 'All', (name) => fitLabel(name, widthPx - 8))}
                  </text>
                )}
              </Mark>
            );
          })
        }
      </Chart>
    </div>
  );
}
