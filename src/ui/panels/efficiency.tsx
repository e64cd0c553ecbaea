import type { JSX } from 'react';
import { isCannotTell } from '../../protocol/answer.ts';
import { FACTORS } from '../../reports/summary-tables.ts';
import { EfficiencyChart } from '../charts/efficiency-chart.tsx';
import { useSession } from '../state/session.ts';
import { changeView } from '../state/view-store.ts';
import { useAnalysis, useTableRequest } from './answer.tsx';
import './efficiency.css';

const BIN_COUNT = 60;

/** How efficient the whole run was, its largest loss and what to try. */
export function Headline(): JSX.Element | null {
  const { reply } = useAnalysis('headline', null);
  if (!reply) return null;
  const factors = FACTORS.flatMap(([key, words]) => {
    const share = reply.efficiency[key];
    return share === null ? [] : [{ words, share }];
  });
  return (
    <section className="efficiency" aria-label="Efficiency">
      <p>{reply.headline}</p>
      {factors.length > 0 && (
        <dl>
          {factors.map(({ words, share }) => (
            <div key={words}>
              <dt className="quiet">{words}</dt>
              <dd>{Math.round(100 * share)}%</dd>
            </div>
          ))}
        </dl>
      )}
    </section>
  );
}

/** Over the ruler's range and the shown ranks. */
export function EfficiencyPlot(): JSX.Element | null {
  const session = useSession();
  const { reply } = useAnalysis('efficiencyOverTime', { ...useTableRequest(), binCount: BIN_COUNT });
  if (!reply || isCannotTell(reply) || !reply.parallel.some(Number.isFinite)) return null;
  return <EfficiencyChart bins={reply} onPick={(range) => changeView(session, { range })} />;
}
