import { stepTable } from '../analysis/steps/step-table.ts';
import { repetitionOf } from '../analysis/steps/steps.ts';
import { firstWhere } from '../base/search.ts';
import type { StepBand, StepQueries, StepTable } from '../protocol/steps.ts';
import type { OpenTrace } from './open-trace.ts';
import { type Answers, scopeOf } from './query-context.ts';

/** On a larger trace, a picture does not wait for the steps to be found; a later one has them. */
const MOST_AWAITED_CALLS = 2e6;
const LEAST_PIECE_PX = 3;

const wholeTables = new WeakMap<OpenTrace, { clockKey: string; table: Promise<StepTable | null>; isReady: boolean }>();

export const STEP_ANSWERS: Answers<keyof StepQueries> = {
  async stepTable(request, query) {
    const steps = await query.open.steps();
    const table = await stepTable(query.open.analysis.context, steps, scopeOf(request, query));
    return table ?? { cannotTell: steps.explanation };
  },

  async loopTable(request, query) {
    const { loops } = await repetitionOf(query.open.analysis.context, query.open.axis('aligned'));
    if (loops.length === 0) return { cannotTell: 'The calls of this run do not repeat.' };
    const { hasRank } = scopeOf(request, query);
    return { rows: loops.filter(({ ranks }) => ranks.some(hasRank)) };
  },

  async stepBand({ clock, fromNs, toNs, widthPx, mustWait }, query) {
    const { open } = query;
    if (!open.alignment) return null;
    let whole = wholeTables.get(open);
    // A clock that is lined up is a new object in each request.
    const clockKey = JSON.stringify(clock);
    if (whole?.clockKey !== clockKey) {
      const scope = { ...scopeOf({ clock, range: null }, query), pacer: open.pacer };
      const made = {
        clockKey,
        isReady: false,
        table: open.steps().then((steps) => stepTable(open.analysis.context, steps, scope)),
      };
      made.table.then(
        () => Object.assign(made, { isReady: true }),
        () => {},
      );
      wholeTables.set(open, made);
      whole = made;
    }
    const isLarge = open.trace.lanes.reduce((sum, { callCount }) => sum + callCount, 0) > MOST_AWAITED_CALLS;
    const table = whole.isReady || mustWait || !isLarge ? await whole.table : null;
    if (!table) return null;
    const { rows, areFound } = table;
    const pieces: StepBand['pieces'] = [];
    const leastNs = (LEAST_PIECE_PX * (toNs - fromNs)) / widthPx;
    for (let at = firstWhere(rows, (row) => row.startNs + row.durationNs > fromNs); rows[at]?.startNs < toNs; at++) {
      const { step, startNs, durationNs, remark } = rows[at];
      const last = pieces.at(-1);
      const piece = { step, count: 1, fromNs: startNs, toNs: startNs + durationNs, standsOut: remark !== '' };
      if (!last || last.toNs - last.fromNs >= leastNs || durationNs >= leastNs) pieces.push(piece);
      else Object.assign(last, { count: last.count + 1, toNs: piece.toNs });
    }
    return { pieces, areFound };
  },
};
