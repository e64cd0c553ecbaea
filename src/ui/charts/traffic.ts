import type { PairRow } from '../../reports/tables/matrix.ts';

/** What one run of ranks sent to another. Each run is its first and its last rank. */
export interface Traffic {
  senders: [number, number];
  receivers: [number, number];
  messages: number;
  bytes: number;
}

/** The cells that have traffic, with `size` neighbouring ranks to a side. */
export function trafficOf(pairs: PairRow[], rankCount: number, size: number): Traffic[] {
  const cells = new Map<number, Traffic>();
  const runOf = (bin: number): [number, number] => [bin * size, Math.min(rankCount, (bin + 1) * size) - 1];
  for (const { sender, receiver, messages, bytes } of pairs) {
    const [from, to] = [Math.floor(sender / size), Math.floor(receiver / size)];
    const cell = cells.get(from * rankCount + to) ?? {
      senders: runOf(from),
      receivers: runOf(to),
      messages: 0,
      bytes: 0,
    };
    cell.messages += messages;
    cell.bytes += bytes;
    cells.set(from * rankCount + to, cell);
  }
  return [...cells.values()];
}

export function formatRun([first, last]: [number, number]): string {
  return first === last ? `${first}` : `${first}-${last}`;
}
