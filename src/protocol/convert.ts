import type { ClockChoice } from './info.ts';
import type { TimeRange } from './view.ts';

export interface ConvertRequest {
  /** The name of an output format. */
  format: string;
  clock: ClockChoice;
  /** The part to write; all of it where they are left out. */
  range?: TimeRange | null;
  ranks?: string;
  /** Gives a format of several files as one zip. */
  asZip: boolean;
}

export interface DownloadPart {
  /** Empty where the result is a single file. A file's parts follow one another. */
  file: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** The result can be larger than memory, so the asker takes it a part at a time. */
export interface ConvertQueries {
  /** `leftOut` has a sentence for each thing that the format cannot hold. */
  startConversion(request: ConvertRequest): { id: number; leftOut: string[] };
  /** Null after the last. Indices count from 0, in turn; the latest one may be asked for again. */
  nextConverted(request: { id: number; index: number }): DownloadPart | null;
}

interface Converter {
  query(kind: 'nextConverted', request: { id: number; index: number }): Promise<DownloadPart | null>;
}

export async function* downloadParts(engine: Converter, id: number): AsyncGenerator<DownloadPart> {
  for (let index = 0; ; index++) {
    const part = await engine.query('nextConverted', { id, index });
    if (!part) return;
    yield part;
  }
}
