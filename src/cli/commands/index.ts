import { Command } from 'commander';
import { countOf } from '../../base/units.ts';
import { findTrace } from '../find-trace.ts';
import { launcherShare, WHOLE } from '../index/launcher-share.ts';
import { IndexLocation } from '../index/location.ts';
import { TraceIndex } from '../index/trace-index.ts';
import { pickOption, showReading, type TraceFlags } from '../open-engine.ts';
import { fileError } from '../system-errors.ts';
import { plain, showProgress } from '../terminal.ts';
import { threadCount } from '../threads.ts';

async function buildIndex(trace: string, flags: TraceFlags & { output?: string }): Promise<void> {
  const { listed, prepared } = await findTrace(trace, flags.pick);
  const location = new IndexLocation(listed, prepared, flags.output);
  const share = launcherShare(process.env) ?? WHOLE;
  // A launcher has already given each task its core.
  const threads = share.tasks > 1 && !process.env.RANKLINE_THREADS ? 1 : threadCount();
  try {
    location.claim();
    const index = new TraceIndex(prepared, location.folder);
    const { read, own } = await index.build({ share, threads, isThorough: true, onProgress: showReading });
    showProgress('');
    const who = share.tasks > 1 ? `Task ${share.task} of ${share.tasks} built` : 'Built';
    console.log(plain(`${who} ${countOf(read, 'shard')} and kept ${own - read}, in ${location.folder}`));
  } catch (error) {
    throw fileError(location.folder, error);
  }
}

export function indexCommand(): Command {
  return new Command('index')
    .description('write an index on disk, from which other commands open the trace quickly and in little memory')
    .argument('<trace>', 'a folder, a file or an archive')
    .option('-o, --output <folder>', 'where to keep it (default: $RANKLINE_INDEX_DIR, or ~/.cache/rankline/index)')
    .addOption(pickOption())
    .addHelpText(
      'after',
      '\nExample:\n  srun -n 32 rankline index /scratch/run -o /scratch/index\n  rankline view /scratch/run --memory 1G',
    )
    .action(buildIndex);
}
