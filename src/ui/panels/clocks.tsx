import type { JSX } from 'react';
import type { ClockReport } from '../../protocol/analysis.ts';
import type { ClockChoice } from '../../protocol/info.ts';
import { Segments } from '../shell/segments.tsx';
import type { Session } from '../state/session.ts';
import { useSession } from '../state/session.ts';
import { currentView, resetView, useView } from '../state/view-store.ts';
import { markRanks } from '../timeline/navigation.ts';
import { Answered, useAnalysis } from './answer.tsx';
import { type Column, driftColumn, durationColumn, rankColumn } from './columns.ts';
import { Table } from './table.tsx';

const COLUMNS: Column<ClockReport['rows'][number]>[] = [
  rankColumn('Rank', (row) => row.rank),
  durationColumn('Offset', (row) => row.offsetNs, "What was added to the rank's own time"),
  driftColumn('Drift', (row) => row.driftPpm),
  durationColumn(
    'Uncertainty',
    (row) => row.uncertaintyNs ?? Number.NaN,
    'Empty where nothing bounds the clock from both sides',
  ),
];

const CLOCKS: [ClockChoice, string, string][] = [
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
function switchClock(session: Session, clock: ClockChoice): void {
  const view = currentView(session);
  if (clock !== view.clock) resetView(session, { ...view, clock, range: null, ruler: null });
}

export function ClockSwitch(): JSX.Element {
  const session = useSession();
  const clock = useView(({ view }) => view.clock);
  return <Segments label="Clocks" options={CLOCKS} value={clock} onChange={(choice) => switchClock(session, choice)} />;
}

export function ClocksPanel(): JSX.Element {
  const session = useSession();
  return (
    <Answered asked={useAnalysis('clocks', null)}>
      {({ method, explanation, rows }) => (
        <>
          <Table name="clocks" columns={COLUMNS} rows={rows} onPick={({ rank }) => markRanks(session, [rank])}>
            <strong>{METHODS[method]}</strong>
          </Table>
          <div className="remarks">
            <p>{explanation}</p>
            {method !== 'none' && <ClockSwitch />}
          </div>
        </>
      )}
    </Answered>
  );
}
