import type { JSX } from 'react';
import { useStore } from 'zustand';
import { isSameRun } from '../../protocol/compared-view.ts';
import { describeTrace } from '../../protocol/info.ts';
import { IconButton } from '../shell/icons.tsx';
import { infoOf, SessionContext, useSession, useTraceInfo } from '../state/session.ts';
import { useView } from '../state/view-store.ts';
import { Details } from '../timeline/details.tsx';
import { Timeline } from '../timeline/timeline.tsx';
import { CompareWith } from './compare-with.tsx';
import { LineUpChoice } from './line-up.tsx';
import { swapRuns } from './open-runs.ts';
import { changeComparison, releaseRuns, runsOf } from './runs.ts';
import './compare.css';

/** The bar that names both runs, and under it the timeline of run B. */
export function SecondRun(): JSX.Element | null {
  const session = useSession();
  const { title } = useTraceInfo();
  const comparison = useView(({ view }) => view.comparison);
  const { others, shown: runB } = useStore(runsOf(session));
  if (!comparison) return null;
  const { runs, shown } = comparison;
  const end = (): void => {
    for (const run of releaseRuns(session)) run.close();
  };
  return (
    <>
      <section className="compare-bar" aria-label="Compared runs">
        <span className="run-letter">A ↑</span>
        <strong title={title}>{title}</strong>
        <span className="run-letter">B ↓</span>
        {runs.length === 1 ? (
          <strong title={runs[0].title}>{runs[0].title}</strong>
        ) : (
          <select
            className="button"
            aria-label="Run B"
            value={shown}
            onChange={({ target }) =>
              changeComparison(session, { shown: Number(target.value), lineUp: 'start', shiftNs: 0 })
            }
          >
            {runs.map((run, at) => (
              <option key={run.fingerprint} value={at}>
                {run.title + (others.some((other) => isSameRun(infoOf(other), run)) ? '' : ' (not open)')}
              </option>
            ))}
          </select>
        )}
        <span className="quiet">
          {runB ? describeTrace(infoOf(runB), infoOf(runB).durationNs.aligned) : 'is not open. Add it with'}
        </span>
        {!runB && <CompareWith className="button" />}
        <span className="spring" />
        {runB && <LineUpChoice key={runB.key} runB={runB} comparison={comparison} />}
        {runB && (
          <button
            type="button"
            className="button"
            title="Make B the run that the other is compared with"
            onClick={() => swapRuns(session)}
          >
            Swap
          </button>
        )}
        <IconButton icon="close" label="End the comparison" onClick={end} />
      </section>
      {runB && (
        <SessionContext key={runB.key} value={runB}>
          <div className="stage">
            <Timeline testId="timeline-b" />
            <Details />
          </div>
        </SessionContext>
      )}
    </>
  );
}
