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

export interface ConvertedChunk {
  /** Empty where the result is a single file. A file's chunks follow one another. */
  file: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** The result can be larger than memory, so the asker takes it a chunk at a time. */
export interface ConvertQueries {
  /** `leftOut` has a sentence for each thing that the format cannot hold. */
  startConversion(request: ConvertRequest): { id: number; leftOut: string[] };
  /** Null after the last. Indices count from 0, in turn; the latest one may be asked for again. */
  nextConverted(request: { id: number; index: number }): ConvertedChunk | null;
}

interface Converter {
  query(kind: 'nextConverted', request: { id: number; index: number }): Promise<ConvertedChunk | null>;
}

export async function* convertedChunks(engine: Converter, id: number): AsyncGenerator<ConvertedChunk> {
  for (let index = 0; ; index++) {
    const chunk = await engine.query('nextConverted', { id, index });
    if (!chunk) return;
    yield chunk;
  }
}
