import { nameRanks } from '../../base/units.ts';
import type { Finding } from '../../model/findings.ts';
import { type Frame, functionOf, lineOf, siteIndexOf } from '../../model/stacks/frame.ts';
import { siteOf, stackOfCall } from '../../model/stacks/lookup.ts';
import type { Trace } from '../../model/trace.ts';

const MAX_PLACES_SAID = 3;

/** `exchange (halo.c:88)`, or the function alone. */
function describeFrame(frame: Frame): string {
  return frame.file ? `${functionOf(frame)} (${lineOf(frame)})` : functionOf(frame);
}

/** `exchange (halo.c:88), called from solve (main.c:30)`; empty where no frame is the program's own. */
export function describeStack(frames: readonly Frame[]): string {
  const site = siteIndexOf(frames);
  if (site < 0) return '';
  const callers = frames.slice(0, site).filter(({ isRuntime }) => !isRuntime);
  // Inside a library without lines, the caller that helps is the first that has one.
  const caller = callers.findLast(({ file }) => file !== '') ?? callers.at(-1);
  return `${describeFrame(frames[site])}${caller ? `, called from ${describeFrame(caller)}` : ''}`;
}

/** Gives a finding the sites of its `calls`, and says them in its message. One that has `sites` already stays as it is. */
export function withSites(trace: Trace, finding: Finding): Finding {
  if (finding.sites || !finding.calls) return finding;
  const sites = new Map<string, NonNullable<Finding['sites']>[number]>();
  const ranksByPlace = new Map<string, number[]>();
  for (const call of finding.calls) {
    const { rank } = trace.processes[trace.lanes[call.lane].process];
    const frames = stackOfCall(trace, call);
    const site = siteOf(rank, frames);
    if (!site) continue;
    sites.set(JSON.stringify(site), site);
    const place = describeStack(frames);
    ranksByPlace.set(place, [...(ranksByPlace.get(place) ?? []), rank]);
  }
  if (sites.size === 0) return finding;
  const places = [...ranksByPlace].slice(0, MAX_PLACES_SAID).map(([place, ranks]) => `${nameRanks(ranks)} in ${place}`);
  return { ...finding, message: `${finding.message} In the code: ${places.join('; ')}.`, sites: [...sites.values()] };
}
