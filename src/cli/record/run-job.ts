import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { inheritedDescriptors, isUnderNohup } from './inheritance.ts';
import type { Job } from './job.ts';
import { signalAndWait, stopJob, treeOf } from './process-tree.ts';

const TIMEOUT_STATUS = 124;
const MAX_TIMER_MS = 2 ** 31 - 1;
/** A terminal sends Ctrl-C to the launcher too, and a second signal would cut its own clean-up short. */
const INTERRUPT_GRACE_MS = 2000;

export interface Outcome {
  /** As a shell would give it. */
  status: number;
  hasTimedOut: boolean;
}

/**
 * Runs a job on this terminal, and outlives the signals that end it, so that its trace can still be summarised.
 * Ctrl-C and the timeout end the job. Other signals are only passed on, since a job may answer with a long checkpoint.
 */
export async function runJob(
  { command, env, hidesInterruption }: Job,
  beforeStop: (isRunning: () => boolean) => Promise<unknown>,
  timeoutMs = Infinity,
): Promise<Outcome> {
  const ignoresHangup = isUnderNohup();
  const [program, ...args] = ignoresHangup ? ['nohup', ...command] : command;
  const child = spawn(program, args, { stdio: inheritedDescriptors(), env });
  const timers: NodeJS.Timeout[] = [];
  let stopping: Promise<void> | undefined;
  let signalled: ReturnType<typeof treeOf> = [];
  let hasTimedOut = false;
  let interruption: NodeJS.Signals | undefined;
  const isRunning = (): boolean => (child.exitCode ?? child.signalCode) === null;
  let preparing: Promise<unknown> | undefined;
  const prepare = (): Promise<unknown> => (preparing ??= beforeStop(isRunning));
  const stop = (): void => {
    stopping ??= prepare().then(() => (isRunning() ? stopJob(child.pid as number) : undefined));
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    interruption = signal;
    prepare();
    timers.push(setTimeout(stop, INTERRUPT_GRACE_MS));
  };
  const terminate = async (signal: NodeJS.Signals): Promise<void> => {
    if (hidesInterruption) interruption = signal;
    await prepare();
    if (!isRunning()) return;
    signalled = treeOf(child.pid as number);
    child.kill(signal);
  };
  const passOn = (signal: NodeJS.Signals): void => void child.kill(signal);
  const timeOut = (): void => {
    hasTimedOut = true;
    stop();
  };
  if (timeoutMs <= MAX_TIMER_MS) timers.push(setTimeout(timeOut, timeoutMs));
  const handlers = Object.entries({ SIGINT: interrupt, SIGQUIT: interrupt, SIGTERM: terminate });
  for (const [signal, handler] of handlers) process.on(signal, handler);
  // These stay, so that a late one does not end the summary.
  process.on('SIGHUP', ignoresHangup ? () => {} : terminate);
  for (const signal of ['SIGUSR1', 'SIGUSR2', 'SIGALRM']) process.on(signal, passOn);
  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    timers.forEach(clearTimeout);
    await preparing;
    await stopping;
    // A script that dies of a signal leaves its ranks behind.
    await signalAndWait(signalled, 'SIGTERM');
    const fatalSignal = code === null ? signal : code === 0 ? interruption : undefined;
    const status = fatalSignal ? 128 + constants.signals[fatalSignal] : (code as number);
    return { status: hasTimedOut ? TIMEOUT_STATUS : status, hasTimedOut };
  } finally {
    timers.forEach(clearTimeout);
    for (const [signal, handler] of handlers) process.off(signal, handler);
  }
}
