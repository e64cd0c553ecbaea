import { flameGraphOf } from '../analysis/stacks/flame-graph.ts';
import { functionTotals } from '../analysis/stacks/functions.ts';
import { groupLastStacks } from '../analysis/stacks/last-stacks.ts';
import { siteTotals } from '../analysis/stacks/sites.ts';
import { waitSiteTotals } from '../analysis/stacks/wait-sites.ts';
import { type Frame, siteIndexOf } from '../model/stacks/frame.ts';
import { hasSamples, hasStacks, stackOfCall } from '../model/stacks/lookup.ts';
import type { Trace } from '../model/trace.ts';
import type { CannotTell } from '../protocol/answer.ts';
import type { StackQueries } from '../protocol/stacks.ts';
import type { TableRequest } from '../protocol/tables.ts';
import { type Answers, type QueryContext, scopeOf } from './query-context.ts';
import { sampledFramesAt, sampleTileOf } from './views/sample-layer.ts';

const NO_STACKS: CannotTell = {
  cannotTell: 'This trace has no call stacks. `rankline record` takes them unless it is given --no-stacks.',
};
const NO_SAMPLES: CannotTell = { cannotTell: 'This trace has no samples. `rankline record --sample` takes them.' };

async function siteTable(request: TableRequest, query: QueryContext, by: 'line' | 'stack') {
  const { trace } = query.open;
  if (!hasStacks(trace)) return NO_STACKS;
  const table = await siteTotals(trace, scopeOf(request, query), by);
  const isWholeTrace = !request.range && !request.ranks;
  return isWholeTrace && table.rows.length === 0 ? NO_STACKS : table;
}

function framesOf(trace: Trace, call: { lane: number; row: number }): Frame[] {
  return trace.lanes[call.lane] ? stackOfCall(trace, call) : [];
}

export const STACK_ANSWERS: Answers<keyof StackQueries> = {
  siteTable: (request, query) => siteTable(request, query, 'line'),
  stackTable: (request, query) => siteTable(request, query, 'stack'),

  async functionTable(request, query) {
    const { trace } = query.open;
    const scope = scopeOf(request, query);
    return hasSamples(trace) ? { rows: await functionTotals(trace, scope, scope.processes) } : NO_SAMPLES;
  },

  async waitSites(request, query) {
    if (!hasStacks(query.open.trace)) return NO_STACKS;
    const { waits, aligned } = await query.open.diagnose();
    return { rows: await waitSiteTotals(query.open.trace, scopeOf(request, query), waits, aligned) };
  },

  sampleTile: (request, { open }) => sampleTileOf(open.trace, open.axis(request.clock), request),
  sampleAt: (request, { open }) => sampledFramesAt(open.trace, open.axis(request.clock), request),

  lastStacks(request, query) {
    const { trace } = query.open;
    if (!hasStacks(trace)) return NO_STACKS;
    if (!trace.facts.openCalls) return { cannotTell: 'This trace does not show where its ranks ended.' };
    return { rows: groupLastStacks(trace, scopeOf(request, query).processes) };
  },

  flameGraph(request, query) {
    const { trace } = query.open;
    const scope = scopeOf(request, query);
    return hasStacks(trace) ? flameGraphOf(trace, scope, scope.processes) : NO_STACKS;
  },

  callStack(call, { open }) {
    const frames = framesOf(open.trace, call);
    return { frames, site: siteIndexOf(frames) };
  },

  sourceLines({ call, frame }, { open: { trace } }) {
    const place = framesOf(trace, call)[frame];
    return place?.line ? (trace.sourceAround?.(place.file, place.line) ?? null) : null;
  },
};
