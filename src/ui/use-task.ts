import { useEffect, useRef, useState } from 'react';
import type { Watch } from '../reports/read-table.ts';

export interface Task<Result> {
  /** The last result; it stays while the next one is on its way. */
  result?: Result;
  error?: unknown;
  isPending: boolean;
  isStopped: boolean;
  /** From 0 to 1, for work that tells. */
  progress: number | null;
  stop(): void;
}

/** Does long work of several queries, and again when `key` changes, which cancels the earlier work. Null does nothing. */
export function useTask<Result>(key: string | null, work: (watch: Required<Watch>) => Promise<Result>): Task<Result> {
  const [last, setLast] = useState<{ key: string; result?: Result; error?: unknown; isStopped?: boolean }>();
  const [progress, setProgress] = useState<number | null>(null);
  const life = useRef<AbortController>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the key stands for all that the work depends on
  useEffect(() => {
    if (key === null) return;
    const own = new AbortController();
    const { signal } = own;
    life.current = own;
    setProgress(null);
    work({ signal, onProgress: (share) => signal.aborted || setProgress(share) }).then(
      (result) => signal.aborted || setLast({ key, result }),
      (error) => signal.aborted || setLast({ key, error }),
    );
    return () => own.abort();
  }, [key]);
  const isPending = key === null || last?.key !== key;
  return {
    result: last?.result,
    error: isPending ? undefined : last?.error,
    isPending,
    isStopped: !isPending && last?.isStopped === true,
    progress: isPending ? progress : null,
    stop() {
      life.current?.abort();
      if (key !== null) setLast({ key, isStopped: true });
    },
  };
}
