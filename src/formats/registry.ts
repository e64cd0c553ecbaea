import { InputError } from '../base/errors.ts';
import type { FormatName } from '../model/records.ts';
import { caliperReader } from './caliper/reader.ts';
import { chromeReader } from './chrome/reader.ts';
import { chromeWriter } from './chrome/writer.ts';
import { csvWriter } from './csv/writer.ts';
import { otf2Reader } from './otf2/reader.ts';
import { paraverReader } from './paraver/reader.ts';
import { ranklineReader } from './rankline/reader.ts';
import type { Reader } from './reader.ts';
import { sharedReader } from './shared-file/reader.ts';
import { tauSkelReader } from './tau-skel/reader.ts';
import { tauSkelWriter } from './tau-skel/writer.ts';
import type { Writer } from './writer.ts';

export interface Format {
  id: FormatName;
  label: string;
  /** For the start page, where users know it by what writes it. */
  tools?: string;
  reader?: Reader;
  writer?: Writer;
}

/**
 * A format that is listed here is in the catalog, the start page, the Convert dialog and the command's help.
 * Readers claim files in this order. TAU's newer records are Chrome events too, so TAU comes before Chrome.
 */
export const FORMATS: Format[] = [
  { id: 'rankline', label: 'Rankline', reader: ranklineReader },
  { id: 'shared', label: 'Shared HTML', reader: sharedReader },
  { id: 'otf2', label: 'OTF2', reader: otf2Reader },
  { id: 'paraver', label: 'Paraver', reader: paraverReader },
  { id: 'caliper', label: 'Caliper', reader: caliperReader },
  { id: 'tau-skel', label: 'TAU skel', reader: tauSkelReader, writer: tauSkelWriter },
  { id: 'chrome', label: 'Chrome JSON', tools: 'PyTorch', reader: chromeReader, writer: chromeWriter },
  { id: 'csv', label: 'CSV', writer: csvWriter },
];

export const READERS: Reader[] = FORMATS.flatMap(({ reader }) => reader ?? []);
export const WRITERS: Writer[] = FORMATS.flatMap(({ writer }) => writer ?? []);

export function readerOf(format: FormatName): Reader {
  return FORMATS.find(({ id }) => id === format)?.reader as Reader;
}

export function labelOf(format: FormatName): string {
  return FORMATS.find(({ id }) => id === format)?.label ?? format;
}

export function writerNamed(name: string): Writer {
  const writer = WRITERS.find((known) => known.name === name);
  if (!writer) throw new InputError(`there is no output format "${name}"`);
  return writer;
}
