import { useEffect, useState } from 'react';
import { messageOf } from '../base/errors.ts';
import type { QueryKind, ReplyOf, RequestOf } from '../protocol/engine.ts';
import { engine, useSession } from './session.ts';

export interface Asked<Reply> {
  /** The last reply for this trace; it stays while the next one is on its way. */
  reply?: Reply;
  error?: string;
  isPending: boolean;
}

/** Asks the engine, and again when the request (which must be JSON) or the trace changes. `undefined` asks nothing. */
export function useQuery<Kind extends QueryKind>(
  kind: Kind,
  request: RequestOf<Kind> | undefined,
): Asked<ReplyOf<Kind>> {
  const traceId = useSession((session) => session.status.traceId);
  const revision = useSession((session) => session.status.traceRevision);
  const json = JSON.stringify(request);
  const key = `${revision} ${json}`;
  const [last, setLast] = useState<{ traceId: number; key: string; reply?: ReplyOf<Kind>; error?: string }>();
  useEffect(() => {
    if (json === undefined) return;
    let isWanted = true;
    engine.query(kind, JSON.parse(json)).then(
      (reply) => isWanted && setLast({ traceId, key, reply }),
      (error) => isWanted && setLast({ traceId, key, error: messageOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [kind, json, key, traceId]);
  if (json === undefined || last?.traceId !== traceId) return { isPending: json !== undefined };
  return { reply: last.reply, error: last.error, isPending: last.key !== key };
}
