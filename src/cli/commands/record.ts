import { normalize, resolve } from 'node:path';
import { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { parseDuration } from '../../base/units.ts';
import { buildAhead } from '../record/capture-library.ts';
import { say, summarise } from '../record/closing-words.ts';
import { jobOf, type RecordingFlags } from '../record/job.ts';
import { jobFolders, newRecordId } from '../record/job-folders.ts';
import { whyNoTrace } from '../record/no-trace.ts';
import { runJob } from '../record/run-job.ts';
import { sizeParser } from '../size-flag.ts';
import { takeFinalStacks } from '../symbols/final-stacks.ts';

interface Flags extends RecordingFlags {
  output: string;
  timeout?: string;
}

/** A name that `.2` can be added to. */
function baseFolder(output: string): string {
  if (output === '') throw new InputError('--output needs a folder');
  const folder = normalize(output).replace(/(?<=.)\/$/, '');
  return /(^|\/)\.\.?$/.test(folder) ? resolve(folder) : folder;
}

async function record(command: string[], flags: Flags): Promise<void> {
  const timeoutMs = flags.timeout === undefined ? undefined : parseDuration(flags.timeout) / 1e6;
  const [base, recordId] = [baseFolder(flags.output), newRecordId()];
  const takeStacks = (isRunning: () => boolean): Promise<unknown> =>
    Promise.all(jobFolders(base, recordId).map((folder) => takeFinalStacks(folder, isRunning)));
  const job = jobOf(command, base, recordId, flags);
  if (timeoutMs !== undefined) buildAhead();
  const { status, hasTimedOut } = await runJob(job, takeStacks, timeoutMs);
  process.exitCode = status;
  // Neither a closed pipe nor Ctrl-C during the summary may replace the job's status.
  process.stderr.on('error', () => {});
  process.on('SIGINT', () => process.exit());
  if (hasTimedOut) say(`stopped the job after ${flags.timeout}`);
  const folders = jobFolders(base, recordId);
  if (folders.length === 0)
    say(`no trace was written to ${base}: ${whyNoTrace(command, base, Boolean(flags.hookDlsym))}`);
  for (const folder of folders) await summarise(folder);
}

export function recordCommand(): Command {
  return new Command('record')
    .description('run a job, record its MPI calls, file I/O and events, and print the summary')
    .usage('[options] -- LAUNCHER ARGS...')
    .argument('<command...>', 'the launcher and its arguments, or a job script')
    .option('-o, --output <dir>', 'the trace folder', process.env.RANKLINE_DIR || 'rankline-trace')
    .option('--timeout <time>', 'stop the job after this long, like 30s; the exit status is then 124')
    .option('--no-io', 'leave out POSIX and stdio file I/O')
    .option('--no-stacks', 'leave out the call stacks')
    .option('--sample', "also sample each thread's stack between calls")
    .option(
      '--max-size <size>',
      "the most that a rank's file may take, like 500M; the middle of the run is then dropped",
      sizeParser('64K'),
    )
    .option('--hook-dlsym', "also catch MPI functions that are looked up on the library's handle")
    .passThroughOptions()
    .addHelpText('after', '\nExample:\n  rankline record -o run1 --timeout 60s -- mpirun -n 4 ./app')
    .action(record);
}
