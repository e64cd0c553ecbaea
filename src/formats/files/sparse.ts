// Tar leaves out a file's holes: macOS's always, GNU's with -S. The reserved tail of a recorded trace is such a hole.

import { maxUnpackedBytes } from '../../base/limits.ts';
import { textOf } from './byte-strings.ts';
import type { ArchiveMember } from './trace-file.ts';

const BLOCK = 512;
const GNU_SPARSE_TYPE = 'S'.charCodeAt(0);
const MAX_MAP_BYTES = 1 << 24;

/** `map` holds an offset and a length for each stored extent. `mapBytes` come before the first of them. */
function withHoles(member: ArchiveMember, name: string, size: number, map: number[], mapBytes = 0): ArchiveMember {
  const extents = Array.from({ length: map.length >> 1 }, (_, i) => ({ from: map[2 * i], length: map[2 * i + 1] }));
  const storedBytes = extents.reduce((sum, { length }) => sum + length, mapBytes);
  const isInOrder = extents.every(
    ({ from, length }, i) => from >= 0 && from + length <= (extents[i + 1]?.from ?? size),
  );
  if (storedBytes !== member.size || !isInOrder || !(size <= maxUnpackedBytes(storedBytes)))
    throw new Error(`the map of the holes in ${name} cannot be used`);
  return { name, size, offset: member.offset + mapBytes, extents };
}

/** Lines of decimal numbers at the start of the body: a count, and then as many pairs. */
async function mapLinesOf(nextBytes: () => Promise<Uint8Array | undefined>): Promise<string[]> {
  for (let text = ''; text.length < MAX_MAP_BYTES; ) {
    const bytes = await nextBytes();
    if (!bytes) break;
    text += textOf(bytes);
    const count = 1 + 2 * Number.parseInt(text, 10);
    const lines = text.split('\n', count + 1);
    if (lines.length > count) return lines.slice(0, count);
  }
  return [];
}

/** Gives any other member as it is. `header` is its ustar block, and `nextBytes` reads its body. */
export async function sparseMember(
  member: ArchiveMember,
  header: Uint8Array,
  pax: Record<string, string>,
  nextBytes: () => Promise<Uint8Array | undefined>,
): Promise<ArchiveMember> {
  if (header[156] === GNU_SPARSE_TYPE) {
    const octalAt = (at: number): number => Number.parseInt(textOf(header.subarray(at, at + 12)), 8);
    const map = Array.from({ length: 8 }, (_, i) => octalAt(386 + 12 * i)).filter((number) => number >= 0);
    return withHoles(member, member.name, octalAt(483), map);
  }
  const size = pax['GNU.sparse.realsize'] ?? pax['GNU.sparse.size'];
  if (size === undefined) return member;
  const name = pax['GNU.sparse.name'] ?? member.name;
  if (pax['GNU.sparse.major'] !== '1')
    return withHoles(member, name, Number(size), pax['GNU.sparse.map']?.split(',').map(Number) ?? []);
  const lines = await mapLinesOf(nextBytes);
  const mapBytes = BLOCK * Math.ceil((lines.join('\n').length + 1) / BLOCK);
  return withHoles(member, name, Number(size), lines.slice(1).map(Number), mapBytes);
}
