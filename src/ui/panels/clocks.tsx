import type { JSX } from 'react';
import type { ClockReport } from '../../protocol/analysis.ts';
import type { CommonClock } from '../../protocol/info.ts';
import { commonClock } from '../../protocol/line-up.ts';
import { CLOCKS } from '../../reports/tables/clocks.ts';
import { Segments } from '../shell/segments.tsx';
import type { Session } from '../state/session.ts';
import { useSession } from '../state/session.ts';
import { currentView, resetView, useView } from '../state/view-store.ts';
import { TablePanel } from './table-panel.tsx';

const CHOICES: [CommonClock, string, string][] = [
  ['aligned', 'Aligned', 'Clocks corrected from what the program did'],
  ['raw', 'Raw', 'Times as each rank recorded them'],
];

const METHODS: Record<ClockReport['method'], string> = {
  none: 'Clocks are as recorded',
  collectives: 'Aligned by collectives',
  messages: 'Aligned by messages',
  'collectives+messages': 'Aligned by collectives and messages',
};

/** A range on one clock means nothing on the other, so ranges and their history go. */
function switchClock(session: Session, clock: CommonClock): void {
  const view = currentView(session);
  if (clock !== view.clock) resetView(session, { ...view, clock, range: null, ruler: null });
}

export function ClockSwitch(): JSX.Element {
  const session = useSession();
  const clock = useView(({ view }) => commonClock(view.clock));
  return (
    <Segments label="Clocks" options={CHOICES} value={clock} onChange={(choice) => switchClock(session, choice)} />
  );
}

export function ClocksPanel(): JSX.Element {
  return (
    <TablePanel spec={CLOCKS}>
      {({ reply: { method, explanation } }) => (
        <div className="remarks">
          <strong>{METHODS[method]}</strong>
          <p>{explanation}</p>
          {method !== 'none' && <ClockSwitch />}
        </div>
      )}
    </TablePanel>
  );
}
