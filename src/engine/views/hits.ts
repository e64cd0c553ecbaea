// The events that a search finds, kept from one query to the next, and their count.

import { WITHOUT_STEPS } from '../../analysis/steps/steps.ts';
import { EventRows, eventBlocksOf } from '../../analysis/tables/rows/events.ts';
import { EventHits } from '../../analysis/tables/rows/hits.ts';
import type { SearchTerm } from '../../protocol/events.ts';
import { type Filter, parseFilter } from '../../protocol/filter/parse.ts';
import type { HitCount, HitCountRequest } from '../../protocol/hits.ts';
import type { ClockChoice } from '../../protocol/info.ts';
import { findColumn } from '../../protocol/rows/batch.ts';
import { EVENT_COLUMNS } from '../../protocol/rows/paged-tables.ts';
import type { OpenTrace } from '../open-trace.ts';
import { type QueryContext, scopeOf } from '../query-context.ts';

const COUNT_MS = 200;
/** The filter that is drawn, and the one that is being typed. */
const KEPT = 2;

const kept = new WeakMap<OpenTrace, Map<string, Promise<EventHits>>>();

function filterOf({ text, isFilter }: SearchTerm): Filter | null {
  if (isFilter) return parseFilter(text, EVENT_COLUMNS);
  const columns = ['name', 'path'].map((name) => findColumn(EVENT_COLUMNS, name));
  return { kind: 'or', parts: columns.map((column) => ({ kind: 'contains', column, text: text.trim() })) };
}

export function hitsOf(open: OpenTrace, clock: ClockChoice, term: SearchTerm): Promise<EventHits> {
  const key = JSON.stringify([clock, term.text, term.isFilter === true]);
  const filter = filterOf(term);
  const known = kept.get(open) ?? new Map<string, Promise<EventHits>>();
  // Finding the steps takes longer than most searches.
  const steps = /step/i.test(term.text) && open.alignment ? open.steps() : Promise.resolve(WITHOUT_STEPS);
  const hits =
    known.get(key) ??
    steps.then(
      (known) => new EventHits(open.trace, new EventRows(open.analysis.context, open.axis(clock), known), filter),
    );
  known.delete(key);
  kept.set(open, new Map([...known, [key, hits] as const].slice(-KEPT)));
  return hits;
}

export async function countHits(
  { clock, ranks, filter, cursor }: HitCountRequest,
  query: QueryContext,
): Promise<HitCount> {
  const { lanes, pacer } = scopeOf({ clock, ranks, range: null }, query);
  const hits = await hitsOf(query.open, clock, { text: filter, isFilter: true });
  const dueMs = performance.now() + COUNT_MS;
  let count = 0;
  for (let { lane, part } = cursor; lane < lanes.length; lane++, part = 0) {
    const blocks = eventBlocksOf(lanes[lane]);
    while (part < blocks.length) {
      count += hits.at(lanes[lane], blocks[part++])?.count ?? 0;
      if (!pacer.isDue()) continue;
      await pacer.pause();
      if (performance.now() > dueMs)
        return { count, next: { lane, part }, progress: (lane + part / blocks.length) / lanes.length };
    }
  }
  return { count, next: null, progress: 1 };
}
