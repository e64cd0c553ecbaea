import { messageOf } from '../../base/errors.ts';
import { groupBy } from '../../base/maps.ts';
import type { SeenFile } from '../reader.ts';
import { textOf } from './byte-strings.ts';
import { gunzipped, hasByteOrderMark, inflated, isGzip, withoutByteOrderMark } from './decode.ts';
import { collect, concatenate, type Files } from './files.ts';
import { inParallel } from './in-parallel.ts';
import { asByteStream, type ByteStream, type TraceFile } from './trace-file.ts';

/** PyTorch states a file's rank only after some 4 KiB about the node's GPUs. */
export const HEAD_BYTES = 8192;
const PACKED_HEAD_BYTES = 16384;
/** Opening a file costs as much as reading a small one, so of a larger family only a few are opened. */
const FAMILY_LIMIT = 16;
const FAMILY_SAMPLES = 3;
/** A reader may want to split a file this large, and must know for certain whether it can. */
const LARGE_BYTES = 32 << 20;

type Look = Pick<SeenFile, 'head' | 'headText' | 'tailText' | 'isSeekable'> & { error?: string };

async function headOf(chunks: ByteStream): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let length = 0;
  try {
    for await (const chunk of chunks) {
      pieces.push(chunk.slice(0, HEAD_BYTES - length));
      length += chunk.length;
      if (length >= HEAD_BYTES) break;
    }
  } catch {
    // Only the start of the packed bytes is given, so an early end is expected. Reading reports real damage.
  }
  return concatenate(pieces);
}

async function lookAt(file: TraceFile, files: Files): Promise<Look> {
  try {
    const stored = await collect(files.range(file, 0, PACKED_HEAD_BYTES));
    const member = file.isDeflated ? inflated(asByteStream(stored), file) : asByteStream(stored);
    const head = await headOf(withoutByteOrderMark(gunzipped(member, file)));
    const isSeekable = !file.isDeflated && !isGzip(stored) && !hasByteOrderMark(stored);
    const headText = textOf(head);
    const hasTail = isSeekable && file.size > HEAD_BYTES && /^\s*\{/.test(headText);
    const tailText = hasTail ? textOf(await collect(files.range(file, file.size - HEAD_BYTES, file.size))) : '';
    return { head, headText, tailText, isSeekable };
  } catch (error) {
    if (error instanceof Error && error.name === 'Cancelled') throw error;
    return { head: new Uint8Array(0), headText: '', tailText: '', isSeekable: false, error: messageOf(error) };
  }
}

function placeOf({ path }: TraceFile): { folder: string; name: string } {
  const slash = path.lastIndexOf('/');
  return {
    folder: path.slice(0, Math.max(0, slash)),
    name: path
      .slice(slash + 1)
      .toLowerCase()
      .replace(/\.gz$/, ''),
  };
}

function samplesOf(family: TraceFile[]): TraceFile[] {
  if (family.length <= FAMILY_LIMIT) return family;
  const samples: TraceFile[] = [];
  for (const file of family) {
    if (file.size >= LARGE_BYTES || (file.size > 0 && samples.length < FAMILY_SAMPLES)) samples.push(file);
  }
  return samples.length > 0 ? samples : family.slice(0, 1);
}

/** Reads the heads by which readers know their files. `unreadable` has a line for each file that would not open. */
export async function sniff(all: TraceFile[], files: Files): Promise<{ seen: SeenFile[]; unreadable: string[] }> {
  const families = [
    ...groupBy(all, (file) => {
      const { folder, name } = placeOf(file);
      return `${folder}/${name.replace(/\d+/g, '#')}`;
    }).values(),
  ].map((members) => ({ members, samples: samplesOf(members) }));
  const opened = families.flatMap(({ samples }) => samples);
  const looks = new Map(await inParallel(opened, 16, async (file) => [file, await lookAt(file, files)] as const));
  const seen = families.flatMap(({ members, samples }) => {
    const fullest = samples
      .map((file) => looks.get(file) as Look)
      .reduce((a, b) => (b.head.length > a.head.length ? b : a));
    return members.map((file): SeenFile => {
      const { head, headText, tailText, isSeekable } = looks.get(file) ?? { ...fullest, isSeekable: false };
      return { file, ...placeOf(file), head, headText, tailText, isSeekable };
    });
  });
  const unreadable = [...looks].flatMap(([file, { error }]) =>
    error ? [`${file.path} cannot be read (${error})`] : [],
  );
  return { seen, unreadable };
}
