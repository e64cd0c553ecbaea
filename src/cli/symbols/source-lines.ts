import { readFileSync, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { baseName } from '../../model/stacks/frame.ts';
import type { Trace } from '../../model/trace.ts';

const LINES_AROUND = 4;
const MAX_LINE_LENGTH = 400;
const MAX_SOURCE_BYTES = 32 << 20;
/** A trace from somebody else may name any file of this machine. */
const SOURCE_FILE = /\.(c|h|cc|hh|[chit]pp|[ch]xx|[ch]\+\+|cuh?|hip|in[cl]|f(or|tn|pp|\d\d)?|pyx?|jl|rs)$/i;

/** Lets the page show the source of a trace that this machine recorded. Nothing of it is stored or shared. */
export function sourceReaderOf(trace: Trace): NonNullable<Trace['sourceAround']> {
  return (file, line) => {
    if (!isAbsolute(file) || !SOURCE_FILE.test(file)) return null;
    try {
      const stats = statSync(file);
      if (!stats.isFile() || stats.size > MAX_SOURCE_BYTES) return null;
      if (stats.mtimeMs > Number(trace.originNs / 1_000_000n)) {
        return { cannotTell: `${baseName(file)} has been changed since the run, so its lines may have moved.` };
      }
      const firstLine = Math.max(1, line - LINES_AROUND);
      const lines = readFileSync(file, 'utf8')
        .split(/\r?\n/)
        .slice(firstLine - 1, line + LINES_AROUND);
      return firstLine + lines.length > line
        ? { firstLine, lines: lines.map((text) => text.slice(0, MAX_LINE_LENGTH)) }
        : null;
    } catch {
      return null;
    }
  };
}
