import { eventParts } from '../analysis/tables/rows/events.ts';
import { pageOf } from '../analysis/tables/rows/page.ts';
import { InputError } from '../base/errors.ts';
import type { PageQueries } from '../protocol/rows/paged-tables.ts';
import type { Answers } from './answers.ts';
import { scopeOf } from './table-scope.ts';

export const PAGE_ANSWERS: Answers<keyof PageQueries> = {
  async rowPage(request, asked) {
    const { open, pacer } = asked;
    if (!open.alignment) throw new InputError('the trace is still loading');
    const scope = scopeOf(request, asked);
    return pageOf(await eventParts(open.analysis.context, scope), request, pacer);
  },
};
