// Results that are larger than memory, handed out a part at a time.

import { InputError } from '../base/errors.ts';
import { perObject } from '../base/maps.ts';
import type { FilePart } from '../formats/writer.ts';
import type { OpenTrace } from './open-trace.ts';

/** An asker may walk away from a download, so only a few are kept. */
const MOST_DOWNLOADS = 8;

/** A reply can be lost on its way, so the last outcome is kept, and asking for it again moves nothing on. */
class Download {
  /** Of the last part that was asked for. */
  index = -1;
  private outcome: { part: FilePart | null } | { error: unknown } = { part: null };

  constructor(private readonly parts: Iterator<FilePart>) {}

  partAt(index: number): FilePart | null {
    // A generator that has thrown claims to be done, which would pass for a whole file.
    if (index === this.index + 1 && 'part' in this.outcome) {
      this.index = index;
      try {
        const next = this.parts.next();
        this.outcome = { part: next.done ? null : next.value };
      } catch (error) {
        this.outcome = { error };
      }
    }
    if ('error' in this.outcome) throw this.outcome.error;
    if (index !== this.index || index < 0) throw new InputError(`part ${index} was asked for out of turn`);
    return this.outcome.part;
  }
}

/** The one that was used last comes last. */
const downloadsOf = perObject((_: OpenTrace) => new Map<number, Download>());
let lastId = 0;

/** Gives the id by which `nextConverted` hands the parts out. */
export function offerDownload(open: OpenTrace, parts: Iterator<FilePart>): number {
  const downloads = downloadsOf(open);
  if (downloads.size === MOST_DOWNLOADS) {
    // A request that was sent twice leaves a download that nobody begins. Those go first.
    const unbegun = [...downloads].filter(([, { index }]) => index < 0);
    downloads.delete((unbegun.length >= MOST_DOWNLOADS / 2 ? unbegun : [...downloads])[0][0]);
  }
  downloads.set(++lastId, new Download(parts));
  return lastId;
}

export function partOf(open: OpenTrace, id: number, index: number): FilePart | null {
  const downloads = downloadsOf(open);
  const download = downloads.get(id);
  if (!download) throw new InputError('the download was stopped, since too many others were started');
  downloads.delete(id);
  downloads.set(id, download);
  return download.partAt(index);
}
