import { Option } from 'commander';
import { TraceEngine } from '../engine/trace-engine.ts';
import { InputError } from '../model/findings.ts';
import { countOf, formatBytes } from '../model/units.ts';
import type { OpenResult, TraceChoice } from '../query/info.ts';
import { listFiles } from './list-files.ts';
import { nodePlatform } from './node-platform.ts';
import { showProgress } from './terminal.ts';

/** The flags of every command that reads a trace. */
export interface TraceFlags {
  pick?: string;
}

export function pickOption(): Option {
  return new Option('--pick <number>', 'which trace to read, where TRACE holds several');
}

function choicesText(trace: string, choices: TraceChoice[]): string {
  const lines = choices.map(
    ({ path, format, fileCount, bytes }, i) =>
      `  ${i + 1}  ${path} (${format}, ${countOf(fileCount, 'file')}, ${formatBytes(bytes)})`,
  );
  return [`${trace}: it holds ${choices.length} traces; name one, or give its number with --pick`, ...lines].join('\n');
}

async function followProgress(engine: TraceEngine): Promise<void> {
  let status = await engine.query('status', { after: -1 });
  for (; status.phase === 'loading'; status = await engine.query('status', { after: status.revision })) {
    const { readBytes = 0, totalBytes = 0 } = status.progress ?? {};
    if (totalBytes > 0) showProgress(`Reading: ${formatBytes(readBytes)} of ${formatBytes(totalBytes)}`);
  }
  showProgress('');
}

/** Reads TRACE into the engine, or throws an `InputError`. */
export async function openInto(engine: TraceEngine, trace: string, flags: TraceFlags = {}): Promise<void> {
  const files = listFiles(trace);
  const open = async (choice?: TraceChoice): Promise<OpenResult> =>
    (await Promise.all([engine.open(files, { choice }), followProgress(engine)]))[0];
  let result = await open();
  const picked = result.outcome === 'choose' ? result.choices[Number(flags.pick) - 1] : undefined;
  if (picked) result = await open(picked);
  if (result.outcome === 'choose') throw new InputError(choicesText(trace, result.choices));
  if (result.outcome === 'refused' || result.outcome === 'too-large') throw new InputError(result.message);
}

/** Reads TRACE, lets `use` query it, and stops the engine's work after. */
export async function withTrace<Result>(
  trace: string,
  flags: TraceFlags,
  use: (engine: TraceEngine) => Promise<Result>,
): Promise<Result> {
  const engine = new TraceEngine(nodePlatform);
  try {
    await openInto(engine, trace, flags);
    return await use(engine);
  } finally {
    engine.close();
  }
}
