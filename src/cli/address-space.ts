// Login nodes often set `ulimit -v`. Node reserves about a gigabyte of addresses before it uses any, and more for each thread.
import { readFileSync } from 'node:fs';

function spareBytes(): number {
  if (process.platform !== 'linux') return Infinity;
  const limit = /^Max address space +(\d+)/m.exec(readFileSync('/proc/self/limits', 'utf8'));
  const taken = /^VmSize:\s+(\d+)/m.exec(readFileSync('/proc/self/status', 'utf8'));
  return limit && taken ? Math.max(0, Number(limit[1]) - 1024 * Number(taken[1])) : Infinity;
}

/** What the limit left when the command started. */
export const SPARE_ADDRESS_BYTES = spareBytes();
