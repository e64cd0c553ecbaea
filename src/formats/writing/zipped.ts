import { Zip, ZipDeflate } from 'fflate';
import { InputError } from '../../base/errors.ts';
import type { FilePart } from '../writer.ts';

/** Beyond these a zip needs its 64-bit form, which fflate does not write. */
const MAX_ZIP_FILES = 0xffff;
const MAX_ZIP_BYTES = 2 ** 32 - 2 ** 24;

/** The files as one zip, inside `folder`. */
export function* zipped(parts: Iterable<FilePart>, folder: string): Generator<FilePart> {
  const ready: FilePart[] = [];
  let [files, zipBytes, memberBytes] = [0, 0, 0];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    zipBytes += bytes.length;
    // fflate uses its buffers again.
    if (bytes.length > 0) ready.push({ file: '', bytes: bytes.slice() });
  });
  let member: ZipDeflate | undefined;
  for (const { file, bytes } of parts) {
    if (member?.filename !== `${folder}/${file}`) {
      member?.push(new Uint8Array(0), true);
      member = new ZipDeflate(`${folder}/${file}`, { level: 1 });
      zip.add(member);
      [files, memberBytes] = [files + 1, 0];
    }
    memberBytes += bytes.length;
    if (files > MAX_ZIP_FILES || Math.max(zipBytes, memberBytes) > MAX_ZIP_BYTES) {
      throw new InputError('the files are too many or too large for a zip; write a folder with `rankline convert`');
    }
    member.push(bytes);
    yield* ready.splice(0);
  }
  member?.push(new Uint8Array(0), true);
  zip.end();
  yield* ready;
}
