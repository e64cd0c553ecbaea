// What belongs to the page and not to a trace: which session is shown, and the notices.
import { create } from 'zustand';
import { messageOf } from '../../base/errors.ts';
import type { OpenOptions, OpenResult } from '../../protocol/info.ts';
import type { Session } from './session.ts';

/** An opening that needs the user's answer, and the way to go on with it. */
export type Question = Extract<OpenResult, { outcome: 'choose' | 'too-large' }> & {
  /** The trace is to be opened beside the page's own. */
  isBeside: boolean;
  answer(options: OpenOptions, adopt?: (session: Session) => void): Promise<void>;
};

export interface PageState {
  /** The trace that is being read, once there is some of it to draw; otherwise the settled one. */
  shown: Session | null;
  /** The last trace that was read whole. It comes back, with its view, if the next one fails. */
  settled: Session | null;
  loading: Session | null;
  /** From a drop until its outcome, so also while files are listed or fetched. */
  isOpening: boolean;
  /** Why the last opening failed, until it is dismissed. */
  refusal: string | null;
  question: Question | null;
  /** A passing message, about anything but opening. */
  notice: string | null;
}

export const usePage = create<PageState>(() => ({
  shown: null,
  settled: null,
  loading: null,
  isOpening: false,
  refusal: null,
  question: null,
  notice: null,
}));

export function notify(notice: string | null): void {
  usePage.setState({ notice });
}

/** Work that was cancelled, or whose trace was closed, has not failed. */
export function report(error: unknown): void {
  if (!(error instanceof Error && /^(Cancelled|AbortError)$/.test(error.name))) notify(messageOf(error));
}
