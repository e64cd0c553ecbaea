import { Zip, ZipDeflate } from 'fflate';
import { InputError } from '../../base/errors.ts';
import type { Axis } from '../../model/clock.ts';
import type { Trace } from '../../model/trace.ts';
import { writeChrome } from '../chrome/writer.ts';
import { writeCsv } from '../csv/writer.ts';
import { writeSkel } from '../tau-skel/writer.ts';
import type { Output, Source } from './events.ts';

export const WRITERS = { skel: writeSkel, chrome: writeChrome, csv: writeCsv };

const CHUNK_CHARACTERS = 1 << 18;
/** Beyond these a zip needs its 64-bit form, which fflate does not write. */
const MAX_ZIP_FILES = 0xffff;
const MAX_ZIP_BYTES = 2 ** 32 - 2 ** 24;

export interface Chunk {
  file: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** Each rank is moved by its clock's offset in mid-run. Drift is left in, so that every duration stays as recorded. */
export function sourceOf(trace: Trace, axis: Axis): Source {
  const offsetsNs = trace.processes.map(({ lanes }) => {
    const lane = lanes.find(({ fromNs }) => Number.isFinite(fromNs));
    if (!lane) return 0;
    const { scale, shiftNs } = axis.maps[lane.index];
    return Math.round(shiftNs - lane.shiftNs + ((scale - 1) * (lane.fromNs + lane.toNs)) / 2);
  });
  const shiftsNs = trace.lanes.map((lane) => lane.shiftNs + offsetsNs[lane.process]);
  const firstNs = trace.lanes.reduce((first, lane) => Math.min(first, lane.fromNs + shiftsNs[lane.index]), Infinity);
  const startNs = Number.isFinite(firstNs) ? firstNs : 0;
  return { trace, shiftsNs: shiftsNs.map((shiftNs) => shiftNs - startNs), originNs: trace.originNs };
}

export function* chunksOf(outputs: Iterable<Output>): Generator<Chunk> {
  const encoder = new TextEncoder();
  let file = '';
  let text = '';
  for (const output of outputs) {
    if (text !== '' && (output.file !== file || text.length > CHUNK_CHARACTERS)) {
      yield { file, bytes: encoder.encode(text) };
      text = '';
    }
    file = output.file;
    text += output.text;
  }
  yield { file, bytes: encoder.encode(text) };
}

/** The files as one zip, inside `folder`. */
export function* zipped(chunks: Iterable<Chunk>, folder: string): Generator<Chunk> {
  const ready: Chunk[] = [];
  let [files, zipBytes, memberBytes] = [0, 0, 0];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    zipBytes += bytes.length;
    // fflate uses its buffers again.
    if (bytes.length > 0) ready.push({ file: '', bytes: bytes.slice() });
  });
  let member: ZipDeflate | undefined;
  for (const { file, bytes } of chunks) {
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
