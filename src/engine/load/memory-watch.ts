import { formatBytes } from '../../base/units.ts';
import type { Prepared } from './prepare.ts';

/** Less than this says too little about the rest. */
const SAMPLE_BYTES = 32 << 20;

export class TooLarge extends Error {
  override name = 'TooLarge';

  constructor(
    message: string,
    readonly ranksThatFit: string | null,
  ) {
    super(message);
  }
}

export interface MemoryUse {
  /** The input of the batches that are done, and the memory that they left. */
  doneBytes: number;
  keptBytes: number;
  /** The rows of the batches under way. */
  heldBytes: number;
  totalBytes: number;
}

function ranksWithin({ plan: { tasks } }: Prepared, inputBytes: number): string | null {
  if (tasks.some(({ rank }) => rank === undefined)) return null;
  const byRank = tasks.map(({ rank = 0, bytes }) => ({ rank, bytes })).sort((a, b) => a.rank - b.rank);
  let sum = 0;
  const firstBeyond = byRank.find(({ bytes }) => {
    sum += bytes;
    return sum > inputBytes;
  });
  return firstBeyond && firstBeyond.rank > byRank[0].rank ? `${byRank[0].rank}-${firstBeyond.rank - 1}` : null;
}

/** Throws as soon as what has been read shows that the whole will not fit. */
export function checkMemory(prepared: Prepared, use: MemoryUse, budgetBytes: number): void {
  const perByte = use.doneBytes >= Math.min(SAMPLE_BYTES, budgetBytes) ? use.keptBytes / use.doneBytes : 0;
  const projectedBytes = perByte * use.totalBytes;
  if (Math.max(projectedBytes, use.keptBytes + use.heldBytes) <= budgetBytes) return;
  const need =
    projectedBytes > budgetBytes
      ? `about ${formatBytes(projectedBytes)} of memory, and ${formatBytes(budgetBytes)} is safe here`
      : `more memory than the ${formatBytes(budgetBytes)} that is safe here`;
  throw new TooLarge(
    `${prepared.title} needs ${need}. Open some of its ranks, or run \`rankline view TRACE --memory 1G\` beside the files.`,
    perByte > 0 ? ranksWithin(prepared, (0.8 * budgetBytes) / perByte) : null,
  );
}
