import type { JSX } from 'react';
import { useStore } from 'zustand';
import type { Landmarks } from '../../protocol/compare.ts';
import type { ComparedRuns } from '../../protocol/view.ts';
import { report } from '../state/page.ts';
import { type Session, useSession } from '../state/session.ts';
import { useView } from '../state/view-store.ts';
import { askEvent } from '../timeline/navigation.ts';
import { useTask } from '../use-task.ts';
import { changeComparison } from './runs.ts';

function stepStartOf({ stepNumbers, stepStartNs }: Landmarks, step: number): number {
  return stepStartNs[stepNumbers.indexOf(step)] ?? NaN;
}

/** Chooses the moment of each run at which the two timelines meet. */
export function LineUpChoice({ runB, comparison }: { runB: Session; comparison: ComparedRuns }): JSX.Element {
  const session = useSession();
  const views = [useView(({ view }) => view), useStore(runB.view, ({ view }) => view)];
  const runs = [session, runB];
  const { result: marks } = useTask(JSON.stringify([runB.key, views.map(({ clock }) => clock)]), ({ signal }) =>
    Promise.all(runs.map((run, at) => run.query('landmarks', { clock: views[at].clock }, signal))),
  );
  const stepsOfB = new Set(marks?.[1].stepNumbers);
  const firstStep = marks?.[0].stepNumbers.find((step) => stepsOfB.has(step));
  async function momentsOf(lineUp: ComparedRuns['lineUp']): Promise<number[]> {
    if (typeof lineUp === 'number') return marks?.map((own) => stepStartOf(own, lineUp)) ?? [];
    if (lineUp === 'init') return marks?.map(({ initEndNs }) => initEndNs ?? NaN) ?? [];
    if (lineUp === 'start') return [0, 0];
    const events = await Promise.all(views.map(({ selection }, at) => selection && askEvent(runs[at], selection)));
    return events.map((event) => event?.startNs ?? NaN);
  }
  const choose = (lineUp: ComparedRuns['lineUp']): void => {
    momentsOf(lineUp).then(
      ([inA, inB]) => Number.isFinite(inA - inB) && changeComparison(session, { lineUp, shiftNs: inA - inB }),
      report,
    );
  };
  const { lineUp } = comparison;
  const hasSelections = views.every(({ selection }) => selection);
  return (
    <>
      <label className="runs-line-up">
        <span className="quiet">Line up on</span>
        <select
          className="button"
          value={typeof lineUp === 'number' ? 'step' : lineUp}
          onChange={({ target: { value } }) => choose(value === 'step' ? (firstStep as number) : (value as 'start'))}
        >
          <option value="start">the start</option>
          <option value="init" disabled={!marks?.every(({ initEndNs }) => initEndNs !== null)}>
            the end of MPI_Init
          </option>
          <option value="step" disabled={firstStep === undefined}>
            a step
          </option>
          <option value="event" disabled={!hasSelections}>
            {hasSelections || lineUp === 'event' ? 'the selected events' : 'an event: select one in each run'}
          </option>
        </select>
      </label>
      {typeof lineUp === 'number' && (
        <input
          className="button step-number"
          type="number"
          aria-label="Step"
          defaultValue={lineUp}
          onChange={({ target }) => choose(target.valueAsNumber)}
        />
      )}
      {lineUp === 'event' && hasSelections && (
        <button type="button" className="link" onClick={() => choose('event')}>
          Line up again
        </button>
      )}
    </>
  );
}
