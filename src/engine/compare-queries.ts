import { callSequenceOf } from '../analysis/compare/call-sequence.ts';
import { landmarksOf } from '../analysis/compare/landmarks.ts';
import type { CompareQueries } from '../protocol/compare.ts';
import type { Answers } from './query-context.ts';

export const COMPARE_ANSWERS: Answers<keyof CompareQueries> = {
  landmarks: async ({ clock }, { open }) => landmarksOf(open.analysis.context, await open.steps(), open.axis(clock)),
  callSequence: (request, { open }) => callSequenceOf(open.analysis.context, request),
};
