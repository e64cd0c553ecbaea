import type { FormatName } from '../model/records.ts';
import { caliperReader } from './caliper/reader.ts';
import { chromeReader } from './chrome/reader.ts';
import { otf2Reader } from './otf2/reader.ts';
import { paraverReader } from './paraver/reader.ts';
import { ranklineReader } from './rankline/reader.ts';
import type { Reader } from './reader.ts';
import { sharedReader } from './shared-file/reader.ts';
import { tauSkelReader } from './tau-skel/reader.ts';

/** In the order in which they may claim files. TAU's newer records are Chrome events too, so TAU comes before Chrome. */
export const READERS: Reader[] = [
  sharedReader,
  ranklineReader,
  otf2Reader,
  paraverReader,
  caliperReader,
  tauSkelReader,
  chromeReader,
];

export function readerOf(format: FormatName): Reader {
  return READERS.find((reader) => reader.format === format) as Reader;
}
