// How the views of two runs that are shown on one axis follow from each other.
import type { TraceInfo } from './info.ts';
import { type ComparedRuns, DEFAULT_VIEW, type TimeRange, type ViewSettings, wholeRange } from './view.ts';

/** A part of a trace has the fingerprint of the whole, a dash, and its own. */
export function isSameRun(one: { fingerprint: string }, other: { fingerprint: string }): boolean {
  return one.fingerprint.split('-')[0] === other.fingerprint.split('-')[0];
}

export function shifted(range: TimeRange | null, byNs: number): TimeRange | null {
  return range && { fromNs: range.fromNs + byNs, toNs: range.toNs + byNs };
}

export interface ShownRun {
  info: TraceInfo;
  view: ViewSettings;
}

const IN_COMMON = ['ranks', 'rowMode', 'hidden', 'highlighted', 'filter', 'markedRanks', 'showsArrows'] as const;

/** What the follower's view takes from the leader's. `shiftNs` takes the leader's times to the follower's. */
export function followedSettings(leader: ShownRun, follower: ShownRun, shiftNs: number): Partial<ViewSettings> {
  const { view } = leader;
  const hasSameRows =
    leader.info.processes.length === follower.info.processes.length &&
    leader.info.lanes.length === follower.info.lanes.length;
  // Ranks that are lined up on an event of one run cannot be so in the other.
  const clock =
    typeof view.clock === 'string' && typeof follower.view.clock === 'string' ? view.clock : follower.view.clock;
  return {
    ...Object.fromEntries(IN_COMMON.map((key) => [key, view[key]])),
    ...(hasSameRows && { rowWindow: view.rowWindow, openedRanks: view.openedRanks }),
    clock,
    range: shifted(view.range, shiftNs),
    ruler: shifted(view.ruler, shiftNs),
    beside: shifted(wholeRange(leader.info, view.clock), shiftNs),
  };
}

/** Both views, from that of run A alone, as for a figure. */
export function viewsOfPair(a: ShownRun, infoOfB: TraceInfo): [ShownRun, ShownRun] {
  const shiftNs = a.view.comparison?.shiftNs ?? 0;
  const b = { info: infoOfB, view: DEFAULT_VIEW };
  const viewOfB = { ...b.view, ...followedSettings(a, b, -shiftNs) };
  const beside = shifted(wholeRange(infoOfB, viewOfB.clock), shiftNs);
  return [
    { ...a, view: { ...a.view, beside } },
    { ...b, view: viewOfB },
  ];
}

/** A comparison that lists these runs. One that is new to it is shown, lined up on the start. */
export function comparisonWith(known: ComparedRuns | null, runs: readonly TraceInfo[]): ComparedRuns | null {
  const added = runs.filter((run) => !known?.runs.some((listed) => isSameRun(listed, run)));
  if (added.length === 0) return known;
  const listed = [...(known?.runs ?? []), ...added.map(({ fingerprint, title }) => ({ fingerprint, title }))];
  return { runs: listed, shown: listed.length - 1, lineUp: 'start', shiftNs: 0 };
}
