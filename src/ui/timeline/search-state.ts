// The search box takes a few words to look for, or a filter on the columns of the `events` table.
import { createStore } from 'zustand';
import type { EventId } from '../../protocol/events.ts';
import { looksLikeFilter } from '../../protocol/filter/complete.ts';
import { mistakeIn } from '../../protocol/filter/parse.ts';
import type { FilterError } from '../../protocol/filter/tokens.ts';
import type { HitCount } from '../../protocol/hits.ts';
import type { PageCursor } from '../../protocol/rows/paged-tables.ts';
import { EVENT_COLUMNS } from '../../protocol/rows/paged-tables.ts';
import { askOfTable } from '../panels/table-question.tsx';
import { report } from '../state/page.ts';
import { infoOf, perSession, type Session } from '../state/session.ts';
import { changeView, currentView } from '../state/view-store.ts';
import { showEvent } from './navigation.ts';
import { currentViewport } from './screen.ts';

interface SearchState {
  text: string;
  isFilter: boolean;
  mistake: FilterError | null;
  /** Null while they are being counted. */
  total: number | null;
  /** Of a count that takes long, from 0 to 1. */
  progress: number | null;
  /** The match that the search last went to, and its place among them all. */
  match: { id: EventId; position: number } | null;
}

const NOTHING_FOUND = { total: null, progress: null, match: null };

export const searchOf = perSession((session) => {
  const store = createStore<SearchState>(() => ({ text: '', isFilter: false, mistake: null, ...NOTHING_FOUND }));
  session.view.subscribe(({ view }, before) => {
    const { text } = store.getState();
    // A link or a figure has brought its own filter.
    if (view.filter !== before.view.filter && view.filter !== queueOf(session).drawn) typeSearch(session, view.filter);
    else if ((view.ranks !== before.view.ranks || view.clock !== before.view.clock) && text !== '') recount(session);
  });
  const { filter } = currentView(session);
  if (filter !== '') queueMicrotask(() => typeSearch(session, filter));
  return store;
});

/** Searches run one after another, since each goes on from the selection that the one before it left. */
const queueOf = perSession(() => ({ last: Promise.resolve(), life: new AbortController(), drawn: '' }));

function draw(session: Session, filter: string, highlighted: string[]): void {
  const view = currentView(session);
  if (filter !== queueOf(session).drawn) askOfTable(session, 'events', { where: filter });
  queueOf(session).drawn = filter;
  if (filter !== view.filter || JSON.stringify(highlighted) !== JSON.stringify(view.highlighted)) {
    changeView(session, { filter, highlighted });
  }
}

/** The hits are drawn only once they are counted, so the timeline never waits for a filter that may yet be stopped. */
async function countFilter(session: Session, filter: string, signal: AbortSignal): Promise<void> {
  const { clock, ranks } = currentView(session);
  let total = 0;
  for (let cursor: PageCursor | null = { lane: 0, part: 0 }; cursor; ) {
    const { count, next, progress }: HitCount = await session.query(
      'hitCount',
      { clock, ranks, filter, cursor },
      signal,
    );
    if (signal.aborted) return;
    [total, cursor] = [total + count, next];
    searchOf(session).setState(next ? { progress } : { total, progress: null });
  }
  draw(session, filter, []);
}

/** Counts and highlights the matches, and with a direction goes to one. */
async function ask(session: Session, direction: 'next' | 'previous' | null, signal: AbortSignal): Promise<void> {
  const { text: typed, isFilter, mistake } = searchOf(session).getState();
  const text = typed.trim();
  if (text === '' || mistake || signal.aborted) return;
  if (isFilter && !direction) return countFilter(session, text, signal);
  const viewport = currentViewport(session);
  if (!viewport) return;
  const { view, info, range } = viewport;
  const fromNs = direction === 'previous' ? range.toNs : range.fromNs;
  const request = { clock: view.clock, text, isFilter, ranks: view.ranks, direction, after: view.selection, fromNs };
  const { total, names, event, position } = await session.query('search', request, signal);
  if (signal.aborted) return;
  searchOf(session).setState({ total, match: event && { id: event.id, position } });
  draw(
    session,
    isFilter ? text : '',
    names.flatMap((name) => info.names[name]?.text ?? []),
  );
  if (event) showEvent(session, event, 'reveal');
}

export function findMatch(session: Session, direction: 'next' | 'previous' | null): void {
  const queue = queueOf(session);
  const { signal } = queue.life;
  queue.last = queue.last.then(() => ask(session, direction, signal)).catch(report);
}

export function stopSearch(session: Session): void {
  const queue = queueOf(session);
  queue.life.abort();
  queue.life = new AbortController();
  searchOf(session).setState(NOTHING_FOUND);
}

function recount(session: Session): void {
  stopSearch(session);
  findMatch(session, null);
}

export function typeSearch(session: Session, text: string): void {
  const mistake = looksLikeFilter(text) ? mistakeIn(text, EVENT_COLUMNS) : undefined;
  // A name such as `gemm<float>` starts as a comparison does.
  const isName =
    mistake && infoOf(session).names.some((name) => name.text.toLowerCase().includes(text.trim().toLowerCase()));
  const isFilter = mistake !== undefined && !isName;
  searchOf(session).setState({ text, isFilter, mistake: isFilter ? mistake : null });
  if (text.trim() === '') draw(session, '', []);
  recount(session);
}
