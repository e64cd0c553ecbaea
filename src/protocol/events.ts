import type { NameId } from '../model/trace.ts';
import type { ClockChoice } from './info.ts';

/** A call; or with `series`, a point of that series of the lane. The same at every load. */
export interface EventId {
  lane: number;
  row: number;
  series?: number;
}

export interface EventInfo {
  id: EventId;
  type: 'call' | 'marker' | 'counter' | 'step';
  name: string;
  rank: number;
  /** On the axis. A marker ends at its closing 0 if it has one, and otherwise where it starts. */
  startNs: number;
  endNs: number;
  depth: number;
  neverReturned: boolean;
  /** Every argument, in words fit to show: `size`, `root`, `communicator`, `path`, and all that the trace adds. */
  fields: { key: string; value: string }[];
}

/** The event under the pointer: a marker within reach, else the call there, else the nearest call within reach. */
export interface HitRequest {
  clock: ClockChoice;
  timeNs: number;
  reachNs: number;
  /** As in a `CallBand` and a `MarkerRow`. Leave a list empty to look for no calls, or no markers. */
  lanes: number[];
  depth: number;
  markerLanes: number[];
  hidden: NameId[];
}

/** Finds the calls and markers whose name or path holds the text in any letter case, or that pass it as a filter. */
export interface SearchTerm {
  text: string;
  isFilter?: boolean;
}

export interface SearchRequest extends SearchTerm {
  clock: ClockChoice;
  /** A rank list such as `0-3,8`; empty for all. */
  ranks: string;
  /** Null only counts. */
  direction: 'next' | 'previous' | null;
  /** Go on from this event, or else from `fromNs`. The search wraps round at the ends. */
  after: EventId | null;
  fromNs: number;
}

export interface SearchResult {
  total: number;
  /** The names that match, to highlight. */
  names: NameId[];
  event: EventInfo | null;
  /** The event's place among the matches in time order, from 1; 0 without an event. */
  position: number;
}
