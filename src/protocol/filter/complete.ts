import { type ColumnInfo, findColumn } from '../rows/batch.ts';
import { OPERATORS } from './parse.ts';
import { type Place, quoted, symbolOf, tokensOf } from './tokens.ts';

/** What may be typed in place of a part of the filter. */
export interface Completions extends Place {
  options: { text: string; hint: string }[];
}

const MOST_OPTIONS = 40;
const BEFORE_COLUMN = ['and', 'or', 'not', '('];

/** Columns where one may start, and after a text column's operator the values that `valuesOf` knows. */
export function completionsAt(
  filter: string,
  caret: number,
  columns: readonly ColumnInfo[],
  valuesOf: (column: string) => readonly string[] = () => [],
): Completions {
  const tokens = tokensOf(filter.slice(0, caret)).slice(0, -1);
  const last = tokens.at(-1);
  const typed = last?.to === caret && (last.kind === 'word' || last.kind === 'unclosed') ? tokens.pop() : undefined;
  const wanted = (typed?.text ?? '').toLowerCase();
  const place = { from: typed?.from ?? caret, to: caret };
  const [name, before] = [tokens.at(-2), tokens.at(-1)];
  if (!before || BEFORE_COLUMN.includes(symbolOf(before))) {
    const fitting = columns.filter(({ name }) => name.toLowerCase().startsWith(wanted) && name !== typed?.text);
    return { ...place, options: fitting.map(({ name, hint, title }) => ({ text: name, hint: hint ?? title })) };
  }
  const column = name && OPERATORS.includes(symbolOf(before)) ? columns[findColumn(columns, name.text)] : undefined;
  const values = column?.type === 'text' ? valuesOf(column.name) : [];
  const fitting = values.filter((value) => value !== '' && value.toLowerCase().includes(wanted));
  return { ...place, options: fitting.slice(0, MOST_OPTIONS).map((value) => ({ text: quoted(value), hint: '' })) };
}

/** Whether it starts as a comparison does, unlike a few words to look for. */
export function looksLikeFilter(text: string): boolean {
  const tokens = tokensOf(text);
  const start = tokens.findIndex((token) => symbolOf(token) !== '(' && symbolOf(token) !== 'not');
  const symbols = tokens.slice(start + 1, start + 3).map(symbolOf);
  return tokens[start].kind === 'word' && OPERATORS.includes(symbols[symbols[0] === 'not' ? 1 : 0]);
}
