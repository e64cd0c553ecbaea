import { format, mean, rollups, sum } from 'd3';
import type { JSX } from 'react';
import type { Efficiency } from '../../protocol/efficiency.ts';
import type { GpuRow, GpuTimes } from '../../protocol/gpu.ts';
import { CallKind } from '../../protocol/vocabulary.ts';
import { GPU, GPU_COLLECTIVES, GPU_STEPS } from '../../reports/tables/gpu.ts';
import { colourOfKind, type Theme } from '../../scene/theme.ts';
import { RankColumns, type TimeSeries } from '../charts/rank-columns.tsx';
import { showPlace } from '../panels/show-row.ts';
import { TablePanel } from '../panels/table-panel.tsx';
import { useTheme } from '../shell/theme-choice.ts';
import { useSession } from '../state/session.ts';
import { markRanks } from '../timeline/navigation.ts';

const percent = format('.0%');

/** A column for each list of rows, with their mean. */
function seriesOf(theme: Theme, columns: GpuTimes[][]): TimeSeries[] {
  const parts: [string, string, (row: GpuTimes) => number][] = [
    ['Compute', colourOfKind(theme, CallKind.gpuCompute), (row) => row.computeNs],
    ['Exposed communication', colourOfKind(theme, CallKind.gpuCommunication), (row) => row.exposedNs],
    ['Copies', colourOfKind(theme, CallKind.gpuCopy), (row) => row.copyNs],
    ['Idle', theme.dim, (row) => row.idleNs - row.unrecordedNs],
  ];
  return parts
    .map(([text, colour, nsOf]) => ({
      text,
      colour,
      timeNs: Float64Array.from(columns, (rows) => mean(rows, nsOf) ?? 0),
    }))
    .filter(({ timeNs }) => timeNs.some((ns) => ns > 0));
}

function Figures({ efficiency }: { efficiency: Efficiency }): JSX.Element {
  const figures = [
    ['Computing', efficiency.parallel, 'Mean compute time, over the longest span'],
    ['Load balance', efficiency.loadBalance, 'Mean compute time, over the most that any rank has'],
  ] as const;
  return (
    <>
      {figures.map(
        ([title, share, hint]) =>
          share !== null && (
            <span key={title} className="figure" title={hint}>
              <span className="quiet">{title}</span> <strong>{percent(share)}</strong>
            </span>
          ),
      )}
    </>
  );
}

export function GpuPanel(): JSX.Element {
  const session = useSession();
  const { theme } = useTheme();
  const chartOf = (rows: GpuRow[]): JSX.Element => (
    <RankColumns
      title="GPU time on each rank"
      ranks={rows.map(({ rank }) => rank)}
      series={seriesOf(
        theme,
        rows.map((row) => [row]),
      )}
      onPick={(ranks) => markRanks(session, ranks)}
    />
  );
  return (
    <TablePanel spec={GPU} remarks={({ efficiency }) => <Figures efficiency={efficiency} />}>
      {({ rows }) => chartOf(rows)}
    </TablePanel>
  );
}

export function GpuStepsPanel(): JSX.Element {
  const session = useSession();
  const { theme } = useTheme();
  return (
    <TablePanel spec={GPU_STEPS}>
      {({ rows }) => {
        const steps = rollups(
          rows,
          (own) => own,
          ({ step }) => step,
        ).sort((a, b) => a[0] - b[0]);
        const show = (picked: number[]): void => {
          const ranges = rows.filter(({ step }) => picked.includes(step)).map(({ range }) => range);
          const range = ranges.reduce((a, b) => ({
            fromNs: Math.min(a.fromNs, b.fromNs),
            toNs: Math.max(a.toNs, b.toNs),
          }));
          showPlace(session, { range });
        };
        return (
          <RankColumns
            title="GPU time in each step, mean of the ranks"
            columnsAre="Step"
            ranks={steps.map(([step]) => step)}
            series={seriesOf(
              theme,
              steps.map(([, own]) => own),
            )}
            onPick={show}
          />
        );
      }}
    </TablePanel>
  );
}

export function GpuCollectivesPanel(): JSX.Element {
  const session = useSession();
  const { theme } = useTheme();
  return (
    <TablePanel spec={GPU_COLLECTIVES}>
      {({ rows }) => {
        const waitsNs = new Map(
          rollups(
            rows,
            (own) => sum(own, ({ waitNs }) => waitNs),
            ({ lastRank }) => lastRank,
          ),
        );
        const ranks = [...new Set(rows.flatMap((row) => (row.lastRank === null ? [] : row.ranks)))].sort(
          (a, b) => a - b,
        );
        const timeNs = Float64Array.from(ranks, (rank) => waitsNs.get(rank) ?? 0);
        return (
          ranks.length > 0 && (
            <RankColumns
              title="Who came last, by the wait of the first member"
              ranks={ranks}
              series={[{ text: 'Wait', colour: colourOfKind(theme, CallKind.waiting), timeNs }]}
              onPick={(picked) => markRanks(session, picked)}
            />
          )
        );
      }}
    </TablePanel>
  );
}
