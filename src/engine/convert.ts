import { InputError } from '../base/errors.ts';
import { writerNamed } from '../formats/registry.ts';
import type { FilePart } from '../formats/writer.ts';
import { sourceOf } from '../formats/writing/source.ts';
import { zipped } from '../formats/writing/zipped.ts';
import type { Trace } from '../model/trace.ts';
import type { ConvertQueries } from '../protocol/convert.ts';
import type { Answers } from './answers.ts';
import type { OpenTrace } from './open-trace.ts';

/** An asker may walk away from a conversion, so only the newest few are kept. */
const MAX_RUNNING = 8;

const running = new WeakMap<OpenTrace, Map<number, Iterator<FilePart>>>();
let lastId = 0;

/** What no format can hold. */
function untimedCallsOf({ lanes, findings }: Trace): string[] {
  const hasAny = lanes.some(({ totals, callCount }) => totals.reduce((sum, { count }) => sum + count, 0) > callCount);
  const areSuspect = findings.some(({ kind }) => kind === 'suspect-times');
  return hasAny && areSuspect ? ['Calls without a usable time were left out.'] : [];
}

/** Gives the id by which `nextConverted` hands the chunks out. */
export function offerChunks(open: OpenTrace, chunks: Iterator<FilePart>): number {
  const conversions = running.get(open) ?? new Map();
  running.set(open, conversions.set(++lastId, chunks));
  for (const id of [...conversions.keys()].slice(0, -MAX_RUNNING)) conversions.delete(id);
  return lastId;
}

export const CONVERT_ANSWERS: Answers<keyof ConvertQueries> = {
  startConversion({ format, clock, asZip }, { open }) {
    const writer = writerNamed(format);
    if (!open.alignment) throw new InputError('the trace is still loading');
    const parts = writer.write(sourceOf(open.trace, open.axis(clock)));
    const id = offerChunks(open, (asZip && writer.isFolder ? zipped(parts, writer.name) : parts)[Symbol.iterator]());
    return { id, leftOut: [...(writer.leftOut?.(open.trace) ?? []), ...untimedCallsOf(open.trace)] };
  },

  nextConverted({ id }, { open }) {
    const conversions = running.get(open);
    const chunks = conversions?.get(id);
    if (!chunks) throw new InputError('the conversion was stopped, since another trace was opened');
    const next = chunks.next();
    if (next.done) conversions?.delete(id);
    return next.done ? null : next.value;
  },
};
