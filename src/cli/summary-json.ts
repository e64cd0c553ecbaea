import { fullRow, type Sparse, type SparseSummary } from '../protocol/summary.ts';

const PIECE_CHARACTERS = 1 << 16;

/** The JSON of the full summary, in pieces: with many ranks and names, it can be far larger than the trace. */
export function* summaryJson(summary: SparseSummary): Generator<string> {
  let text = '';
  for (const [key, value] of Object.entries(summary)) {
    text += `${text === '' ? '{' : ','}"${key}":`;
    if (key !== 'calls' && key !== 'markers') {
      text += JSON.stringify(value);
      continue;
    }
    text += '{';
    for (const [index, [name, row]] of Object.entries<Record<string, Sparse>>(value).entries()) {
      if (text.length > PIECE_CHARACTERS) {
        yield text;
        text = '';
      }
      text += `${index > 0 ? ',' : ''}${JSON.stringify(name)}:${JSON.stringify(fullRow(row, summary.ranks.length))}`;
    }
    text += '}';
  }
  yield `${text}}\n`;
}
