import type { JSX } from 'react';
import { useStore } from 'zustand';
import { messageOf } from '../../base/errors.ts';
import { type Parting, partingsOf } from '../../reports/compare/parting.ts';
import { partingSentences } from '../../reports/compare/parting-words.ts';
import { type Run, runOf, whyUnfinished } from '../../reports/compare/run.ts';
import { changeSentences } from '../../reports/compare/sentences.ts';
import type { PanelEntry } from '../panels/panel-list.ts';
import { Scroller } from '../panels/scroller.tsx';
import { showPlace } from '../panels/show-row.ts';
import { report } from '../state/page.ts';
import { infoOf, perSession, type Session, useSession } from '../state/session.ts';
import { changeView } from '../state/view-store.ts';
import { askEvent, showEvent } from '../timeline/navigation.ts';
import { useTask } from '../use-task.ts';
import { changeComparison, runsOf, useRunB } from './runs.ts';
import { ScalingView } from './scaling.tsx';

export const COMPARISON_PANEL = 'Comparison';
const MOST_PARTINGS = 50;

const factsOf = perSession((session): Promise<Run> => runOf(infoOf(session).title, session.query));

interface Compared {
  runs: [Run, Run];
  /** Where just one run came to its end: the hung one and the healthy one, and where they part. */
  hang: { sessions: Session[]; names: string[]; partings: Parting[] } | null;
}

async function compare(a: Session, b: Session, signal: AbortSignal): Promise<Compared> {
  const runs: Compared['runs'] = [
    { ...(await factsOf(a)), name: 'A' },
    { ...(await factsOf(b)), name: 'B' },
  ];
  const [isAHung, isBHung] = runs.map((run) => whyUnfinished(run) !== undefined);
  if (isAHung === isBHung) return { runs, hang: null };
  const [sessions, names] = isAHung
    ? [
        [a, b],
        ['A', 'B'],
      ]
    : [
        [b, a],
        ['B', 'A'],
      ];
  const [hung, healthy] = sessions.map((session, at) => ({
    name: names[at],
    query: session.query,
    info: infoOf(session),
  }));
  return { runs, hang: { sessions, names, partings: await partingsOf(hung, healthy, signal) } };
}

/** Selects the call in each run, lines the runs up on them, and goes there. */
async function showParting(a: Session, sessions: Session[], { hung, healthy }: Parting): Promise<void> {
  const events = await Promise.all([hung, healthy].map((call, at) => call && askEvent(sessions[at], call.id)));
  const [inA, inB] = sessions[0] === a ? events : events.toReversed();
  if (inA && inB) changeComparison(a, { lineUp: 'event', shiftNs: inA.startNs - inB.startNs });
  // A call that never returned lasts to the end, so the healthy run's call gives the zoom.
  const leading = events[1] ? 1 : 0;
  const event = events[leading];
  if (event) showEvent(sessions[leading], event, 'fill');
  for (const [at, session] of sessions.entries()) changeView(session, { selection: events[at]?.id ?? null });
}

function Line({ text, onPick }: { text: string; onPick?(): void }): JSX.Element {
  return (
    <li>
      {onPick ? (
        <button type="button" onClick={onPick}>
          {text}
        </button>
      ) : (
        text
      )}
    </li>
  );
}

function ComparisonPanel(): JSX.Element {
  const session = useSession();
  const runB = useRunB();
  const { result, error, isPending } = useTask(runB && String(runB.key), ({ signal }) =>
    compare(session, runB as Session, signal),
  );
  if (!result || isPending) return <p className="empty">{error ? messageOf(error) : 'Analysing…'}</p>;
  const { runs, hang } = result;
  const [verdict, ...more] = changeSentences(...runs);
  const isPart = [session, runB as Session].some((run) => infoOf(run).fingerprint.includes('-'));
  const parted = hang ? partingSentences(hang.partings, hang.names[0], hang.names[1]) : [];
  const linesOf = (sentences: typeof more): JSX.Element[] =>
    sentences.map(({ text, place }) => (
      <Line key={text} text={text} onPick={place && (() => showPlace(session, place))} />
    ));
  return (
    <Scroller label="What changed" className="sentences">
      <ul>{linesOf(hang ? [verdict] : [verdict, ...more])}</ul>
      {isPart && (
        <p className="quiet">
          A run here is only a part of a trace. Lengths and findings are of the whole; the rest is of the part.
        </p>
      )}
      {hang && (
        <>
          <h3 className="caption">Where the runs part</h3>
          <ul>
            {parted.slice(0, MOST_PARTINGS).map(({ text, first }) => (
              <Line key={text} text={text} onPick={() => showParting(session, hang.sessions, first).catch(report)} />
            ))}
            {parted.length === 0 && <Line text="On no rank that both runs have do their calls differ." />}
            {parted.length > MOST_PARTINGS && <Line text="rankline compare --json lists every rank." />}
          </ul>
          <h3 className="caption">Findings</h3>
          <ul>{linesOf(more)}</ul>
        </>
      )}
    </Scroller>
  );
}

function ScalingPanel(): JSX.Element {
  const session = useSession();
  const sessions = [session, ...useStore(runsOf(session), ({ others }) => others)];
  const { result, error } = useTask(sessions.map(({ key }) => key).join(), () => Promise.all(sessions.map(factsOf)));
  return result ? <ScalingView runs={result} /> : <p className="empty">{error ? messageOf(error) : 'Analysing…'}</p>;
}

/** The tabs that come with a second run. */
export function useComparisonPanels(): PanelEntry[] {
  const session = useSession();
  const { others, shown } = useStore(runsOf(session));
  const sizes = new Set([session, ...others].map((run) => infoOf(run).worldSize ?? infoOf(run).processes.length));
  return [
    ...(shown ? [{ title: COMPARISON_PANEL, Panel: ComparisonPanel }] : []),
    ...(sizes.size > 1 ? [{ title: 'Scaling', Panel: ScalingPanel }] : []),
  ];
}
