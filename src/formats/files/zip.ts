import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { textOf } from './byte-strings.ts';
import { collect, type Files, type TraceFile } from './files.ts';

const END_SIGNATURE = 0x06054b50;
const END64_LOCATOR_SIGNATURE = 0x07064b50;
const ENTRY_SIGNATURE = 0x02014b50;
const MAX_END_BYTES = 22 + 0xffff + 20;
const TOO_BIG = 0xffffffff;
const [STORED, DEFLATED] = [0, 8];

export interface ZipMember {
  name: string;
  /** Of its local header, which must be read to find the data. */
  headerAt: number;
  size: number;
  isDeflated: boolean;
  checksum: number;
}

export function isZip(head: Uint8Array): boolean {
  return head[0] === 0x50 && head[1] === 0x4b && (head[2] === 3 || head[2] === 5);
}

async function viewOf(files: Files, zip: TraceFile, from: number, to: number): Promise<DataView> {
  const bytes = await collect(files.range(zip, Math.max(0, from), to));
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

async function centralDirectory(files: Files, zip: TraceFile): Promise<DataView> {
  const tail = await viewOf(files, zip, zip.size - MAX_END_BYTES, zip.size);
  let at = tail.byteLength - 22;
  while (at >= 0 && tail.getUint32(at, true) !== END_SIGNATURE) at--;
  if (at < 0) throw new InputError(`${zip.path}: the zip file has no list of contents; it was probably cut short`);
  let size = tail.getUint32(at + 12, true);
  let offset = tail.getUint32(at + 16, true);
  if (at >= 20 && tail.getUint32(at - 20, true) === END64_LOCATOR_SIGNATURE) {
    const endAt = Number(tail.getBigUint64(at - 12, true));
    const end = await viewOf(files, zip, endAt, endAt + 56);
    size = Number(end.getBigUint64(40, true));
    offset = Number(end.getBigUint64(48, true));
  }
  if (size > 256 * LIMITS.archiveEntries)
    throw new InputError(`${zip.path}: more than ${LIMITS.archiveEntries} files, which is the limit`);
  return viewOf(files, zip, offset, offset + size);
}

/** The unpacked size, the packed size and the offset; each moves to an extra field when it outgrows 32 bits. */
function placeOf(directory: DataView, entryAt: number, extraAt: number, extraEnd: number): number[] {
  let wideAt = extraAt;
  while (wideAt < extraEnd && directory.getUint16(wideAt, true) !== 1)
    wideAt += 4 + directory.getUint16(wideAt + 2, true);
  wideAt -= 4;
  return [24, 20, 42].map((field) => {
    const narrow = directory.getUint32(entryAt + field, true);
    if (narrow !== TOO_BIG) return narrow;
    wideAt += 8;
    return Number(directory.getBigUint64(wideAt, true));
  });
}

/** Members are listed from the central directory and read in place, so that the workers can inflate them side by side. */
export async function listZip(files: Files, zip: TraceFile): Promise<ZipMember[]> {
  const directory = await centralDirectory(files, zip);
  const members: ZipMember[] = [];
  for (let at = 0; at + 46 <= directory.byteLength && directory.getUint32(at, true) === ENTRY_SIGNATURE; ) {
    const extraAt = at + 46 + directory.getUint16(at + 28, true);
    const extraEnd = extraAt + directory.getUint16(at + 30, true);
    const name = textOf(new Uint8Array(directory.buffer, directory.byteOffset + at + 46, extraAt - at - 46)).replaceAll(
      '\\',
      '/',
    );
    const method = directory.getUint16(at + 10, true);
    if (directory.getUint16(at + 8, true) & 1) throw new InputError(`${zip.path}: it is encrypted; unpack it first`);
    if (method !== STORED && method !== DEFLATED) {
      throw new InputError(`${zip.path}: ${name} is packed by method ${method}, not by deflate; unpack it first`);
    }
    const [, size, headerAt] = placeOf(directory, at, extraAt, extraEnd);
    if (!name.endsWith('/'))
      members.push({
        name,
        headerAt,
        size,
        isDeflated: method === DEFLATED,
        checksum: directory.getInt32(at + 16, true),
      });
    at = extraEnd + directory.getUint16(at + 32, true);
  }
  return members;
}

export async function dataOffsetOf(files: Files, zip: TraceFile, { headerAt }: ZipMember): Promise<number> {
  const header = await viewOf(files, zip, headerAt, headerAt + 30);
  return headerAt + 30 + header.getUint16(26, true) + header.getUint16(28, true);
}
