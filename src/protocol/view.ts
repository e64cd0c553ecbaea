import { clamp } from '../base/numbers.ts';
import type { EventId, EventInfo } from './events.ts';
import type { ClockChoice, TraceInfo } from './info.ts';
import { lineUpOf } from './line-up.ts';

export interface TimeRange {
  fromNs: number;
  toNs: number;
}

/** A stretch of the list of rows. A closed row is one unit tall, and an opened row one unit for each of its subrows. */
export interface RowWindow {
  from: number;
  to: number;
}

/** `auto`: rows show threads and call depth where there is room. `flat`: never by themselves. `open`: always. */
export type RowMode = 'auto' | 'flat' | 'open';

/** A few words pinned to an event, a range, or with a range of no length, a time. */
export interface Note {
  text: string;
  /** For an event, on the aligned axis. */
  range: TimeRange;
  event: (Pick<EventInfo, 'id' | 'type' | 'depth'> & { rawRange: TimeRange }) | null;
}

export function rangeOfNote({ range, event }: Note, clock: ClockChoice): TimeRange {
  return event && clock === 'raw' ? event.rawRange : range;
}

/** The runs that a trace, run A, is compared with. */
export interface ComparedRuns {
  runs: { fingerprint: string; title: string }[];
  /** Which of them is run B, and is drawn under run A. */
  shown: number;
  /** Where their timelines meet; a number is a step. */
  lineUp: 'start' | 'init' | 'event' | number;
  /** Added to a time of run B, this gives the time of run A that is drawn above it. */
  shiftNs: number;
}

/** All that decides what a picture of a trace shows. Plain JSON, which means the same at every load of that trace. */
export interface ViewSettings {
  /** Null for the whole trace. */
  range: TimeRange | null;
  /** Null for every row. */
  rowWindow: RowWindow | null;
  /** A list such as `0-3,8`; empty for all. */
  ranks: string;
  rowMode: RowMode;
  openedRanks: number[];
  /** Calls and markers, by their text. */
  hidden: string[];
  highlighted: string[];
  /** On the columns of the `events` table: its hits stand out. Empty for none. */
  filter: string;
  /** A rank list, as from a finding: these rows stand out. Empty for none. */
  markedRanks: string;
  selection: EventId | null;
  /** The range under the ruler. */
  ruler: TimeRange | null;
  clock: ClockChoice;
  showsArrows: boolean;
  /** Computation is coloured by its instructions per cycle. */
  showsIpc: boolean;
  showsCriticalPath: boolean;
  notes: Note[];
  comparison: ComparedRuns | null;
  /** Where the run that is drawn with this one lies on this one's axis, which reaches over both. It is never saved. */
  beside: TimeRange | null;
}

export const DEFAULT_VIEW: ViewSettings = {
  range: null,
  rowWindow: null,
  ranks: '',
  rowMode: 'auto',
  openedRanks: [],
  hidden: [],
  highlighted: [],
  filter: '',
  markedRanks: '',
  selection: null,
  ruler: null,
  clock: 'aligned',
  showsArrows: true,
  showsIpc: false,
  showsCriticalPath: false,
  notes: [],
  comparison: null,
  beside: null,
};

const OPEN_CALL_MARGIN = 0.08;
const SHORTEST_RANGE_NS = 8;

export function wholeRange(info: TraceInfo, clock: ClockChoice): TimeRange {
  const { fromNs, toNs } = typeof clock === 'object' ? clock : { fromNs: 0, toNs: info.durationNs[clock] };
  const lengthNs = (toNs - fromNs) * (info.hasOpenCalls ? 1 + OPEN_CALL_MARGIN : 1);
  return { fromNs, toNs: fromNs + Math.max(SHORTEST_RANGE_NS, lengthNs) };
}

/** All that the axis can show: the trace, and any run that is drawn with it. */
export function axisRange(info: TraceInfo, { clock, beside }: Pick<ViewSettings, 'clock' | 'beside'>): TimeRange {
  const own = wholeRange(info, clock);
  return beside ? { fromNs: Math.min(own.fromNs, beside.fromNs), toNs: Math.max(own.toNs, beside.toNs) } : own;
}

/** The shortest range that can be shown. Late in a long trace, a double cannot tell closer pixels apart. */
export function shortestSpanNs(whole: TimeRange): number {
  return Math.max(SHORTEST_RANGE_NS, (whole.toNs - whole.fromNs) * 2 ** -44);
}

/** Moves a range into the whole, keeping its length where it can. */
export function clampRange(range: TimeRange, whole: TimeRange): TimeRange {
  const askedNs = range.toNs - range.fromNs;
  if (!(askedNs < whole.toNs - whole.fromNs)) return whole;
  const spanNs = Math.max(askedNs, shortestSpanNs(whole));
  if (spanNs === askedNs && range.fromNs >= whole.fromNs && range.toNs <= whole.toNs) return range;
  const fromNs = clamp(range.fromNs - (spanNs - askedNs) / 2, whole.fromNs, whole.toNs - spanNs);
  return { fromNs, toNs: fromNs + spanNs };
}

export function visibleRange(info: TraceInfo, view: Pick<ViewSettings, 'range' | 'clock' | 'beside'>): TimeRange {
  const whole = axisRange(info, view);
  return view.range ? clampRange(view.range, whole) : whole;
}

/** The view with its ranks no longer lined up, for where the event that they were lined up on may be gone. */
export function onCommonClock(view: ViewSettings): ViewSettings {
  return lineUpOf(view.clock) ? { ...view, clock: 'aligned', range: null, ruler: null } : view;
}
