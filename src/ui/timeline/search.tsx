import type { JSX } from 'react';
import { create } from 'zustand';
import { formatCount } from '../../base/units.ts';
import { engine, report, useSession } from '../session.ts';
import { Icon, IconButton } from '../shell/icons.tsx';
import { changeView } from '../state/view-store.ts';
import { showEvent } from './navigation.ts';
import { currentPlan } from './screen.ts';

export const SEARCH_INPUT_ID = 'search';

const useSearch = create<{ text: string; total: number | null }>(() => ({ text: '', total: null }));

useSession.subscribe((now, before) => {
  if (now.status.traceId !== before.status.traceId) useSearch.setState({ text: '', total: null });
});

/** Counts and highlights the matches, and with a direction goes to one. */
async function ask(direction: 'next' | 'previous' | null): Promise<void> {
  const { text } = useSearch.getState();
  const plan = currentPlan();
  if (!plan || text.trim() === '') return;
  const { view, info, range } = plan;
  const { total, names, event } = await engine.query('search', {
    clock: view.clock,
    text: text.trim(),
    ranks: view.ranks,
    direction: direction ?? 'next',
    after: view.selection,
    fromNs: direction === 'previous' ? range.toNs : range.fromNs,
  });
  if (text !== useSearch.getState().text || info !== currentPlan()?.info) return;
  useSearch.setState({ total });
  const highlighted = names.map((name) => info.names[name].text);
  if (JSON.stringify(highlighted) !== JSON.stringify(view.highlighted)) changeView({ highlighted });
  if (direction && event) showEvent(event, 'reveal');
}

let searching = Promise.resolve();

/** Searches run one after another, since each goes on from the selection that the one before it left. */
export function findMatch(direction: 'next' | 'previous'): void {
  searching = searching.then(() => ask(direction)).catch(report);
}

function type(text: string): void {
  useSearch.setState({ text, total: null });
  if (text.trim() === '') changeView({ highlighted: [] });
  else searching = searching.then(() => (text === useSearch.getState().text ? ask(null) : undefined)).catch(report);
}

export function Search(): JSX.Element {
  const { text, total } = useSearch();
  return (
    <search className="field search">
      <Icon name="search" />
      <input
        id={SEARCH_INPUT_ID}
        type="search"
        aria-label="Search calls, markers and paths"
        placeholder="Search calls, markers, paths"
        autoComplete="off"
        spellCheck={false}
        value={text}
        onChange={(event) => type(event.target.value)}
        onKeyDown={(event) => event.key === 'Enter' && findMatch(event.shiftKey ? 'previous' : 'next')}
      />
      <output className="quiet">{total === null ? '' : total === 0 ? 'none' : formatCount(total)}</output>
      <IconButton
        icon="up"
        label="Previous match"
        shortcut="Shift+Enter"
        disabled={!total}
        onClick={() => findMatch('previous')}
      />
      <IconButton icon="down" label="Next match" shortcut="Enter" disabled={!total} onClick={() => findMatch('next')} />
    </search>
  );
}
