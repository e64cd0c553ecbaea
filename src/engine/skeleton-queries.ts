import type { FilePart } from '../formats/writer.ts';
import { zipped } from '../formats/writing/zipped.ts';
import type { SkeletonQueries } from '../protocol/skeleton.ts';
import { type Skeleton, skeletonOf } from '../skeleton/skeleton.ts';
import { offerDownload } from './downloads.ts';
import type { Answers } from './query-context.ts';

function* encoded(parts: Skeleton['parts']): Generator<FilePart> {
  for (const { file, text } of parts) yield { file, bytes: new TextEncoder().encode(text) };
}

export const SKELETON_ANSWERS: Answers<keyof SkeletonQueries> = {
  async startSkeleton({ hasNames, asZip }, query) {
    const { parts, ...words } = await skeletonOf(await query.open.diagnose(), await query.open.steps(), hasNames);
    return { id: offerDownload(query.open, asZip ? zipped(encoded(parts), 'skeleton') : encoded(parts)), ...words };
  },
};
