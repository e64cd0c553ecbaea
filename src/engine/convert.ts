import { InputError } from '../base/errors.ts';
import { countOf } from '../base/units.ts';
import { type Chunk, chunksOf, sourceOf, WRITERS, zipped } from '../formats/writing/convert.ts';
import type { Trace } from '../model/trace.ts';
import type { ConvertFormat, ConvertQueries } from '../protocol/convert.ts';
import type { Answers } from './answers.ts';
import type { OpenTrace } from './open-trace.ts';

/** An asker may walk away from a conversion, so only the newest few are kept. */
const MAX_RUNNING = 8;

const running = new WeakMap<OpenTrace, Map<number, Iterator<Chunk>>>();
let lastId = 0;

function leftOutOf({ lanes, findings }: Trace, format: ConvertFormat): string[] {
  let [points, undrawn] = [0, 0];
  for (const lane of lanes) {
    for (const { kind, count } of lane.series) if (kind !== 'step') points += count;
    undrawn += lane.totals.reduce((sum, { count }) => sum + count, 0) - lane.callCount;
  }
  const sentences: string[] = [];
  if (format === 'skel' && points > 0) {
    sentences.push(
      `TAU skel holds only calls: ${countOf(points, 'marker or counter sample', 'markers and counter samples')} left out.`,
    );
  }
  if (undrawn > 0 && findings.some(({ kind }) => kind === 'suspect-times'))
    sentences.push('Calls without a usable time were left out.');
  return sentences;
}

/** Gives the id by which `nextConverted` hands the chunks out. */
export function offerChunks(open: OpenTrace, chunks: Iterator<Chunk>): number {
  const conversions = running.get(open) ?? new Map();
  running.set(open, conversions.set(++lastId, chunks));
  for (const id of [...conversions.keys()].slice(0, -MAX_RUNNING)) conversions.delete(id);
  return lastId;
}

export const CONVERT_ANSWERS: Answers<keyof ConvertQueries> = {
  startConversion({ format, clock, asZip }, { open }) {
    if (!Object.hasOwn(WRITERS, format)) throw new InputError(`there is no output format "${format}"`);
    if (!open.alignment) throw new InputError('the trace is still loading');
    const chunks = chunksOf(WRITERS[format](sourceOf(open.trace, open.axis(clock))));
    const id = offerChunks(open, asZip && format === 'skel' ? zipped(chunks, 'skel') : chunks);
    return { id, leftOut: leftOutOf(open.trace, format) };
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
