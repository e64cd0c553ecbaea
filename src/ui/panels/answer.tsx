// What the analysis panels share: asking once the analyses are done, and the range that they cover.

import { type JSX, type ReactNode, useEffect, useState } from 'react';
import { formatTime } from '../../base/units.ts';
import { type Answer, isCannotTell } from '../../protocol/answer.ts';
import type { QueryKind, ReplyOf, RequestOf } from '../../protocol/engine.ts';
import type { TableRequest } from '../../protocol/tables.ts';
import { useSession, useTrace, useTraceInfo } from '../state/session.ts';
import { changeView, useView } from '../state/view-store.ts';
import { currentViewport } from '../timeline/screen.ts';
import { type QueryState, useQuery } from '../use-query.ts';

export function useAnalysis<Kind extends QueryKind>(
  kind: Kind,
  request: RequestOf<Kind> | undefined,
): QueryState<ReplyOf<Kind>> {
  const isReady = useTrace(({ status }) => status.phase === 'ready' && !status.isAnalysing);
  return useQuery(kind, isReady ? request : undefined);
}

const REST_MS = 150;

/** A value once it has stopped changing, as when a drag or typing comes to rest. */
export function useRested<Value>(value: Value): Value {
  const [rested, setRested] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setRested(value), REST_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return rested;
}

/** The ruler's range, or else the whole run, on the ranks that the timeline shows. */
export function useTableRequest(): TableRequest {
  const clock = useView(({ view }) => view.clock);
  const range = useRested(useView(({ view }) => view.ruler));
  const ranks = useRested(useView(({ view }) => view.ranks));
  return { clock, range, ranks };
}

/** Says which range a table covers, and changes it. */
export function Scope({ range, ranks }: Pick<TableRequest, 'range' | 'ranks'>): JSX.Element {
  const session = useSession();
  const whole = useTraceInfo().isPart ? 'This part of the run' : 'Whole run';
  const isZoomed = useView(({ view }) => view.range !== null);
  const format = (timeNs: number): string =>
    range ? formatTime(timeNs, (range.toNs - range.fromNs) / 100, range.toNs) : '';
  return (
    <>
      <strong>
        {range ? `${format(range.fromNs)} to ${format(range.toNs)}` : whole}
        {ranks && `, ranks ${ranks}`}
      </strong>
      {range && (
        <button type="button" className="link" onClick={() => changeView(session, { ruler: null })}>
          {whole}
        </button>
      )}
      {isZoomed && (
        <button
          type="button"
          className="link"
          onClick={() => changeView(session, { ruler: currentViewport(session)?.range ?? null })}
        >
          Visible range
        </button>
      )}
      {!range && !isZoomed && <span className="quiet hint">Drag on the axis to pick a range</span>}
    </>
  );
}

interface AnsweredProps<Reply> {
  asked: QueryState<Answer<Reply>>;
  children(reply: Reply): ReactNode;
}

/** The reply side by side as a table and a chart, or why there is none. */
export function Answered<Reply extends object>({ asked, children }: AnsweredProps<Reply>): JSX.Element {
  const { reply, error, isPending } = asked;
  if (!reply) return <p className="empty">{error ?? 'Analysing…'}</p>;
  if (isCannotTell(reply)) return <p className="empty">{reply.cannotTell}</p>;
  return (
    <div className="split" aria-busy={isPending}>
      {children(reply)}
    </div>
  );
}
