import { type JSX, useState } from 'react';
import { isCannotTell } from '../../protocol/answer.ts';
import type { FlameGraph as Flames } from '../../protocol/stacks.ts';
import type { TableRequest } from '../../protocol/tables.ts';
import { useRunB } from '../compare/runs.ts';
import { TwoFlames } from '../compare/two-flames.tsx';
import { Scope, useTableRequest } from '../panels/answer.tsx';
import { useTheme } from '../shell/theme-choice.ts';
import { useTraceInfo } from '../state/session.ts';
import { useQuery } from '../use-query.ts';
import { FlameGraph } from './flame-graph.tsx';
import { changeColours, differentialFlame, plainFlame } from './flame-nodes.ts';

type RankPair = [number, number];

function useFlames(request: TableRequest): Flames | string {
  const { reply, error } = useQuery('flameGraph', request);
  return !reply ? (error ?? 'Analysing…') : isCannotTell(reply) ? reply.cannotTell : reply;
}

function TwoRanks({ request, ranks }: { request: TableRequest; ranks: RankPair }): JSX.Element {
  const { theme } = useTheme();
  const slow = useFlames({ ...request, ranks: String(ranks[0]) });
  const typical = useFlames({ ...request, ranks: String(ranks[1]) });
  if (typeof slow === 'string') return <p className="empty">{slow}</p>;
  if (typeof typical === 'string') return <p className="empty">{typical}</p>;
  const { more, less } = changeColours(theme);
  return (
    <FlameGraph
      title={`Rank ${ranks[0]} against rank ${ranks[1]}`}
      keys={[
        { text: `More time on rank ${ranks[0]}`, colour: more },
        { text: `More time on rank ${ranks[1]}`, colour: less },
      ]}
      root={differentialFlame(slow.root, typical.root, theme, [`on rank ${ranks[0]}`, `on rank ${ranks[1]}`])}
    />
  );
}

function RankField({
  label,
  rank,
  onChange,
}: {
  label: string;
  rank: number;
  onChange(rank: number): void;
}): JSX.Element {
  const { processes } = useTraceInfo();
  return (
    <label>
      {label}{' '}
      <input
        type="number"
        className="rank-field"
        min={processes[0].rank}
        max={processes.at(-1)?.rank}
        defaultValue={rank}
        onChange={({ target }) =>
          processes.some((process) => process.rank === target.valueAsNumber) && onChange(target.valueAsNumber)
        }
      />
    </label>
  );
}

/** Where the time of the shown ranks went in the ruler's range, or how one rank differs from another. */
export function FlamePanel(): JSX.Element {
  const { theme } = useTheme();
  const request = useTableRequest();
  const flames = useFlames(request);
  const runB = useRunB();
  const [pair, setPair] = useState<RankPair | null>(null);
  if (typeof flames === 'string') return <p className="empty">{flames}</p>;
  const { root, hasSamples, slowRank, typicalRank } = flames;
  const suggested: RankPair | null = slowRank === null || typicalRank === null ? null : [slowRank, typicalRank];
  const title = hasSamples
    ? 'Time by stack'
    : 'Time in calls, by stack; record with --sample to see the time between them';
  const alone =
    root.totalNs === 0 ? (
      <p className="empty">Nothing with a stack happened here.</p>
    ) : (
      <FlameGraph title={title} root={plainFlame(root, theme)} />
    );
  return (
    <>
      <div className="table-bar">
        <Scope range={request.range} ranks={pair ? '' : request.ranks} />
        <span className="spring" />
        {pair && <RankField label="Rank" rank={pair[0]} onChange={(rank) => setPair([rank, pair[1]])} />}
        {pair && <RankField label="against" rank={pair[1]} onChange={(rank) => setPair([pair[0], rank])} />}
        {(pair || suggested) && (
          <button type="button" className="link" onClick={() => setPair(pair ? null : suggested)}>
            {pair ? 'Show all ranks' : 'Compare the slowest rank with a typical one'}
          </button>
        )}
      </div>
      <div className="flame-scroller">
        {pair && <TwoRanks request={request} ranks={pair} />}
        {!pair && (runB ? <TwoFlames runB={runB} request={request} alone={alone} /> : alone)}
      </div>
    </>
  );
}
