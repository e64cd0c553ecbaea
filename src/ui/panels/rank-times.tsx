import { format, range } from 'd3';
import { type JSX, useMemo } from 'react';
import { isCannotTell, type RankTimes, type TableRequest } from '../../protocol/analysis.ts';
import type { CallKind } from '../../protocol/vocabulary.ts';
import { colourOfKind, KIND_LABELS } from '../../scene/theme.ts';
import { RankColumns } from '../charts/rank-columns.tsx';
import { useTheme } from '../shell/theme-choice.ts';
import { useSession } from '../state/session.ts';
import { markRanks } from '../timeline/navigation.ts';
import { Answered, Scope, useAnalysis, useTableRequest } from './answer.tsx';
import { durationColumn, rankColumn } from './columns.ts';
import { Table } from './table.tsx';

const percent = format('.0%');

function Efficiency({ efficiency }: Pick<RankTimes, 'efficiency'>): JSX.Element {
  if (isCannotTell(efficiency)) return <span className="quiet">{efficiency.cannotTell}</span>;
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

function Times({ times, request }: { times: RankTimes; request: TableRequest }): JSX.Element {
  const session = useSession();
  const { theme } = useTheme();
  const { ranks, kindNs, outsideNs } = times;
  const { series, columns, rows } = useMemo(() => {
    const kinds = kindNs.map((timeNs, kind) => ({
      text: KIND_LABELS[kind as CallKind],
      colour: colourOfKind(theme, kind),
      timeNs,
    }));
    const used = [{ text: 'Outside calls', colour: theme.dim, timeNs: outsideNs }, ...kinds].filter(({ timeNs }) =>
      timeNs.some((ns) => ns > 0),
    );
    const timeColumns = used.map(({ text, timeNs }) => durationColumn(text, (row: number) => timeNs[row]));
    return {
      series: used,
      columns: [rankColumn('Rank', (row: number) => ranks[row]), ...timeColumns],
      rows: range(ranks.length),
    };
  }, [ranks, kindNs, outsideNs, theme]);
  return (
    <>
      <Table name="time per rank" columns={columns} rows={rows} onPick={(row) => markRanks(session, [ranks[row]])}>
        <Scope range={request.range} />
        <Efficiency efficiency={times.efficiency} />
      </Table>
      <RankColumns
        title="Time on each rank, by kind of call"
        ranks={ranks}
        series={series}
        onPick={(picked) => markRanks(session, picked)}
      />
    </>
  );
}

export function RankTimesPanel(): JSX.Element {
  const request = useTableRequest();
  return (
    <Answered asked={useAnalysis('rankTimes', request)}>
      {(times) => <Times times={times} request={request} />}
    </Answered>
  );
}
