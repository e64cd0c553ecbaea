import type { QueryKind } from '../protocol/engine.ts';
import { fullSummary } from '../protocol/summary.ts';
import { ANALYSIS_ANSWERS } from './analysis-queries.ts';
import { COMPARE_ANSWERS } from './compare-queries.ts';
import { CONVERT_ANSWERS } from './convert.ts';
import { COUNTER_ANSWERS } from './counter-queries.ts';
import { GPU_ANSWERS } from './gpu-queries.ts';
import { PAGE_ANSWERS } from './page-queries.ts';
import type { Answers } from './query-context.ts';
import { SHARE_ANSWERS } from './share.ts';
import { SKELETON_ANSWERS } from './skeleton-queries.ts';
import { STACK_ANSWERS } from './stack-queries.ts';
import { STEP_ANSWERS } from './step-queries.ts';
import { TABLE_ANSWERS } from './table-queries.ts';
import { describeEvent } from './views/describe.ts';
import { eventAt } from './views/hit.ts';
import { hitMarksOf } from './views/hit-layer.ts';
import { countHits } from './views/hits.ts';
import { search } from './views/search.ts';
import { tileOf } from './views/tile.ts';

/** How each question about the open trace is answered. */
export const ANSWERS: Answers<Exclude<QueryKind, 'status' | 'opened'>> = {
  ...CONVERT_ANSWERS,
  ...SHARE_ANSWERS,
  ...ANALYSIS_ANSWERS,
  ...TABLE_ANSWERS,
  ...STACK_ANSWERS,
  ...STEP_ANSWERS,
  ...SKELETON_ANSWERS,
  ...GPU_ANSWERS,
  ...COUNTER_ANSWERS,
  ...PAGE_ANSWERS,
  ...COMPARE_ANSWERS,
  info: (_request, { open }) => open.info(),
  summary: async (_request, { open }) => fullSummary(await open.summary()),
  sparseSummary: (_request, { open }) => open.summary(),
  tile: (request, { open, traceRevision, summaryLayer }) =>
    tileOf(open.trace, open.axis(request.clock), request, traceRevision, summaryLayer),
  event: ({ clock, id }, { open }) => describeEvent(open.trace, open.axis(clock), id),
  search,
  hitCount: countHits,
  hitMarks: hitMarksOf,
  lineUp: (request, { open, pacer }) => open.lineUps.answer(request, pacer),
  hit(request, { open }) {
    const id = eventAt(open.trace, open.axis(request.clock), request);
    return id && describeEvent(open.trace, open.axis(request.clock), id);
  },
};
