import { endsReading, InputError, messageOf } from '../../base/errors.ts';
import type { Damage } from '../../model/findings.ts';
import type { SeenFile } from '../reader.ts';
import type { Files } from './files.ts';
import { isTar, TarLister } from './tar.ts';
import type { ArchiveMember, ByteStream, TraceFile } from './trace-file.ts';
import { isZip, listZip } from './zip.ts';

export interface Unpacked {
  members: TraceFile[];
  damage: Damage[];
}

export function isArchive({ head }: SeenFile): boolean {
  return isZip(head) || isTar(head);
}

/** A member's name only ever labels it: nothing is written under that name. */
function fileOf({ name, offset, ...member }: ArchiveMember, archive: TraceFile): TraceFile {
  const path = [archive.path, ...name.split('/').filter((part) => part !== '' && part !== '.')].join('/');
  return { ...member, path, source: archive.source, offset: (archive.offset ?? 0) + offset };
}

async function unpackTar({ file, isSeekable }: SeenFile, files: Files): Promise<Unpacked> {
  const lister = new TarLister(file.path);
  const chunks = lister.passing(files.content(file));
  let tar = file;
  if (isSeekable) for await (const _ of chunks);
  else tar = { path: file.path, size: 0, source: await files.storage.keep(chunks) };
  const members = lister.members.map((member) =>
    fileOf(member.extents ? member : { ...member, size: Math.min(member.size, lister.length - member.offset) }, tar),
  );
  const cause = 'the archive is damaged or ends early, so files may be missing or wrong';
  return {
    members,
    damage: lister.isComplete ? [] : [{ kind: 'truncated-file', cause, file: file.path, count: 0 }],
  };
}

async function unpackZip({ file, isSeekable }: SeenFile, files: Files): Promise<Unpacked> {
  let zip = file;
  if (!isSeekable) {
    zip = { path: file.path, size: 0, source: null };
    async function* counted(): ByteStream {
      for await (const chunk of files.content(file)) {
        zip.size += chunk.length;
        yield chunk;
      }
    }
    zip.source = await files.storage.keep(counted());
  }
  return { members: (await listZip(files, zip)).map((member) => fileOf(member, zip)), damage: [] };
}

export async function unpackArchive(archive: SeenFile, files: Files): Promise<Unpacked> {
  try {
    return await (isZip(archive.head) ? unpackZip(archive, files) : unpackTar(archive, files));
  } catch (error) {
    if (endsReading(error)) throw error;
    throw new InputError(`${archive.file.path}: the archive cannot be unpacked (${messageOf(error)})`);
  }
}
