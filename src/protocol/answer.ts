// What the replies of all analyses are made of.
import type { CallId } from '../model/findings.ts';

/** The trace lacks the facts. `cannotTell` is a whole sentence that says why. */
export interface CannotTell {
  cannotTell: string;
}

export type Answer<Reply> = Reply | CannotTell;

export function isCannotTell<Reply extends object>(answer: Answer<Reply>): answer is CannotTell {
  return 'cannotTell' in answer;
}

/** A call and where it is on the axis, so that a click can zoom to it. */
export interface PlacedCall {
  id: CallId;
  rank: number;
  name: string;
  startNs: number;
  endNs: number;
  depth: number;
}

export function ifKnown<Reply extends object>(answer: Answer<Reply>): Reply | null {
  return isCannotTell(answer) ? null : answer;
}
