import { endsReading, InputError, messageOf } from '../../base/errors.ts';
import type { Damage } from '../../model/findings.ts';
import type { SeenFile } from '../reader.ts';
import type { Chunks, Files, TraceFile } from './files.ts';
import { inParallel } from './in-parallel.ts';
import { isTar, TarLister } from './tar.ts';
import { dataOffsetOf, isZip, listZip } from './zip.ts';

export interface Unpacked {
  members: TraceFile[];
  damage: Damage[];
}

export function isArchive({ head }: SeenFile): boolean {
  return isZip(head) || isTar(head);
}

/** A member's name only ever labels it: nothing is written under that name. */
function memberPath(archive: TraceFile, name: string): string {
  return [archive.path, ...name.split('/').filter((part) => part !== '' && part !== '.')].join('/');
}

async function unpackTar({ file, isSeekable }: SeenFile, files: Files): Promise<Unpacked> {
  const lister = new TarLister(file.path);
  let isSound = true;
  async function* listed(): Chunks {
    try {
      for await (const chunk of files.content(file)) {
        lister.take(chunk);
        yield chunk;
      }
    } catch (error) {
      if (endsReading(error)) throw error;
      isSound = false;
    }
  }
  let { source, offset: base = 0 } = file;
  if (isSeekable) for await (const _ of listed());
  else [source, base] = [await files.storage.keep(listed()), 0];
  const members = lister.members.map(({ name, offset, size }) => ({
    path: memberPath(file, name),
    size: Math.max(0, Math.min(size, lister.length - offset)),
    source,
    offset: base + offset,
  }));
  const cause = 'the archive is damaged or ends early, so files may be missing or wrong';
  return {
    members,
    damage: isSound && lister.isComplete ? [] : [{ kind: 'truncated-file', cause, file: file.path, count: 0 }],
  };
}

async function unpackZip({ file, isSeekable }: SeenFile, files: Files): Promise<Unpacked> {
  let zip = file;
  if (!isSeekable) {
    zip = { path: file.path, size: 0, source: null };
    async function* counted(): Chunks {
      for await (const chunk of files.content(file)) {
        zip.size += chunk.length;
        yield chunk;
      }
    }
    zip.source = await files.storage.keep(counted());
  }
  const members = await inParallel(await listZip(files, zip), 16, async (member) => ({
    path: memberPath(file, member.name),
    size: member.size,
    source: zip.source,
    offset: (zip.offset ?? 0) + (await dataOffsetOf(files, zip, member)),
    isDeflated: member.isDeflated,
    checksum: member.checksum,
  }));
  return { members, damage: [] };
}

export async function unpackArchive(archive: SeenFile, files: Files): Promise<Unpacked> {
  try {
    return await (isZip(archive.head) ? unpackZip(archive, files) : unpackTar(archive, files));
  } catch (error) {
    if (endsReading(error)) throw error;
    throw new InputError(`${archive.file.path}: the archive cannot be unpacked (${messageOf(error)})`);
  }
}
