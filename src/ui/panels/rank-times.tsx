import { format } from 'd3';
import type { JSX } from 'react';
import { isCannotTell } from '../../protocol/answer.ts';
import type { RankTimes } from '../../protocol/tables.ts';
import type { CallKind } from '../../protocol/vocabulary.ts';
import { RANKS, type RankRow } from '../../reports/tables/ranks.ts';
import { colourOfKind, KIND_LABELS } from '../../scene/theme.ts';
import { RankColumns } from '../charts/rank-columns.tsx';
import { useTheme } from '../shell/theme-choice.ts';
import { useSession } from '../state/session.ts';
import { markRanks } from '../timeline/navigation.ts';
import { TablePanel } from './table-panel.tsx';

const percent = format('.0%');

function Efficiency({ efficiency }: Pick<RankTimes, 'efficiency'>): JSX.Element | null {
  if (isCannotTell(efficiency)) return null;
  const figures = [
    ['Load balance', efficiency.loadBalance, 'Mean time outside MPI, over the most that any rank has'],
    ['Communication', efficiency.communication, 'The most time outside MPI that any rank has, over the elapsed time'],
    ['Parallel efficiency', efficiency.parallel, 'Load balance times communication efficiency'],
  ] as const;
  return (
    <>
      {figures.map(([title, share, hint]) => (
        <span key={title} className="figure" title={hint}>
          <span className="quiet">{title}</span> <strong>{percent(share)}</strong>
        </span>
      ))}
    </>
  );
}

function TimesChart({ times, rows }: { times: RankTimes; rows: RankRow[] }): JSX.Element {
  const session = useSession();
  const { theme } = useTheme();
  const kinds = times.kindNs.map((timeNs, kind) => ({
    text: KIND_LABELS[kind as CallKind],
    colour: colourOfKind(theme, kind),
    timeNs,
  }));
  const series = [{ text: 'Outside calls', colour: theme.dim, timeNs: times.outsideNs }, ...kinds]
    .map((part) => ({ ...part, timeNs: Float64Array.from(rows, ({ at }) => part.timeNs[at]) }))
    .filter(({ timeNs }) => timeNs.some((ns) => ns > 0));
  return (
    <RankColumns
      title="Time on each rank, by kind of call"
      ranks={rows.map(({ at }) => times.ranks[at])}
      series={series}
      onPick={(picked) => markRanks(session, picked)}
    />
  );
}

export function RankTimesPanel(): JSX.Element {
  return (
    <TablePanel spec={RANKS} remarks={({ efficiency }) => <Efficiency efficiency={efficiency} />}>
      {({ reply, rows }) => <TimesChart times={reply} rows={rows} />}
    </TablePanel>
  );
}
