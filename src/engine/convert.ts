import { writerNamed } from '../formats/registry.ts';
import { sourceOf } from '../formats/writing/source.ts';
import { zipped } from '../formats/writing/zipped.ts';
import type { Trace } from '../model/trace.ts';
import type { ConvertQueries } from '../protocol/convert.ts';
import { offerDownload, partOf } from './downloads.ts';
import { type Answers, scopeOf } from './query-context.ts';

/** What no format can hold. */
function untimedCallsOf({ lanes, findings }: Trace): string[] {
  const hasAny = lanes.some(({ totals, callCount }) => totals.reduce((sum, { count }) => sum + count, 0) > callCount);
  const areSuspect = findings.some(({ kind }) => kind === 'suspect-times');
  return hasAny && areSuspect ? ['Calls without a usable time were left out.'] : [];
}

export const CONVERT_ANSWERS: Answers<keyof ConvertQueries> = {
  startConversion({ format, clock, asZip, range = null, ranks }, query) {
    const { open } = query;
    const writer = writerNamed(format);
    open.finalAlignment();
    const { axis, processes, fromNs, toNs } = scopeOf({ clock, range, ranks }, query);
    const parts = writer.write({ ...sourceOf(open.trace, axis), processes, stretch: { fromNs, toNs } });
    const id = offerDownload(open, (asZip && writer.isFolder ? zipped(parts, writer.name) : parts)[Symbol.iterator]());
    return { id, leftOut: [...(writer.leftOut?.(open.trace) ?? []), ...untimedCallsOf(open.trace)] };
  },

  nextConverted: ({ id, index }, { open }) => partOf(open, id, index),
};
