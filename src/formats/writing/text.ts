import type { FilePart } from '../writer.ts';

const PART_CHARACTERS = 1 << 18;

/** A stretch of a text file. */
export interface FileText {
  file: string;
  text: string;
}

/** Joins short texts into parts that are worth a write. */
export function* encoded(stretches: Iterable<FileText>): Generator<FilePart> {
  const encoder = new TextEncoder();
  let file = '';
  let text = '';
  for (const stretch of stretches) {
    if (text !== '' && (stretch.file !== file || text.length > PART_CHARACTERS)) {
      yield { file, bytes: encoder.encode(text) };
      text = '';
    }
    file = stretch.file;
    text += stretch.text;
  }
  yield { file, bytes: encoder.encode(text) };
}
