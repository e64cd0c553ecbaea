import { useEffect, useState } from 'react';
import { messageOf } from '../base/errors.ts';
import type { QueryKind, ReplyOf, RequestOf } from '../protocol/engine.ts';
import { useSession, useTrace } from './state/session.ts';

export interface QueryState<Reply> {
  /** The last reply; it stays while the next one is on its way. */
  reply?: Reply;
  error?: string;
  isPending: boolean;
}

/**
 * Asks about the session's trace, and again when the request (which must be JSON) or the trace changes. `undefined`
 * asks nothing. A query that is no longer wanted is cancelled.
 */
export function useQuery<Kind extends QueryKind>(
  kind: Kind,
  request: RequestOf<Kind> | undefined,
): QueryState<ReplyOf<Kind>> {
  const session = useSession();
  const revision = useTrace(({ status }) => status.traceRevision);
  const json = JSON.stringify(request);
  const key = `${revision} ${json}`;
  const source = `${session.key} ${kind}`;
  const [last, setLast] = useState<{ source: string; key: string; reply?: ReplyOf<Kind>; error?: string }>();
  useEffect(() => {
    if (json === undefined) return;
    const life = new AbortController();
    session.query(kind, JSON.parse(json), life.signal).then(
      (reply) => life.signal.aborted || setLast({ source, key, reply }),
      (error) => life.signal.aborted || setLast({ source, key, error: messageOf(error) }),
    );
    return () => life.abort();
  }, [session, source, kind, json, key]);
  if (json === undefined || last?.source !== source) return { isPending: json !== undefined };
  return { reply: last.reply, error: last.error, isPending: last.key !== key };
}
