import { wrap } from 'comlink';
import type { EngineWorker } from '../../workers/engine.ts';
import Engine from '../../workers/engine.ts?worker&inline';
import type { QueryKind, ReplyOf, RequestOf } from '../protocol/engine.ts';
import type { Connection } from './connection.ts';

/** An engine in a worker of this page. Nothing that it reads leaves the machine. */
export function workerConnection(): Connection {
  const remote = wrap<EngineWorker>(new Engine());
  return {
    open: (files, options) => remote.open(files, options),
    cancel: () => remote.cancel(),
    query: <Kind extends QueryKind>(kind: Kind, request: RequestOf<Kind>) =>
      remote.query(kind, request) as Promise<ReplyOf<Kind>>,
  };
}
