import { type JSX, useState } from 'react';
import { messageOf } from '../../base/errors.ts';
import { parseRanks } from '../../base/units.ts';
import { useSession, useTraceInfo } from '../state/session.ts';
import { changeView, useView } from '../state/view-store.ts';

export const RANK_FILTER_ID = 'rank-filter';

export function RankFilter(): JSX.Element {
  const session = useSession();
  const info = useTraceInfo();
  const ranks = useView(({ view }) => view.ranks);
  // Text that cannot be applied stays in the field, while the timeline keeps the last list that could.
  const [draft, setDraft] = useState<{ over: string; text: string; fault: string } | null>(null);
  const shown = draft?.over === ranks ? draft : null;
  function type(text: string): void {
    try {
      const isShown = parseRanks(text);
      if (!info.processes.some(({ rank }) => isShown(rank))) throw new Error('The trace has none of these ranks.');
      setDraft(null);
      changeView(session, { ranks: text, rowWindow: null });
    } catch (error) {
      setDraft({ over: ranks, text, fault: messageOf(error) });
    }
  }
  return (
    <div className="field rank-filter">
      <label htmlFor={RANK_FILTER_ID}>Ranks</label>
      <input
        id={RANK_FILTER_ID}
        placeholder="all, or 0-3,8"
        autoComplete="off"
        spellCheck={false}
        aria-invalid={shown !== null}
        value={shown?.text ?? ranks}
        onChange={(event) => type(event.target.value)}
      />
      {shown && (
        <p className="card fault" role="alert">
          {shown.fault}
        </p>
      )}
    </div>
  );
}
