import type { JSX } from 'react';
import { createStore, useStore } from 'zustand';
import { formatCount } from '../../base/units.ts';
import type { EventId } from '../../protocol/events.ts';
import { Icon, IconButton } from '../shell/icons.tsx';
import { report } from '../state/page.ts';
import type { Session } from '../state/session.ts';
import { perSession, useSession } from '../state/session.ts';
import { changeView, useView } from '../state/view-store.ts';
import { showEvent } from './navigation.ts';
import { currentViewport } from './screen.ts';

export const SEARCH_INPUT_ID = 'search';

interface SearchState {
  text: string;
  /** Null while they are being counted. */
  total: number | null;
  /** The match that the search last went to, and its place among them all. */
  match: { id: EventId; position: number } | null;
}

const searchOf = perSession((session) => {
  const store = createStore<SearchState>(() => ({ text: '', total: null, match: null }));
  session.view.subscribe(({ view }, before) => {
    if (view.ranks !== before.view.ranks && store.getState().text !== '') recount(session);
  });
  return store;
});

/** Searches run one after another, since each goes on from the selection that the one before it left. */
const queueOf = perSession(() => ({ last: Promise.resolve(), life: new AbortController() }));

/** Counts and highlights the matches, and with a direction goes to one. */
async function ask(session: Session, direction: 'next' | 'previous' | null, signal: AbortSignal): Promise<void> {
  const text = searchOf(session).getState().text.trim();
  const viewport = currentViewport(session);
  if (!viewport || text === '' || signal.aborted) return;
  const { view, info, range } = viewport;
  const fromNs = direction === 'previous' ? range.toNs : range.fromNs;
  const request = { clock: view.clock, text, ranks: view.ranks, direction, after: view.selection, fromNs };
  const { total, names, event, position } = await session.query('search', request, signal);
  if (signal.aborted) return;
  searchOf(session).setState({ total, match: event && { id: event.id, position } });
  const highlighted = names.flatMap((name) => info.names[name]?.text ?? []);
  if (JSON.stringify(highlighted) !== JSON.stringify(view.highlighted)) changeView(session, { highlighted });
  if (event) showEvent(session, event, 'reveal');
}

export function findMatch(session: Session, direction: 'next' | 'previous' | null): void {
  const queue = queueOf(session);
  const { signal } = queue.life;
  queue.last = queue.last.then(() => ask(session, direction, signal)).catch(report);
}

function recount(session: Session): void {
  const queue = queueOf(session);
  queue.life.abort();
  queue.life = new AbortController();
  searchOf(session).setState({ total: null, match: null });
  findMatch(session, null);
}

function type(session: Session, text: string): void {
  searchOf(session).setState({ text });
  if (text.trim() === '') changeView(session, { highlighted: [] });
  recount(session);
}

export function Search(): JSX.Element {
  const session = useSession();
  const { text, total, match } = useStore(searchOf(session));
  const isOnMatch = useView(({ view }) => view.selection === match?.id);
  const position = match && isOnMatch ? `${formatCount(match.position)} of ` : '';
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
      <output className="quiet">{total === null ? '' : total === 0 ? 'none' : position + formatCount(total)}</output>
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
