import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Each rank looks for this file at every heartbeat, and adds a byte to it once its stacks are in its trace. */
const REQUEST_FILE = 'take-stacks';
/** The longest heartbeat, and the time that a rank gives its threads. Ranks that have ended never answer. */
const PATIENCE_MS = 1600;
const STEP_MS = 25;

/** Has the ranks that write to `folder`, on whatever node, record every thread's stack. The job runs on undisturbed. */
export async function takeFinalStacks(folder: string, isRunning: () => boolean): Promise<void> {
  const request = join(folder, REQUEST_FILE);
  try {
    const ranks = readdirSync(folder).filter((name) => name.endsWith('.rkl')).length;
    writeFileSync(request, '');
    for (let waitedMs = 0; waitedMs < PATIENCE_MS && isRunning() && statSync(request).size < ranks; waitedMs += STEP_MS)
      await sleep(STEP_MS);
    rmSync(request);
  } catch {
    // Without a folder to write to there is no trace either, and the job must still be ended.
  }
}
