import type { JSX } from 'react';
import type { RankGroup, Whereabouts } from '../../protocol/analysis.ts';
import type { PlacedCall } from '../../protocol/answer.ts';
import { WaitGraph } from '../charts/wait-graph.tsx';
import { Icon, type IconName } from '../shell/icons.tsx';
import { report } from '../state/page.ts';
import type { Session } from '../state/session.ts';
import { useSession } from '../state/session.ts';
import { useView } from '../state/view-store.ts';
import { showCalls } from '../timeline/navigation.ts';
import { Answered, useAnalysis } from './answer.tsx';
import { Scroller } from './scroller.tsx';

const MOST_GROUPS = 300;

const VERDICT_ICONS: Record<Whereabouts['verdict'], IconName> = {
  'still-running': 'info',
  finished: 'check',
  deadlock: 'error',
  'collective-mismatch': 'error',
  unfinished: 'error',
  'unsafe-send': 'warning',
  unknown: 'info',
};

const STATE_LABELS: Record<RankGroup['state'], string> = {
  deadlocked: 'Deadlocked',
  stopped: 'Stopped',
  blocked: 'Stuck behind',
  'in-flight': 'In flight',
  finished: 'Finished',
  unknown: 'Unknown',
};

function show(session: Session, ranks: number[], call: PlacedCall | null): void {
  showCalls(session, ranks, call ? [call.id] : []).catch(report);
}

function Groups({ verdict, sentence, groups }: Whereabouts): JSX.Element {
  const session = useSession();
  return (
    <Scroller label="Groups of ranks" className="groups">
      <p className="verdict">
        <Icon name={VERDICT_ICONS[verdict]} />
        <strong>{sentence}</strong>
      </p>
      <ul>
        {groups.slice(0, MOST_GROUPS).map((group) => (
          <li key={`${group.ranks[0]} ${group.sentence}`}>
            <button
              type="button"
              className="group"
              title="Show this on the timeline"
              onClick={() => show(session, group.ranks, group.call)}
            >
              <span className={`state ${group.state}`}>{STATE_LABELS[group.state]}</span>
              <span>{group.sentence}</span>
            </button>
          </li>
        ))}
      </ul>
      {groups.length > MOST_GROUPS && <p className="quiet more">and {groups.length - MOST_GROUPS} more groups</p>}
    </Scroller>
  );
}

export function WhereaboutsPanel(): JSX.Element {
  const session = useSession();
  const clock = useView(({ view }) => view.clock);
  return (
    <Answered asked={useAnalysis('whereabouts', { clock })}>
      {(whereabouts) => (
        <>
          <Groups {...whereabouts} />
          {(whereabouts.cycle.length > 0 || whereabouts.groups.some(({ waitsFor }) => waitsFor.length > 0)) && (
            <WaitGraph whereabouts={whereabouts} onPick={(...picked) => show(session, ...picked)} />
          )}
        </>
      )}
    </Answered>
  );
}
