import { histogramItemOf, histogramOf } from '../analysis/counters/histogram.ts';
import { ipcTileOf } from '../analysis/counters/ipc.ts';
import { noMessages } from '../analysis/tables/recorded.ts';
import type { CounterQueries } from '../protocol/counters.ts';
import { type Answers, scopeOf } from './query-context.ts';

export const COUNTER_ANSWERS: Answers<keyof CounterQueries> = {
  ipcTile({ clock, widthPx, lanes, fromNs, toNs }, { open, pacer }) {
    const scope = {
      axis: open.axis(clock),
      fromNs,
      toNs,
      lanes: lanes.flatMap((lane) => open.trace.lanes[lane] ?? []),
      pacer,
    };
    return ipcTileOf(open.analysis.context, scope, widthPx);
  },

  async histogram(request, query) {
    const { trace, analysis } = query.open;
    if (request.of === 'messages' && trace.lanes.every(({ sentMessages }) => sentMessages === 0))
      return { cannotTell: noMessages(trace) };
    const histogram = await histogramOf(analysis.context, scopeOf(request, query), request);
    return histogram.rows.some(({ cells }) => cells.length > 0)
      ? histogram
      : { cannotTell: `There are no such ${request.of} here.` };
  },

  histogramItem: (request, query) => histogramItemOf(query.open.analysis.context, scopeOf(request, query), request),
};
