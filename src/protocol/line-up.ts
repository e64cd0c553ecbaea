/** `step` is the start of the time step that holds the event, since a found step is no event itself. */
export type EventEdge = 'start' | 'end' | 'step';

/**
 * A clock on which every rank is shifted so that its own occurrence of one event is at zero. Times before that are
 * negative. The range is that of the whole trace on this clock.
 */
export interface LineUp {
  event: { lane: number; row: number; series?: number };
  edge: EventEdge;
  fromNs: number;
  toNs: number;
}

export interface LineUpReply {
  clock: LineUp;
  /** Such as `the start of MPI_Allreduce no. 3`. */
  description: string;
  /** Ranks without that event. They are shifted as the median rank is. */
  lacking: number[];
}

export interface LineUpQueries {
  /** `name` is that of a call or a marker, or a step as in `step 5`. `nth` counts from 1. */
  lineUp(request: { event: LineUp['event'] | { name: string; nth: number }; edge: EventEdge }): LineUpReply;
}

export function lineUpOf(clock: string | LineUp | undefined): LineUp | null {
  return typeof clock === 'object' ? clock : null;
}

/** The clock that all ranks share. Lining up starts from the aligned one. */
export function commonClock<Common extends string>(clock: Common | LineUp): Common | 'aligned' {
  return typeof clock === 'object' ? 'aligned' : clock;
}
