import { readdirSync } from 'node:fs';
import { normalize, resolve } from 'node:path';
import { Command } from 'commander';
import { InputError, messageOf } from '../../base/errors.ts';
import { parseDuration } from '../../base/units.ts';
import { withTrace } from '../open-engine.ts';
import { EXEC_COMMAND } from '../record/capture-library.ts';
import { findProgram, forwardVariables, type Job } from '../record/launcher.ts';
import { runJob } from '../record/run-job.ts';
import { summaryText } from '../summary-text.ts';
import { plain } from '../terminal.ts';

interface Flags {
  output: string;
  timeout?: string;
  io: boolean;
  hookDlsym?: boolean;
}

function say(line: string): void {
  process.stderr.write(`rankline: ${plain(line)}\n`);
}

function shellWord(text: string): string {
  const word = text.startsWith('-') ? `./${text}` : text;
  return /^[\w./+,:=@%-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function holdsTrace(folder: string): boolean {
  try {
    return readdirSync(folder).some((name) => name.endsWith('.rkl'));
  } catch {
    return false;
  }
}

/** The first of DIR, DIR.2, DIR.3 that no job has used: the rule that the ranks themselves follow. */
function unusedFolder(base: string): string {
  for (let run = 1; ; run++) {
    const folder = run === 1 ? base : `${/(^|\/)\.\.?$/.test(base) ? resolve(base) : base}.${run}`;
    if (!holdsTrace(folder)) return folder;
  }
}

/** The launcher itself runs under rankline-exec, and its ranks inherit the preload. */
function jobOf(command: string[], folder: string, flags: Flags): Job {
  const launcher = findProgram(command[0]);
  if (!launcher) throw new InputError(`${command[0]}: no such program`);
  const env = { ...process.env, ...(flags.io ? {} : { RANKLINE_IO: '0' }) };
  const settings = Object.keys(env).filter((name) => /^RANKLINE_(IO|MMAP|MPI_T|HEARTBEAT)$/.test(name));
  const job = forwardVariables(launcher, { command, env }, ['LD_PRELOAD', 'RANKLINE_DIR', 'ASAN_OPTIONS', ...settings]);
  const options = ['-o', folder, ...(flags.hookDlsym ? ['--hook-dlsym'] : [])];
  return { command: [...EXEC_COMMAND, ...options, '--', ...job.command], env: job.env };
}

/** Nothing here may replace the job's own exit status. */
async function report(folder: string): Promise<void> {
  if (!holdsTrace(folder)) {
    say(`no trace was written to ${folder}; recording needs a writable folder and a dynamically linked MPI program`);
    return;
  }
  try {
    process.stderr.write(`\n${summaryText(await withTrace(folder, {}, (engine) => engine.query('summary', null)))}\n`);
    say(`the trace is in ${folder}; to see it, run: rankline view ${shellWord(folder)}`);
  } catch (error) {
    say(messageOf(error));
  }
}

async function record(command: string[], flags: Flags): Promise<void> {
  const timeoutMs = flags.timeout === undefined ? undefined : parseDuration(flags.timeout) / 1e6;
  if (flags.output === '') throw new InputError('--output needs a folder');
  const wanted = normalize(flags.output).replace(/(?<=.)\/$/, '');
  const folder = unusedFolder(wanted);
  const job = jobOf(command, folder, flags);
  if (folder !== wanted) say(`${wanted} holds an earlier trace, so this one goes to ${folder}`);
  const { status, hasTimedOut } = await runJob(job, timeoutMs);
  process.exitCode = status;
  if (hasTimedOut) say(`stopped the job after ${flags.timeout}`);
  await report(folder);
}

export function recordCommand(): Command {
  return new Command('record')
    .description('run a job, record its MPI calls, file I/O and events, and print the summary')
    .usage('[options] -- LAUNCHER ARGS...')
    .argument('<command...>', 'the launcher and its arguments')
    .option('-o, --output <dir>', 'the trace folder', process.env.RANKLINE_DIR || 'rankline-trace')
    .option('--timeout <time>', 'stop the job after this long, like 30s; the exit status is then 124')
    .option('--no-io', 'leave out POSIX and stdio file I/O')
    .option('--hook-dlsym', "also catch MPI functions that are looked up on the library's handle")
    .passThroughOptions()
    .addHelpText('after', '\nExample:\n  rankline record -o run1 --timeout 60s -- mpirun -n 4 ./app')
    .action(record);
}
