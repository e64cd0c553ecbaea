import { path as createPath, range } from 'd3';
import type { JSX } from 'react';
import { formatCount, formatRanks } from '../../base/units.ts';
import type { Whereabouts } from '../../protocol/analysis.ts';
import type { PlacedCall } from '../../protocol/answer.ts';
import { Chart, type ChartRoom, fitLabel, labelWidthPx, Mark } from './chart.tsx';

interface WaitNode {
  name: string;
  label: string;
  isCulprit: boolean;
  ranks: number[];
  call: PlacedCall | null;
  waitsFor: number[];
}

interface WaitGraphProps {
  whereabouts: Whereabouts;
  onPick(ranks: number[], call: PlacedCall | null): void;
}

const MOST_NODES = 8;
const NODE_HEIGHT_PX = 26;

/** A cycle's ranks, with the middle of a long one folded into a node. */
function nodesOfCycle({ cycle }: Whereabouts): WaitNode[] {
  const nodes = cycle.map(({ rank, call, label }) => ({ name: `${rank}`, label, ranks: [rank], call }));
  if (nodes.length > MOST_NODES) {
    const ranks = nodes.splice(MOST_NODES - 2, nodes.length - MOST_NODES + 1).flatMap((node) => node.ranks);
    nodes.splice(MOST_NODES - 2, 0, { name: '…', label: `${formatCount(ranks.length)} more ranks`, ranks, call: null });
  }
  return nodes.map((node, place) => ({ ...node, isCulprit: true, waitsFor: [(place + 1) % nodes.length] }));
}

function nodesOfGroups({ groups }: Whereabouts): WaitNode[] {
  return groups.slice(0, MOST_NODES).map(({ ranks, call, state, waitsFor }, place) => ({
    name: formatRanks(ranks, 2).replace(/ and .*/, ',…'),
    label:
      state === 'finished' ? 'finished' : `${state === 'stopped' ? 'last seen in' : 'in'} ${call?.name ?? 'no call'}`,
    isCulprit: state === 'deadlocked' || state === 'stopped',
    ranks,
    call,
    waitsFor: waitsFor.filter((other) => other < MOST_NODES && other !== place),
  }));
}

interface Spot {
  x: number;
  y: number;
  halfPx: number;
}

/** A bent arrow between two nodes' edges, so that two ranks which wait for each other get two arrows. */
function arrowBetween(from: Spot, to: Spot): string {
  const bend = { x: (from.x + to.x) / 2 + (to.y - from.y) * 0.2, y: (from.y + to.y) / 2 - (to.x - from.x) * 0.2 };
  const [start, end] = [from, to].map(({ x, y, halfPx }) => {
    const share = Math.min((halfPx + 3) / Math.abs(bend.x - x), (NODE_HEIGHT_PX / 2 + 3) / Math.abs(bend.y - y), 0.95);
    return { x: x + (bend.x - x) * share, y: y + (bend.y - y) * share };
  });
  const arrow = createPath();
  arrow.moveTo(start.x, start.y);
  arrow.quadraticCurveTo(bend.x, bend.y, end.x, end.y);
  for (const turn of [-0.45, 0.45]) {
    const angle = Math.atan2(bend.y - end.y, bend.x - end.x) + turn;
    arrow.moveTo(end.x, end.y);
    arrow.lineTo(end.x + Math.cos(angle) * 8, end.y + Math.sin(angle) * 8);
  }
  return arrow.toString();
}

function Ring({
  nodes,
  onPick,
  width,
  height,
  theme,
}: Pick<WaitGraphProps, 'onPick'> & ChartRoom & { nodes: WaitNode[] }): JSX.Element {
  const radiusY = Math.min(110, height / 2 - NODE_HEIGHT_PX / 2 - 6);
  const radiusX = Math.min(110, width * 0.15);
  // No node is at the very top or bottom, so that labels can go to the sides.
  const firstAngle = Math.PI * (nodes.length % 4 === 0 ? 1 + 1 / nodes.length : 1);
  const spots = range(nodes.length).map((place) => {
    const angle = firstAngle + (2 * Math.PI * place) / nodes.length;
    const halfPx = Math.max(15, labelWidthPx([nodes[place].name], 110) / 2 + 10);
    return { x: width / 2 + Math.cos(angle) * radiusX, y: height / 2 + Math.sin(angle) * radiusY, halfPx };
  });
  return (
    <>
      {nodes.flatMap((node, place) =>
        node.waitsFor.map((other) => (
          <path
            key={`${node.ranks[0]} ${other}`}
            d={other === place ? loopAt(spots[place]) : arrowBetween(spots[place], spots[other])}
            fill="none"
            stroke={node.isCulprit ? theme.danger : theme.quietText}
            strokeWidth="1.6"
            strokeLinecap="round"
          />
        )),
      )}
      {nodes.map(({ name, label, isCulprit, ranks, call }, place) => {
        const { x, y, halfPx } = spots[place];
        const isLeft = x < width / 2;
        const labelX = x + (isLeft ? -1 : 1) * (halfPx + 8);
        return (
          <Mark
            key={`${ranks[0]} ${label}`}
            hint={`${formatRanks(ranks, 8)}: ${label}`}
            onPick={() => onPick(ranks, call)}
          >
            <rect
              x={x - halfPx}
              y={y - NODE_HEIGHT_PX / 2}
              width={halfPx * 2}
              height={NODE_HEIGHT_PX}
              rx={NODE_HEIGHT_PX / 2}
              fill={isCulprit ? theme.danger : theme.dim}
            />
            <text x={x} y={y + 4} textAnchor="middle" fontWeight="600" fill={isCulprit ? theme.background : theme.text}>
              {fitLabel(name, 111)}
            </text>
            <text x={labelX} y={y + 4} textAnchor={isLeft ? 'end' : 'start'}>
              {fitLabel(label, isLeft ? labelX : width - labelX)}
            </text>
          </Mark>
        );
      })}
    </>
  );
}

/** For a rank that waits for itself. */
function loopAt({ x, y }: Spot): string {
  return `M${x - 8} ${y - 15}c-14-34 30-34 16 0m0 0l-1-8m1 8l7-5`;
}

export function WaitGraph({ whereabouts, onPick }: WaitGraphProps): JSX.Element {
  const hasCycle = whereabouts.cycle.length > 0;
  const nodes = hasCycle ? nodesOfCycle(whereabouts) : nodesOfGroups(whereabouts);
  const verb = whereabouts.verdict === 'unsafe-send' ? 'would wait' : 'waits';
  const title = hasCycle ? `The cycle: each rank ${verb} for the next` : 'Who waits for whom';
  return <Chart title={title}>{(room) => <Ring nodes={nodes} onPick={onPick} {...room} />}</Chart>;
}
