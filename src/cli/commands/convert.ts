import {
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import type { EngineTrace } from '../../engine/engine-trace.ts';
import { formatList } from '../../engine/formats.ts';
import { WRITERS, writerNamed } from '../../formats/registry.ts';
import { type DownloadPart, downloadParts } from '../../protocol/convert.ts';
import { listFiles } from '../list-files.ts';
import { type TraceFlags, traceCommand, withTrace } from '../open-engine.ts';
import { draftMode, inheritAccess } from '../save-whole.ts';
import { type ScopeFlags, scopeFromFlags } from '../scope-flags.ts';
import { fileError } from '../system-errors.ts';
import { plain } from '../terminal.ts';

const STANDARD_OUTPUT = '-';
const RANK_FILE = /^rank\d+(-copy\d+)?\.trace(\.gz)?$/i;

interface Flags extends TraceFlags, Omit<ScopeFlags, 'to'> {
  /** The format, and perhaps the end of the range. */
  to: string[];
  output: string;
  force?: boolean;
}

type Download = AsyncIterable<DownloadPart>;

/** The files that writing would replace. In a folder they are its rank files: a stale one would join the new trace. */
function replacedBy(output: string, isFolder: boolean): string[] {
  if (!existsSync(output)) return [];
  const stats = statSync(output);
  if (stats.isDirectory() !== isFolder) {
    throw new InputError(
      `${output}: it is ${isFolder ? 'a file, but this format is written as a folder' : 'a folder; give the name of a file'}`,
    );
  }
  if (!isFolder) return stats.isFile() ? [output] : [];
  return readdirSync(output)
    .filter((name) => RANK_FILE.test(name))
    .map((name) => join(output, name));
}

/** Earlier output may lie in the trace's folder, and may be replaced. The trace itself must survive. */
function refuseToReplaceInput(replaced: string[], trace: string, { current }: EngineTrace, output: string): void {
  const read = new Set(current?.trace.processes.map(({ file }) => file));
  const isFolder = statSync(trace).isDirectory();
  const inputs = listFiles(trace).filter(({ path }) => !isFolder || read.has(path));
  const sources = new Set(inputs.map(({ source }) => realpathSync(source)));
  if (replaced.some((path) => existsSync(path) && sources.has(realpathSync(path)))) {
    throw new InputError(`${output}: it is the trace that is being read; write to another place`);
  }
}

async function* bytesOf(chunks: Download): AsyncGenerator<Uint8Array> {
  for await (const { bytes } of chunks) yield bytes;
}

function writeFile(chunks: Download, path: string, isPacked: boolean, mode?: number): Promise<void> {
  const file = createWriteStream(path, { mode });
  return isPacked ? pipeline(bytesOf(chunks), createGzip(), file) : pipeline(bytesOf(chunks), file);
}

/** Writes under another name first, so that a failure leaves neither half a result nor a lost old one. */
async function writeOutput(chunks: Download, output: string, isFolder: boolean, replaced: string[]): Promise<void> {
  const isPacked = /\.gz$/i.test(output);
  // A device or a pipe cannot be replaced.
  if (!isFolder && existsSync(output) && replaced.length === 0) return writeFile(chunks, output, isPacked);
  const target = existsSync(output) ? realpathSync(output) : resolve(output);
  const home = isFolder && existsSync(target) ? target : dirname(target);
  const unfinished = join(home, `.${basename(target)}.${process.pid}.part`);
  try {
    mkdirSync(home, { recursive: true });
    if (isFolder) mkdirSync(unfinished, { mode: home === target ? 0o700 : 0o777 });
    if (!isFolder) await writeFile(chunks, unfinished, isPacked, draftMode(target));
    else for await (const { file, bytes } of chunks) await appendFile(join(unfinished, file), bytes);
    if (!isFolder) await inheritAccess(unfinished, target);
    else if (replaced.length > 0)
      for (const name of readdirSync(unfinished)) await inheritAccess(join(unfinished, name), replaced[0]);
    if (home !== target) return renameSync(unfinished, target);
    for (const path of replaced) rmSync(path);
    for (const name of readdirSync(unfinished)) renameSync(join(unfinished, name), join(target, name));
  } finally {
    if (existsSync(unfinished)) rmSync(unfinished, { recursive: true });
  }
}

/** A time starts with a digit or a point, and no format does, so `--to` can take one of each. */
function splitTo(values: string[]): { format: string; to?: string } {
  const times = values.filter((value) => /^\s*[\d.]/.test(value));
  const format = values.findLast((value) => !times.includes(value));
  const names = WRITERS.map(({ name }) => name);
  if (format === undefined || !names.includes(format)) {
    throw new InputError(
      `${format === undefined ? 'no format is given' : `there is no format "${format}"`}; add --to ${names.join('|')}`,
    );
  }
  return { format, to: times.at(-1) };
}

async function convert(trace: string, flags: Flags): Promise<void> {
  const { output } = flags;
  const { format, to } = splitTo(flags.to);
  const scopeOn = scopeFromFlags({ ...flags, to });
  const isFolder = writerNamed(format).isFolder === true && output !== STANDARD_OUTPUT && !/\.zip$/i.test(output);
  const replaced = output === STANDARD_OUTPUT ? [] : replacedBy(output, isFolder);
  if (replaced.length > 0 && !flags.force)
    throw new InputError(`${output}: it already exists; add --force to replace it`);
  await withTrace(trace, flags, async (engine) => {
    if (replaced.length > 0) refuseToReplaceInput(replaced, trace, engine, output);
    const request = { ...scopeOn(await engine.query('info', null)), format, asZip: !isFolder };
    const { id, leftOut } = await engine.query('startConversion', request);
    const chunks = downloadParts(engine, id);
    if (output === STANDARD_OUTPUT) await pipeline(bytesOf(chunks), process.stdout, { end: false });
    else await writeOutput(chunks, output, isFolder, replaced);
    const damage = (await engine.query('info', null)).findings.filter(({ kind }) =>
      /^(truncated|skipped|missing)/.test(kind),
    );
    for (const note of [...damage.map(({ message }) => message), ...leftOut])
      console.error(`rankline: note: ${plain(note)}`);
  });
}

function formatHelp(): string {
  return formatList()
    .written.map(({ name, label, hint }) => `  ${name.padEnd(9)}${label}. ${hint}\n`)
    .join('');
}

export function convertCommand(): Command {
  return traceCommand('convert')
    .description('write a trace in another format')
    .requiredOption(
      '--to <format or time>',
      'the format to write; and given again, the time to stop at',
      (value, earlier: string[] = []) => [...earlier, value],
    )
    .option('--from <time>', 'from this time on, like 1.5s, counted from the start of the trace')
    .option('--ranks <list>', 'only these ranks, like 0-3,8')
    .requiredOption(
      '-o, --output <path>',
      'a file, or - for standard output; a folder or .zip for a format of several files',
    )
    .option('--force', 'replace existing output')
    .option('--raw-clocks', "keep each rank's recorded times, and do not align them")
    .addHelpText(
      'after',
      `\nFormats:\n${formatHelp()}\nExample:\n  rankline convert run.prv --to chrome -o run.json\n  rankline convert run1 --to csv --from 2s --to 3s --ranks 0-3 -o part.csv`,
    )
    .action((trace: string, flags: Flags) =>
      convert(trace, flags).catch((error) => {
        throw (error as NodeJS.ErrnoException).errno === undefined ? error : fileError(flags.output, error);
      }),
    );
}
