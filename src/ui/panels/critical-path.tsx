import { type JSX, useState } from 'react';
import { formatDuration } from '../../base/units.ts';
import { CallKind } from '../../protocol/vocabulary.ts';
import { CRITICAL_CALLS, CRITICAL_PATH } from '../../reports/tables/critical-path.ts';
import { colourOfKind } from '../../scene/theme.ts';
import { BarChart, MOST_BARS } from '../charts/bar-chart.tsx';
import { Segments } from '../shell/segments.tsx';
import { useTheme } from '../shell/theme-choice.ts';
import { useSession } from '../state/session.ts';
import { changeView, useView } from '../state/view-store.ts';
import { TablePanel } from './table-panel.tsx';

const SPLITS: ['rank' | 'call', string, string][] = [
  ['rank', 'By rank', 'The time that the path spends on each rank'],
  ['call', 'By call', 'The time that it spends in each call and region'],
];

function PathSwitch(): JSX.Element {
  const session = useSession();
  const isShown = useView(({ view }) => view.showsCriticalPath);
  return (
    <label className="check" title="Draw the critical path on the timeline (Y)">
      <input type="checkbox" checked={isShown} onChange={() => changeView(session, { showsCriticalPath: !isShown })} />
      Draw it
    </label>
  );
}

export function CriticalPathPanel(): JSX.Element {
  const { theme } = useTheme();
  const keys = [
    { text: 'Work', colour: colourOfKind(theme, CallKind.region) },
    { text: 'MPI', colour: colourOfKind(theme, CallKind.pointToPoint) },
  ];
  const [split, setSplit] = useState<'rank' | 'call'>('rank');
  const remarks = (): JSX.Element => (
    <>
      <Segments label="Split" options={SPLITS} value={split} onChange={setSplit} />
      <PathSwitch />
    </>
  );
  if (split === 'call') return <TablePanel key="call" spec={CRITICAL_CALLS} remarks={remarks} />;
  return (
    <TablePanel key="rank" spec={CRITICAL_PATH} remarks={remarks}>
      {({ rows, pick }) => (
        <BarChart
          title="Time on the critical path, by rank"
          keys={keys}
          format={formatDuration}
          bars={rows.slice(0, MOST_BARS).map((row) => ({
            label: `rank ${row.rank}`,
            parts: [row.workNs, row.timeNs - row.workNs].map((value, part) => ({ value, colour: keys[part].colour })),
            hint: `Rank ${row.rank}: ${formatDuration(row.timeNs)}, of which ${formatDuration(row.workNs)} is work`,
            onPick: () => pick(row),
          }))}
        />
      )}
    </TablePanel>
  );
}
