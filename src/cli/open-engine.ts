import { Command, Option } from 'commander';
import { InputError } from '../base/errors.ts';
import { formatBytes } from '../base/units.ts';
import type { Attempt, EngineTrace } from '../engine/engine-trace.ts';
import { Load } from '../engine/load/load.ts';
import { TooLarge } from '../engine/load/memory-watch.ts';
import { TraceEngine } from '../engine/trace-engine.ts';
import type { Trace } from '../model/trace.ts';
import type { Status } from '../protocol/info.ts';
import { findTrace } from './find-trace.ts';
import { WHOLE } from './index/launcher-share.ts';
import { IndexLocation } from './index/location.ts';
import { DamagedIndex } from './index/shard.ts';
import { TraceIndex } from './index/trace-index.ts';
import { nodePlatform } from './node-platform.ts';
import { sizeParser } from './size-flag.ts';
import { forSameNames, type Resolution, resolveSymbols } from './symbols/resolve.ts';
import { sourceReaderOf } from './symbols/source-lines.ts';
import { fileError } from './system-errors.ts';
import { showProgress } from './terminal.ts';
import { threadCount } from './threads.ts';

const DEFAULT_MEMORY_BYTES = 1 << 30;
const BYTES_PER_THREAD = 256 << 20;

type FoundTrace = Awaited<ReturnType<typeof findTrace>>;

/** The flags of every command that reads a trace. */
export interface TraceFlags {
  pick?: string;
  memory?: number;
  /** Further folders that may hold the traced binaries. */
  binaries?: string[];
  onSymbols?(resolution: Resolution): void;
}

export function pickOption(): Option {
  return new Option('--pick <number>', 'which trace to read, where TRACE holds several');
}

export function memoryOption(): Option {
  return new Option(
    '--memory <size>',
    'index the trace on disk, and keep only this much in memory, such as 1G',
  ).argParser(sizeParser('1M'));
}

export function traceCommand(name: string): Command {
  return new Command(name)
    .argument('<trace>', 'a folder, a file or an archive')
    .addOption(memoryOption())
    .addOption(pickOption());
}

export function showReading(progress: Status['progress']): void {
  if (progress) showProgress(`Reading: ${formatBytes(progress.readBytes)} of ${formatBytes(progress.totalBytes)}`);
}

/** Into memory; or through the index if there is one, if `--memory` asks for one, or if the trace does not fit. */
async function load({ listed, prepared }: FoundTrace, { memory }: TraceFlags, attempt: Attempt): Promise<Trace> {
  const { pacer } = attempt;
  const location = new IndexLocation(listed, prepared);
  if (memory === undefined && !location.exists()) {
    try {
      return await new Load(prepared, nodePlatform, { onProgress: showReading, onRanks: () => {} }).run(pacer);
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
    }
  }
  const memoryBytes = memory ?? Math.min(DEFAULT_MEMORY_BYTES, nodePlatform.memoryBytes / 2);
  const threads = Math.max(1, Math.min(threadCount(), Math.floor(memoryBytes / BYTES_PER_THREAD)));
  try {
    location.claim();
    const index = new TraceIndex(prepared, location.folder);
    await index.build({ share: WHOLE, threads, isThorough: false, onProgress: showReading });
    attempt.resultCache = index.resultCache();
    return index.open(memoryBytes);
  } catch (error) {
    throw error instanceof DamagedIndex ? error : fileError(location.folder, error);
  }
}

async function readTrace(path: string, flags: TraceFlags, attempt: Attempt): Promise<Trace> {
  const found = await findTrace(path, flags.pick);
  const trace = await load(found, flags, attempt);
  const resolution = await resolveSymbols(trace, found.prepared, flags.binaries);
  if (found.prepared.candidate.format === 'rankline') trace.sourceAround = sourceReaderOf(trace);
  flags.onSymbols?.(resolution);
  attempt.resultCache &&= forSameNames(attempt.resultCache, trace);
  return trace;
}

/** Finding the index damaged strikes the damaged shards, so a second try builds them again. */
async function mendingIndex<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof DamagedIndex) return work();
    throw error;
  }
}

/** Reads TRACE into the engine, or throws an `InputError`. */
export function openInto(engine: TraceEngine, trace: string, flags: TraceFlags = {}): Promise<EngineTrace> {
  return mendingIndex(async () => {
    const handle = engine.openWith((attempt) => readTrace(trace, flags, attempt));
    const result = await handle.opened.finally(() => {
      showProgress('');
      if (!handle.current) handle.close();
    });
    if (result.outcome === 'refused' || result.outcome === 'too-large') throw new InputError(result.message);
    return handle;
  });
}

/** Reads TRACE, lets `use` query it, and closes it after.  */
export function withTrace<Result>(
  trace: string,
  flags: TraceFlags,
  use: (handle: EngineTrace) => Promise<Result>,
): Promise<Result> {
  return mendingIndex(async () => {
    const handle = await openInto(new TraceEngine(nodePlatform), trace, flags);
    return use(handle).finally(() => handle.close());
  });
}
