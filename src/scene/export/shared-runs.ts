// A shared file of several runs holds each in an element of its own, in the form that a file of one run has.
import { parseRanks } from '../../base/units.ts';
import { isSameRun, shifted } from '../../protocol/compared-view.ts';
import { downloadParts } from '../../protocol/convert.ts';
import type { TraceHandle } from '../../protocol/engine.ts';
import type { ShareRequest } from '../../protocol/share.ts';
import { DEFAULT_VIEW } from '../../protocol/view.ts';
import type { OtherRun } from '../pair.ts';

export const COMPARED_CLASS = 'rankline-compared';
export const NEXT_RUN = `</script>\n<script type="text/plain" class="${COMPARED_CLASS}">\n`;

/** The runs that the file is to hold after the first, each with its request. A part of the view is a part of run B alone. */
function othersFor(request: ShareRequest, others: OtherRun[]): (OtherRun & { request: ShareRequest })[] {
  const { comparison, clock } = request.view;
  if (!comparison) return [];
  const isPart = request.range !== null || request.ranks !== '';
  const hasRank = parseRanks(request.ranks);
  const view = { ...DEFAULT_VIEW, clock: clock === 'raw' ? clock : DEFAULT_VIEW.clock };
  return (isPart ? [comparison.runs[comparison.shown]] : comparison.runs)
    .flatMap((listed) => others.find(({ info }) => isSameRun(info, listed)) ?? [])
    .filter(({ info }) => info.processes.some(({ rank }) => hasRank(rank)))
    .map((run) => ({ ...run, request: { ...request, view, range: shifted(request.range, -comparison.shiftNs) } }));
}

/** The title of the file, and the bytes between its `before` and `after`. */
export async function shareRuns(
  first: TraceHandle,
  given: ShareRequest,
  compared: OtherRun[],
): Promise<{ title: string; chunks: AsyncGenerator<Uint8Array<ArrayBuffer>> }> {
  const others = othersFor(given, compared);
  const { comparison } = given.view;
  // The view must not name a run that the file leaves out.
  const runs = others.map(({ info: { fingerprint, title } }) => ({ fingerprint, title }));
  const shown = runs.findIndex((run) => comparison && isSameRun(run, comparison.runs[comparison.shown]));
  const kept = comparison && runs.length > 0 ? { ...comparison, runs, shown: Math.max(0, shown) } : null;
  const started = await first.query('startSharing', { ...given, view: { ...given.view, comparison: kept } });
  async function* chunks(): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    let [trace, { id }] = [first, started];
    for await (const { bytes } of downloadParts(trace, id)) yield bytes;
    for (const other of others) {
      // A name must have the same alias in every run, or their tables would pair the wrong rows.
      const aliases = await trace.query('sharedAliases', { id });
      trace = other.trace;
      ({ id } = await trace.query('startSharing', { ...other.request, aliases }));
      yield new TextEncoder().encode(NEXT_RUN);
      for await (const { bytes } of downloadParts(trace, id)) yield bytes;
    }
  }
  return { title: started.title, chunks: chunks() };
}
