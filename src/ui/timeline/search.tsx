import type { JSX } from 'react';
import { createStore, useStore } from 'zustand';
import { formatCount } from '../../base/units.ts';
import { Icon, IconButton } from '../shell/icons.tsx';
import { report } from '../state/page.ts';
import type { Session } from '../state/session.ts';
import { perSession, useSession } from '../state/session.ts';
import { changeView } from '../state/view-store.ts';
import { showEvent } from './navigation.ts';
import { currentViewport } from './screen.ts';

export const SEARCH_INPUT_ID = 'search';

const searchOf = perSession(() =>
  createStore<{ text: string; total: number | null }>(() => ({ text: '', total: null })),
);

/** Counts and highlights the matches, and with a direction goes to one. */
async function ask(session: Session, direction: 'next' | 'previous' | null): Promise<void> {
  const { text } = searchOf(session).getState();
  const viewport = currentViewport(session);
  if (!viewport || text.trim() === '') return;
  const { view, info, range } = viewport;
  const { total, names, event } = await session.query('search', {
    clock: view.clock,
    text: text.trim(),
    ranks: view.ranks,
    direction: direction ?? 'next',
    after: view.selection,
    fromNs: direction === 'previous' ? range.toNs : range.fromNs,
  });
  if (text !== searchOf(session).getState().text || info !== currentViewport(session)?.info) return;
  searchOf(session).setState({ total });
  const highlighted = names.map((name) => info.names[name].text);
  if (JSON.stringify(highlighted) !== JSON.stringify(view.highlighted)) changeView(session, { highlighted });
  if (direction && event) showEvent(session, event, 'reveal');
}

let searching = Promise.resolve();

/** Searches run one after another, since each goes on from the selection that the one before it left. */
export function findMatch(session: Session, direction: 'next' | 'previous'): void {
  searching = searching.then(() => ask(session, direction)).catch(report);
}

function type(session: Session, text: string): void {
  searchOf(session).setState({ text, total: null });
  if (text.trim() === '') changeView(session, { highlighted: [] });
  else
    searching = searching
      .then(() => (text === searchOf(session).getState().text ? ask(session, null) : undefined))
      .catch(report);
}

export function Search(): JSX.Element {
  const session = useSession();
  const { text, total } = useStore(searchOf(session));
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
        onChange={(event) => type(session, event.target.value)}
        onKeyDown={(event) => event.key === 'Enter' && findMatch(session, event.shiftKey ? 'previous' : 'next')}
      />
      <output className="quiet">{total === null ? '' : total === 0 ? 'none' : formatCount(total)}</output>
      <IconButton
        icon="up"
        label="Previous match"
        shortcut="Shift+Enter"
        disabled={!total}
        onClick={() => findMatch(session, 'previous')}
      />
      <IconButton
        icon="down"
        label="Next match"
        shortcut="Enter"
        disabled={!total}
        onClick={() => findMatch(session, 'next')}
      />
    </search>
  );
}
