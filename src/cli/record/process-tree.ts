import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const GRACE_MS = 3000;
const POLL_MS = 25;

interface Process {
  pid: number;
  parent: number;
  /** Tells it from a later process with the same id. */
  startTicks: string;
}

function liveProcess(pid: number): Process | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? null : { pid, parent: Number(fields[1]), startTicks: fields[19] };
  } catch {
    return null;
  }
}

function isAlive({ pid, startTicks }: Process): boolean {
  return liveProcess(pid)?.startTicks === startTicks;
}

/** The process, then all that descend from it. */
export function treeOf(root: number): Process[] {
  const all = readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) && liveProcess(Number(name))) || []);
  const tree = all.filter(({ pid }) => pid === root);
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  return tree;
}

export async function signalAndWait(processes: Process[], signal: NodeJS.Signals): Promise<void> {
  for (const { pid } of processes.filter(isAlive)) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has just ended by itself.
    }
  }
  for (const deadlineMs = Date.now() + GRACE_MS; processes.some(isAlive) && Date.now() < deadlineMs; ) {
    await sleep(POLL_MS);
  }
}

/**
 * Ends a job. The launcher is asked first, as it alone can reach other nodes. Ranks leave its process group, and
 * outlive a shell script that started them, so what is left here is then ended one by one.
 */
export async function stopJob(launcherPid: number): Promise<void> {
  const tree = treeOf(launcherPid);
  await signalAndWait(tree.slice(0, 1), 'SIGTERM');
  await signalAndWait(tree, 'SIGTERM');
  await signalAndWait(tree, 'SIGKILL');
}
