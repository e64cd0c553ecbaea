import { sleep } from '../../base/sleep.ts';
import { collect, type Files } from '../files/files.ts';
import type { SeenFile } from '../reader.ts';
import { HEADER_BYTES } from './format.ts';
import { type Header, parseHeader } from './header.ts';

export interface Liveness {
  isRunning: boolean;
  checkedAtMs: number;
}

/** Longer than the recorder's slowest heartbeat, with room for clocks that disagree. */
const RECENT_MS = 5000;
const POLL_MS = 25;
/** A launcher may return while the ranks that it has killed still live, and beat once more. */
const DYING_MS = 100;

export function silenceNs(header: Header, nowMs: number): number {
  return (nowMs - Number(header.originEpochNs / 1_000_000n)) * 1e6 - header.lastAliveNs;
}

export function isRecent(header: Header, nowMs: number): boolean {
  return !header.hasExited && header.stopErrno === 0 && silenceNs(header, nowMs) < RECENT_MS * 1e6;
}

/** Two beats of the recorder, whose period grows with the run up to a second. */
function patienceMs({ lastAliveNs }: Header): number {
  return 200 + 2 * Math.min(1000, lastAliveNs / 1e6 / 20);
}

async function lastBeatNs({ file }: SeenFile, files: Files): Promise<number | undefined> {
  try {
    return parseHeader(await collect(files.range(file, 0, HEADER_BYTES)), file.path)?.lastAliveNs;
  } catch {
    // A browser refuses to read a file again once it has changed, and this equals no other beat.
    return NaN;
  }
}

/** A job that was killed a moment ago looks like one that runs, until its heartbeat fails to come. */
export async function checkLiveness(all: SeenFile[], files: Files): Promise<Liveness> {
  const checkedAtMs = Date.now();
  const suspects = all.flatMap((seen) => {
    const header = seen.isSeekable ? parseHeader(seen.head, seen.file.path) : null;
    return header && isRecent(header, checkedAtMs) ? [{ seen, header }] : [];
  });
  if (suspects.length === 0) return { isRunning: false, checkedAtMs };
  await sleep(DYING_MS);
  const beatsNs: (number | undefined)[] = [];
  for (const { seen } of suspects) beatsNs.push(await lastBeatNs(seen, files));
  const deadlineMs = Date.now() + suspects.reduce((most, { header }) => Math.max(most, patienceMs(header)), 0);
  while (Date.now() < deadlineMs) {
    await sleep(POLL_MS);
    for (const [at, { seen }] of suspects.entries()) {
      if ((await lastBeatNs(seen, files)) !== beatsNs[at]) return { isRunning: true, checkedAtMs };
    }
  }
  return { isRunning: false, checkedAtMs };
}
