// The runs that are compared with the page's trace.
import { createStore, useStore } from 'zustand';
import { perSession, type Session, useSession } from '../state/session.ts';

export interface ComparedRuns {
  /** In the order in which they were added. */
  others: Session[];
  /** The one of them that is run B: drawn under the page's trace, and beside it in the tables. */
  shown: Session | null;
}

export const runsOf = perSession(() => createStore<ComparedRuns>(() => ({ others: [], shown: null })));

export function useRunB(): Session | null {
  return useStore(runsOf(useSession()), ({ shown }) => shown);
}
