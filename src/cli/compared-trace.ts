// `--compare`, for the commands that draw or share a trace.
import { Option } from 'commander';
import { comparisonWith, isSameRun } from '../protocol/compared-view.ts';
import type { TraceInfo } from '../protocol/info.ts';
import type { ViewSettings } from '../protocol/view.ts';
import type { OtherRun } from '../scene/pair.ts';
import { type TraceFlags, withTrace } from './open-engine.ts';

export interface CompareFlags extends TraceFlags {
  compare?: string;
}

export function compareOption(): Option {
  return new Option('--compare <trace>', 'show this run under the first, on one axis');
}

export function withRunB<Result>(
  { compare, memory }: CompareFlags,
  use: (runB: OtherRun | null) => Promise<Result>,
): Promise<Result> {
  if (compare === undefined) return use(null);
  return withTrace(compare, { memory }, async (trace) => use({ trace, info: await trace.query('info', null) }));
}

/** The view that `viewFor` gives on an axis as long as the longer run. A saved view of the same two keeps its line-up. */
export function viewOfBoth(
  info: TraceInfo,
  runB: OtherRun | null,
  viewFor: (info: TraceInfo) => ViewSettings,
): ViewSettings {
  if (!runB) return { ...viewFor(info), comparison: null };
  const [raw, aligned] = (['raw', 'aligned'] as const).map((clock) =>
    Math.max(info.durationNs[clock], runB.info.durationNs[clock]),
  );
  const view = viewFor({ ...info, durationNs: { raw, aligned } });
  const listed = view.comparison?.runs[view.comparison.shown];
  return {
    ...view,
    comparison: comparisonWith(listed && isSameRun(listed, runB.info) ? view.comparison : null, [runB.info]),
  };
}
