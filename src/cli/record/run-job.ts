import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Job } from './launcher.ts';
import { stopJob } from './process-tree.ts';

const TIMEOUT_STATUS = 124;
const MAX_TIMER_MS = 2 ** 31 - 1;
/** A terminal sends Ctrl-C to the launcher too, and a second signal would cut its own clean-up short. */
const INTERRUPT_GRACE_MS = 2000;

export interface Outcome {
  /** As a shell would give it. */
  status: number;
  hasTimedOut: boolean;
}

/** Runs a job on this terminal, and outlives the signals that end it, so that its trace can still be summarised. */
export async function runJob({ command, env }: Job, timeoutMs = Infinity): Promise<Outcome> {
  const child = spawn(command[0], command.slice(1), { stdio: 'inherit', env });
  const timers: NodeJS.Timeout[] = [];
  let stopping: Promise<void> | undefined;
  let hasTimedOut = false;
  const stop = (): void => {
    if (child.pid !== undefined) stopping ??= stopJob(child.pid);
  };
  const stopSoon = (): void => void timers.push(setTimeout(stop, INTERRUPT_GRACE_MS));
  const timeOut = (): void => {
    hasTimedOut = true;
    stop();
  };
  if (timeoutMs <= MAX_TIMER_MS) timers.push(setTimeout(timeOut, timeoutMs));
  process.on('SIGINT', stopSoon).on('SIGTERM', stop).on('SIGHUP', stop);
  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    timers.forEach(clearTimeout);
    await stopping;
    return { status: hasTimedOut ? TIMEOUT_STATUS : (code ?? 128 + constants.signals[signal]), hasTimedOut };
  } finally {
    timers.forEach(clearTimeout);
    process.off('SIGINT', stopSoon).off('SIGTERM', stop).off('SIGHUP', stop);
  }
}
