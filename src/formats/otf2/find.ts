import { groupBy } from '../../base/maps.ts';
import type { Candidate, SeenFile } from '../reader.ts';
import { isAnchor } from './anchor.ts';
import { startsChunk } from './chunks.ts';

/** `traces.otf2`, `traces.def` and the files in `traces/` all give `traces`, with its folder. */
function archiveKeyOf({ folder, name }: SeenFile, anchorKeys: Set<string>): string {
  const own = `${folder === '' ? '' : `${folder}/`}${name.replace(/\.[^.]*$/, '')}`.toLowerCase();
  return /^\d+\.(evt|def)$/.test(name) && !anchorKeys.has(own) ? folder.toLowerCase() : own;
}

function candidateOf(files: SeenFile[]): Candidate[] {
  const anchor = files.find((seen) => isAnchor(seen.head) || seen.name.endsWith('.otf2'));
  if (!anchor) {
    const path = files.find((seen) => startsChunk(seen.head))?.file.path;
    const refusal = `${path}: it is only a part of an OTF2 archive; open the folder that holds the .otf2 file`;
    return path ? [{ format: 'otf2', path, files, refusal }] : [];
  }
  const { path } = anchor.file;
  const base = anchor.name.replace(/\.[^.]*$/, '');
  const global = files.find((seen) => seen.folder === anchor.folder && seen.name === `${base}.def`);
  const rest = files.filter((seen) => seen !== anchor && seen !== global);
  if (global) return [{ format: 'otf2', path, files: [anchor, global, ...rest] }];
  const refusal = `${path}: ${base}.def is missing. An OTF2 archive is this file, that one and the folder ${base}/; open all three`;
  return [{ format: 'otf2', path, files, refusal }];
}

/** A candidate's first file is the anchor, and its second the global definitions. */
export function findArchives(files: SeenFile[]): Candidate[] {
  const anchors = new Set(files.filter((seen) => isAnchor(seen.head) || seen.name.endsWith('.otf2')));
  const anchorKeys = new Set([...anchors].map((seen) => archiveKeyOf(seen, new Set())));
  const ours = files.filter((seen) => anchors.has(seen) || /\.(evt|def)$/.test(seen.name));
  return [...groupBy(ours, (seen) => archiveKeyOf(seen, anchorKeys)).values()].flatMap(candidateOf);
}
