import { ERR_EOCDR_NOT_FOUND, type FileEntry, ZipReader } from '@zip.js/zip.js/lib/zip-core-reader.js';
import { InputError, messageOf } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { collect, type Files } from './files.ts';
import { inParallel } from './in-parallel.ts';
import type { ArchiveMember, TraceFile } from './trace-file.ts';

const [STORED, DEFLATED] = [0, 8];
const LOCAL_HEADER_BYTES = 30;

export function isZip(head: Uint8Array): boolean {
  return head[0] === 0x50 && head[1] === 0x4b && (head[2] === 3 || head[2] === 5);
}

async function entriesOf(files: Files, zip: TraceFile): Promise<FileEntry[]> {
  const readUint8Array = (at: number, length: number): Promise<Uint8Array> =>
    collect(files.range(zip, at, at + length));
  // A name only ever labels its member, so none is unsafe.
  const reader = new ZipReader({ size: zip.size, readUint8Array } as never, { filenameValidation: 'tolerant' });
  const entries: FileEntry[] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (!entry.directory && entries.push(entry) > LIMITS.archiveEntries)
        throw new InputError(`${zip.path}: more than ${LIMITS.archiveEntries} files, which is the limit`);
    }
  } catch (error) {
    if (messageOf(error) !== ERR_EOCDR_NOT_FOUND) throw error;
    throw new InputError(`${zip.path}: the zip file has no list of contents; it was probably cut short`);
  }
  return entries;
}

/** Members are only listed here. They are read in place, so that the workers can inflate them side by side. */
export async function listZip(files: Files, zip: TraceFile): Promise<ArchiveMember[]> {
  return inParallel(await entriesOf(files, zip), 16, async (entry) => {
    const { filename, compressionMethod: method, offset } = entry;
    if (entry.encrypted) throw new InputError(`${zip.path}: it is encrypted; unpack it first`);
    if (method !== STORED && method !== DEFLATED) {
      throw new InputError(`${zip.path}: ${filename} is packed by method ${method}, not by deflate; unpack it first`);
    }
    // The data follows the name and the extra field, whose lengths end the local header.
    const lengths = await collect(files.range(zip, offset + LOCAL_HEADER_BYTES - 4, offset + LOCAL_HEADER_BYTES));
    const view = new DataView(lengths.buffer);
    return {
      name: filename.replaceAll('\\', '/'),
      offset: offset + LOCAL_HEADER_BYTES + view.getUint16(0, true) + view.getUint16(2, true),
      size: entry.compressedSize,
      isDeflated: method === DEFLATED,
      checksum: entry.crc32,
    };
  });
}
