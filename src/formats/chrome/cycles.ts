// PyTorch writes a file for each profiling cycle. The files of one process are found before reading, from their
// starts, so that they can continue each other's threads as the pieces of one file do.

import { endsReading } from '../../base/errors.ts';
import { groupBy } from '../../base/maps.ts';
import { textOf } from '../files/byte-strings.ts';
import { collect, type Files } from '../files/files.ts';
import { inParallel } from '../files/in-parallel.ts';
import type { SeenFile } from '../reader.ts';
import { distributedInfoIn } from './envelope.ts';
import { isPyTorch } from './find.ts';
import { type NamedRank, workerOf } from './rank-names.ts';

const SAMPLE_BYTES = 1 << 16;

export interface Cycle {
  seen: SeenFile;
  named: NamedRank | undefined;
  /** How much later its base time is than that of the process's first file. */
  baseShiftNs: bigint;
}

/** What the start of a file says. */
interface Sample {
  cycle: Cycle;
  rank: number | undefined;
  pid: string | undefined;
  step: string | undefined;
  baseNs: bigint | undefined;
  fromUs: number;
  toUs: number;
}

async function sampleOf(cycle: Cycle, files: Files): Promise<Sample> {
  // Reading reports damage, and keeps what comes before it.
  const text = await collect(files.text(cycle.seen.file), SAMPLE_BYTES).then(textOf, (error) => {
    if (endsReading(error)) throw error;
    return cycle.seen.headText;
  });
  const base = /"baseTimeNanoseconds"\s*:\s*"?(\d{1,19})/.exec(text)?.[1];
  const timesUs = [...text.matchAll(/"ts"\s*:\s*"?([\d.]+)[\s",}]/g)]
    .map(([, us]) => Number(us))
    .filter((us) => us > 0);
  return {
    cycle,
    rank: distributedInfoIn(text, cycle.seen.tailText)?.rank ?? cycle.named?.rank,
    pid: /"pid"\s*:\s*"?([^",}]*)/.exec(text)?.[1],
    step: /"ProfilerStep#(\d+)"/.exec(text)?.[1],
    baseNs: base === undefined ? undefined : BigInt(base),
    fromUs: Math.min(...timesUs),
    toUs: Math.max(...timesUs),
  };
}

function shiftNs(first: Sample, later: Sample): bigint {
  return first.baseNs === undefined || later.baseNs === undefined ? 0n : later.baseNs - first.baseNs;
}

function gapUs(earlier: Sample, later: Sample): number {
  return later.fromUs + Number(shiftNs(earlier, later)) / 1000 - earlier.toUs;
}

/** Containers give every rank the same pid, so where no rank is known, the name or the steps must show one process. */
function continues(earlier: Sample, later: Sample): boolean {
  if (later.pid === undefined || !(gapUs(earlier, later) > 0)) return false;
  if (earlier.step !== undefined && later.step !== undefined) return Number(later.step) > Number(earlier.step);
  return later.rank !== undefined || workerOf(later.cycle.seen.name) !== undefined;
}

function chainsOf(samples: Sample[]): Cycle[][] {
  const chains: Sample[][] = [];
  const startUs = (sample: Sample): number => sample.fromUs + Number(shiftNs(samples[0], sample)) / 1000;
  for (const sample of samples.toSorted((a, b) => startUs(a) - startUs(b))) {
    const chain = chains.find((own) => continues(own[own.length - 1], sample));
    if (chain) chain.push(sample);
    else chains.push([sample]);
  }
  return chains.map((chain) => chain.map((sample) => ({ ...sample.cycle, baseShiftNs: shiftNs(chain[0], sample) })));
}

/** The files of each process in time order. Nearly always that is one file. */
export async function cyclesOf(all: SeenFile[], named: (NamedRank | undefined)[], files: Files): Promise<Cycle[][]> {
  const cycles = all.map((seen, index): Cycle => ({ seen, named: named[index], baseShiftNs: 0n }));
  const likeNamed = groupBy(cycles, ({ seen, named }) =>
    isPyTorch(seen) ? `process ${named?.rank ?? workerOf(seen.name) ?? ''}` : `file ${seen.file.path}`,
  );
  const alone = [...likeNamed.values()].filter((group) => group.length === 1);
  const chains = await inParallel(
    [...likeNamed.values()].filter((group) => group.length > 1),
    4,
    async (group) => {
      const samples = await inParallel(group, 8, (cycle) => sampleOf(cycle, files));
      return [...groupBy(samples, ({ rank, pid }) => `${rank} ${pid}`).values()].flatMap(chainsOf);
    },
  );
  return [...alone, ...chains.flat()];
}
