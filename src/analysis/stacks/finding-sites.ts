import { append } from '../../base/maps.ts';
import { nameRanks } from '../../base/units.ts';
import type { Finding, FindingKind, Site } from '../../model/findings.ts';
import { describeFrame, type Frame, programFramesOf, siteIndexOf } from '../../model/stacks/frame.ts';
import { hasStacks, siteOf, stackOfCall } from '../../model/stacks/lookup.ts';
import type { Trace } from '../../model/trace.ts';
import { type LastPlace, lastPlacesOf } from './last-stacks.ts';

const MAX_PLACES_SAID = 3;
const MAX_RANKS_LOOKED_UP = 1024;

/** The `calls` of these are only the last that were seen. What matters is where their ranks ended up. */
const STOPPED_KINDS = new Set<FindingKind>(['unfinished-rank', 'still-running']);
const HANG_KINDS = new Set<FindingKind>([...STOPPED_KINDS, 'deadlock']);

interface Sighting {
  rank: number;
  /** Stands between the ranks and the frames in a sentence. */
  verb: string;
  frames: Frame[];
}

/** `exchange (halo.c:88), called from solve (main.c:30)`; empty where no frame is the program's own. */
function describeStack(frames: readonly Frame[]): string {
  const site = siteIndexOf(frames);
  if (site < 0) return '';
  const callers = programFramesOf(frames)
    .slice(0, -1)
    .filter(({ isRuntime }) => !isRuntime);
  // Inside a library without lines, the caller that helps is the first that has one.
  const caller = callers.findLast(({ file }) => file !== '') ?? callers.at(-1);
  return `${describeFrame(frames[site])}${caller ? `, called from ${describeFrame(caller)}` : ''}`;
}

function verbOf({ kind, name }: LastPlace): string {
  if (kind === 'crashed') return `got ${name} in`;
  return kind === 'exited' ? 'called exit in' : kind === 'after-call' ? `last called ${name} in` : 'in';
}

function sightingsOf(trace: Trace, { kind, ranks, blocked = [], calls = [] }: Finding): Sighting[] {
  const ofCalls = (STOPPED_KINDS.has(kind) ? [] : calls).map((call) => ({
    rank: trace.processes[trace.lanes[call.lane].process].rank,
    verb: 'in',
    frames: stackOfCall(trace, call),
  }));
  if (!HANG_KINDS.has(kind)) return ofCalls;
  const seen = new Set(ofCalls.map(({ rank }) => rank));
  const byRank = new Map(trace.processes.map((process) => [process.rank, process]));
  const others = [...ranks, ...blocked].filter((rank) => !seen.has(rank)).slice(0, MAX_RANKS_LOOKED_UP);
  return [
    ...ofCalls,
    ...others.flatMap((rank) => {
      const process = byRank.get(rank);
      const places = process ? lastPlacesOf(trace, process) : [];
      // One thread may hold up the rest of its process, so all that are outside MPI count.
      const shown = places.filter((place, i) => i === 0 || (place.kind === 'outside' && STOPPED_KINDS.has(kind)));
      return shown.map((place) => ({ rank, verb: verbOf(place), frames: place.frames }));
    }),
  ];
}

/** Gives a finding the sites of its `calls`, and says them in its message. One that has `sites` already stays as it is. */
export function withSites(trace: Trace, finding: Finding): Finding {
  if (finding.sites || !hasStacks(trace)) return finding;
  const sites = new Map<string, Site>();
  const ranksByPlace = new Map<string, number[]>();
  for (const { rank, verb, frames } of sightingsOf(trace, finding)) {
    const site = siteOf(rank, frames);
    if (!site) continue;
    sites.set(JSON.stringify(site), site);
    const place = `${verb} ${describeStack(frames)}`;
    append(ranksByPlace, place, rank);
  }
  if (sites.size === 0) return finding;
  const places = [...ranksByPlace].slice(0, MAX_PLACES_SAID).map(([place, ranks]) => `${nameRanks(ranks)} ${place}`);
  if (ranksByPlace.size > MAX_PLACES_SAID) places.push('and others elsewhere');
  return { ...finding, message: `${finding.message} In the code: ${places.join('; ')}.`, sites: [...sites.values()] };
}
