import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { type DownloadPart, downloadParts } from '../../protocol/convert.ts';
import { type TraceFlags, traceCommand, withTrace } from '../open-engine.ts';
import { shellWord } from '../record/programs.ts';
import { fileError } from '../system-errors.ts';
import { plain } from '../terminal.ts';

interface Flags extends TraceFlags {
  output: string;
  names?: boolean;
  force?: boolean;
}

const OWN_FILES = ['README.md', 'Makefile', 'skeleton.c', 'support', 'data'];

/** Writes aside first, so that a failure leaves no half of a skeleton, and replaces no other files than a skeleton's. */
async function save(chunks: AsyncIterable<DownloadPart>, output: string): Promise<void> {
  mkdirSync(output, { recursive: true });
  const draft = mkdtempSync(join(output, '.part-'));
  try {
    const files = new Set<string>();
    for await (const { file, bytes } of chunks) {
      if (!files.has(file)) for (const top of [draft, output]) mkdirSync(dirname(join(top, file)), { recursive: true });
      files.add(file);
      appendFileSync(join(draft, file), bytes);
    }
    for (const name of readdirSync(join(output, 'data')))
      if (/^rank-\d+\.txt$/.test(name)) rmSync(join(output, 'data', name));
    for (const file of files) renameSync(join(draft, file), join(output, file));
  } finally {
    rmSync(draft, { recursive: true });
  }
}

async function writeSkeleton(trace: string, flags: Flags): Promise<void> {
  const { output } = flags;
  const taken = OWN_FILES.find((name) => existsSync(join(output, name)));
  if (taken && !flags.force)
    throw new InputError(`${join(output, taken)}: it already exists; add --force to replace it`);
  await withTrace(trace, flags, async (handle) => {
    const { id, facts, departures } = await handle.query('startSkeleton', {
      hasNames: Boolean(flags.names),
      asZip: false,
    });
    await save(downloadParts(handle, id), output).catch((error) => {
      throw error.errno === undefined ? error : fileError(output, error);
    });
    const lines = [`Wrote ${output}. To build it, run: make -C ${shellWord(output)}`, ...facts];
    if (departures.length > 0)
      lines.push('It leaves out or changes:', ...departures.map((sentence) => `  - ${sentence}`));
    process.stdout.write(`${lines.map(plain).join('\n')}\n`);
  });
}

export function skeletonCommand(): Command {
  return traceCommand('skeleton')
    .description('write a C program that communicates, waits and writes as the run did')
    .requiredOption('-o, --output <dir>', 'the folder for the program, its data, a Makefile and a README')
    .option('--names', "add each call's function and line as a comment")
    .option('--force', 'replace an earlier skeleton')
    .addHelpText(
      'after',
      '\nExample:\n  rankline skeleton run1 -o proxy && make -C proxy && mpiexec -n 4 proxy/skeleton',
    )
    .action(writeSkeleton);
}
