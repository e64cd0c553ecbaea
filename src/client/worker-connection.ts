import { wrap } from 'comlink';
import type { EngineWorker } from '../../workers/engine.ts';
import Engine from '../../workers/engine.ts?worker&inline';
import type { ReplyOf } from '../protocol/engine.ts';
import type { Connection } from './connection.ts';

/** An engine in a worker of this page. Nothing that it reads leaves the machine. */
export function workerConnection(): Connection {
  const remote = wrap<EngineWorker>(new Engine());
  let lastQuery = 0;
  return {
    open: (files, options) => remote.open(files, options),
    formats: () => remote.formats(),
    close: (trace) => void remote.close(trace),
    async query(trace, kind, request, signal) {
      signal?.throwIfAborted();
      // A signal cannot cross to a worker, so a query has a number to be cancelled by.
      const query = ++lastQuery;
      const cancel = (): void => void remote.cancel(query);
      signal?.addEventListener('abort', cancel);
      try {
        return (await remote.query(query, trace, kind, request)) as ReplyOf<typeof kind>;
      } finally {
        signal?.removeEventListener('abort', cancel);
      }
    },
  };
}
