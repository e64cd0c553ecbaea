import type { CommunicationMatrix } from '../../protocol/analysis.ts';

/** What one run of ranks sent to another. Each run is its first and its last rank. */
export interface Traffic {
  senders: [number, number];
  receivers: [number, number];
  messages: number;
  bytes: number;
}

/** The matrix's cells that have traffic, after merging `merged` bins by `merged` into one. */
export function trafficOf(
  { binCount, ranksPerBin, rankCount, messages, bytes }: CommunicationMatrix,
  merged = 1,
): Traffic[] {
  const cells = new Map<number, Traffic>();
  const size = ranksPerBin * merged;
  const runOf = (bin: number): [number, number] => [bin * size, Math.min(rankCount, (bin + 1) * size) - 1];
  messages.forEach((count, index) => {
    if (count === 0) return;
    const from = Math.floor(index / binCount / merged);
    const to = Math.floor((index % binCount) / merged);
    const cell = cells.get(from * binCount + to) ?? {
      senders: runOf(from),
      receivers: runOf(to),
      messages: 0,
      bytes: 0,
    };
    cell.messages += count;
    cell.bytes += bytes[index];
    cells.set(from * binCount + to, cell);
  });
  return [...cells.values()];
}

export function formatRun([first, last]: [number, number]): string {
  return first === last ? `${first}` : `${first}-${last}`;
}
