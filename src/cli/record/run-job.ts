import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Job } from './job.ts';
import { stopJob } from './process-tree.ts';

const TIMEOUT_STATUS = 124;
const MAX_TIMER_MS = 2 ** 31 - 1;
/** A terminal sends Ctrl-C to the launcher too, and a second signal would cut its own clean-up short. */
const INTERRUPT_GRACE_MS = 2000;
const INTERRUPTIONS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface Outcome {
  /** As a shell would give it. */
  status: number;
  hasTimedOut: boolean;
}

/** Runs a job on this terminal, and outlives the signals that end it, so that its trace can still be summarised. */
export async function runJob(
  { command, env }: Job,
  beforeStop: (isRunning: () => boolean) => Promise<unknown>,
  timeoutMs = Infinity,
): Promise<Outcome> {
  const child = spawn(command[0], command.slice(1), { stdio: 'inherit', env });
  const timers: NodeJS.Timeout[] = [];
  let stopping: Promise<void> | undefined;
  let hasTimedOut = false;
  let interruption: NodeJS.Signals | undefined;
  const isRunning = (): boolean => (child.exitCode ?? child.signalCode) === null;
  let preparing: Promise<unknown> | undefined;
  const prepare = (): Promise<unknown> => (preparing ??= beforeStop(isRunning));
  const stop = (): void => {
    const { pid } = child;
    if (pid !== undefined) stopping ??= prepare().then(() => (isRunning() ? stopJob(pid) : undefined));
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    interruption = signal;
    prepare();
    timers.push(setTimeout(stop, signal === 'SIGINT' ? INTERRUPT_GRACE_MS : 0));
  };
  const timeOut = (): void => {
    hasTimedOut = true;
    stop();
  };
  if (timeoutMs <= MAX_TIMER_MS) timers.push(setTimeout(timeOut, timeoutMs));
  for (const signal of INTERRUPTIONS) process.on(signal, interrupt);
  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    timers.forEach(clearTimeout);
    await preparing;
    await stopping;
    // MPICH's launcher may exit with 0 when it is told to stop, which a script would take for success.
    const fatalSignal = code === null ? signal : code === 0 ? interruption : undefined;
    const status = fatalSignal ? 128 + constants.signals[fatalSignal] : (code as number);
    return { status: hasTimedOut ? TIMEOUT_STATUS : status, hasTimedOut };
  } finally {
    timers.forEach(clearTimeout);
    for (const signal of INTERRUPTIONS) process.off(signal, interrupt);
  }
}
