// What a job would inherit from the user's shell, but Node discards when it starts.
import { closeSync, constants, lstatSync, openSync, readdirSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { isatty } from 'node:tty';

const STANDARD_STREAMS = [0, 1, 2];

function hasTerminal(): boolean {
  try {
    closeSync(openSync('/dev/tty', constants.O_RDONLY | constants.O_NONBLOCK));
    return true;
  } catch {
    return false;
  }
}

/** Node resets ignored signals, so `nohup` shows only in the shell's `_`, and in streams that have left the terminal. */
export function isUnderNohup(): boolean {
  return basename(process.env._ ?? '') === 'nohup' || (hasTerminal() && !STANDARD_STREAMS.some(isatty));
}

interface Descriptor {
  number: number;
  target: string;
  isForWriting: boolean;
}

function openDescriptors(): Descriptor[] {
  return readdirSync('/proc/self/fd').flatMap((name) => {
    const link = `/proc/self/fd/${name}`;
    const stats = lstatSync(link, { throwIfNoEntry: false });
    return stats
      ? { number: +name, target: readlinkSync(link), isForWriting: Boolean(stats.mode & constants.S_IWUSR) }
      : [];
  });
}

/** For `spawn`: the standard streams, and others such as `3>log`. Node's own are anonymous, or pipes to itself. */
export function inheritedDescriptors(): (number | 'ignore')[] {
  const all = openDescriptors();
  const isNodes = ({ target, isForWriting }: Descriptor): boolean =>
    target.startsWith('anon_inode:') ||
    (target.startsWith('pipe:') && all.some((other) => other.target === target && other.isForWriting !== isForWriting));
  const kept = new Set([...STANDARD_STREAMS, ...all.filter((each) => !isNodes(each)).map(({ number }) => number)]);
  return Array.from({ length: Math.max(...kept) + 1 }, (_, number) => (kept.has(number) ? number : 'ignore'));
}
