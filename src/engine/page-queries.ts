import { burstParts } from '../analysis/counters/burst-rows.ts';
import { hasOps, noMessages } from '../analysis/tables/recorded.ts';
import { eventParts } from '../analysis/tables/rows/events.ts';
import { messageParts } from '../analysis/tables/rows/messages.ts';
import { pageOf } from '../analysis/tables/rows/page.ts';
import { InputError } from '../base/errors.ts';
import { OpKind } from '../model/ops.ts';
import type { PageQueries } from '../protocol/rows/paged-tables.ts';
import type { Answers } from './answers.ts';
import { stepsIn } from './step-queries.ts';
import { scopeOf } from './table-scope.ts';

export const PAGE_ANSWERS: Answers<keyof PageQueries> = {
  async rowPage(request, asked) {
    const { open, pacer } = asked;
    if (!open.alignment) throw new InputError('the trace is still loading');
    const scope = scopeOf(request, asked);
    if (request.table === 'events')
      return pageOf(eventParts(open.analysis.context, await stepsIn(open), scope), request, pacer);
    if (request.table === 'bursts') return pageOf(burstParts(open.analysis.context, scope), request, pacer);
    const isTold = open.trace.facts.sends || hasOps(open.trace, OpKind.send, OpKind.pairedSend);
    if (!isTold) return { cannotTell: noMessages(open.trace) };
    return pageOf(await messageParts(await open.diagnose(), scope), request, pacer);
  },
};
