import { burstParts } from '../analysis/counters/burst-rows.ts';
import { type Steps, WITHOUT_STEPS } from '../analysis/steps/steps.ts';
import { hasOps, noMessages } from '../analysis/tables/recorded.ts';
import { eventParts } from '../analysis/tables/rows/events.ts';
import { messageParts } from '../analysis/tables/rows/messages.ts';
import { pageOf } from '../analysis/tables/rows/page.ts';
import { OpKind } from '../model/ops.ts';
import type { PageQueries, PageRequest } from '../protocol/rows/paged-tables.ts';
import type { OpenTrace } from './open-trace.ts';
import { type Answers, scopeOf } from './query-context.ts';

/** Beyond this many calls, finding the steps would keep a panel waiting for seconds. */
const MOST_CALLS_UNASKED = 1e6;

/** Finding a trace's steps takes longer than any filter, so it is left out where the answer can do without them. */
function stepsFor({ where, groupBy, first }: PageRequest, open: OpenTrace): Promise<Steps> | Steps {
  if (/step/i.test([where, groupBy, first?.order?.column].join(' '))) return open.steps();
  if (groupBy.length > 0) return WITHOUT_STEPS;
  const { lanes } = open.trace;
  const areMarked = lanes.some(({ series }) => series.some(({ kind }) => kind === 'step'));
  const isQuick = areMarked || lanes.reduce((sum, { callCount }) => sum + callCount, 0) <= MOST_CALLS_UNASKED;
  return isQuick || !first ? open.steps() : WITHOUT_STEPS;
}

export const PAGE_ANSWERS: Answers<keyof PageQueries> = {
  async rowPage(request, query) {
    const { open, pacer } = query;
    open.finalAlignment();
    const scope = scopeOf(request, query);
    if (request.table === 'events')
      return pageOf(eventParts(open.analysis.context, await stepsFor(request, open), scope), request, pacer);
    if (request.table === 'bursts') return pageOf(burstParts(open.analysis.context, scope), request, pacer);
    const isTold = open.trace.facts.sends || hasOps(open.trace, OpKind.send, OpKind.pairedSend);
    if (!isTold) return { cannotTell: noMessages(open.trace) };
    return pageOf(await messageParts(await open.diagnose(), await stepsFor(request, open), scope), request, pacer);
  },
};
