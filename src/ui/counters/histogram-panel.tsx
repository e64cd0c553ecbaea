import { type JSX, useState } from 'react';
import { formatBytes, formatCount, formatDuration, formatRanks } from '../../base/units.ts';
import type { HistogramItem, HistogramOf } from '../../protocol/counters.ts';
import { Answered, Scope, useAnalysis, useTableRequest } from '../panels/answer.tsx';
import { Segments } from '../shell/segments.tsx';
import { report } from '../state/page.ts';
import { useSession, useTraceInfo } from '../state/session.ts';
import { showEvent, showRanks } from '../timeline/navigation.ts';
import { HistogramChart, type PickedCell } from './histogram-chart.tsx';

const MOST_NAMES = 200;

const SUBJECTS: [HistogramOf['of'], string, string][] = [
  ['bursts', 'Bursts', 'The stretches of computation between calls'],
  ['calls', 'Calls', 'The length of each call'],
  ['messages', 'Messages', 'The size of each message, by its sender'],
];

/** Ranks against length or size. A click goes to the first item of a cell, and each further click to the next. */
export function HistogramPanel(): JSX.Element {
  const session = useSession();
  const { names, lanes } = useTraceInfo();
  const scope = useTableRequest();
  const [what, setWhat] = useState<HistogramOf>({ of: lanes[0]?.isGpuStream ? 'calls' : 'bursts', name: '' });
  const [weight, setWeight] = useState<'count' | 'sum'>('sum');
  const [picked, setPicked] = useState<{ cell: PickedCell; item: HistogramItem; question: string } | null>(null);
  const request = { ...scope, ...what };
  const question = JSON.stringify([request, weight]);
  const shown = picked?.question === question ? picked : null;
  const asked = useAnalysis('histogram', request);
  const isSize = what.of === 'messages';

  const pick = async (cell: PickedCell, step: number): Promise<void> => {
    const isAgain = shown && String([shown.cell.ranks[0], shown.cell.bins]) === String([cell.ranks[0], cell.bins]);
    const place = isAgain ? (shown.item.place + step + shown.item.total) % shown.item.total : 0;
    const item = await session.query('histogramItem', {
      ...request,
      ranks: formatRanks(cell.ranks),
      bins: cell.bins,
      place,
    });
    if (!item) return;
    setPicked({ cell, item, question });
    if (item.call) showEvent(session, item.call, 'fill');
    else showRanks(session, [item.rank], item.range);
  };
  const subject = isSize
    ? 'message size'
    : what.of === 'bursts'
      ? 'burst length'
      : `the length of ${what.name || 'calls'}`;
  const called = names.filter(({ calls }) => calls > 0).sort((a, b) => b.timeNs - a.timeNs);
  return (
    <>
      <div className="table-bar">
        <Scope range={scope.range} ranks={scope.ranks} />
        <span className="spring" />
        {shown && (
          <>
            <output>
              {formatCount(shown.item.place + 1)} of {formatCount(shown.item.total)}:{' '}
              {(isSize ? formatBytes : formatDuration)(shown.item.value)} on rank {shown.item.rank}
            </output>
            {(['Previous', 'Next'] as const).map((text, at) => (
              <button
                key={text}
                type="button"
                className="link"
                onClick={() => pick(shown.cell, 2 * at - 1).catch(report)}
              >
                {text}
              </button>
            ))}
          </>
        )}
        {what.of === 'calls' && (
          <select
            aria-label="Which calls"
            style={{ maxWidth: 220 }}
            value={what.name}
            onChange={({ target }) => setWhat({ ...what, name: target.value })}
          >
            <option value="">{lanes[0]?.isGpuStream ? 'All kernels' : 'All MPI calls'}</option>
            {called.slice(0, MOST_NAMES).map(({ text }) => (
              <option key={text} value={text}>
                {text.slice(0, 80)}
              </option>
            ))}
          </select>
        )}
        <Segments label="Of" options={SUBJECTS} value={what.of} onChange={(of) => setWhat({ of, name: '' })} />
        <Segments
          label="Colour"
          options={[
            ['sum', isSize ? 'Bytes' : 'Time'],
            ['count', 'Count'],
          ]}
          value={weight}
          onChange={setWeight}
        />
      </div>
      <Answered asked={asked}>
        {(histogram) => (
          <HistogramChart
            title={`Ranks against ${subject}`}
            of={what.of}
            histogram={histogram}
            weight={weight}
            picked={shown?.cell ?? null}
            onPick={(cell) => pick(cell, 1).catch(report)}
          />
        )}
      </Answered>
    </>
  );
}
