import { everyRow, perText, type RowMask, type RowSource, type TextCells } from '../rows/batch.ts';
import type { Filter, Order } from './parse.ts';

/** Gives a new mask at each call. */
export type Matcher = (rows: RowSource) => RowMask;

/** `*` is any text and `?` one character. Going back only to the last star keeps it quick for any pattern. */
export function fitsPattern(text: string[], pattern: string[]): boolean {
  let [place, star, resume] = [0, -1, 0];
  for (let at = 0; at < text.length; ) {
    if (pattern[place] === '*') [star, resume] = [place++, at];
    else if (pattern[place] === '?' || pattern[place] === text[at]) [place, at] = [place + 1, at + 1];
    else if (star >= 0) [place, at] = [star + 1, ++resume];
    else return false;
  }
  return pattern.slice(place).every((character) => character === '*');
}

export function folded(text: string): string {
  return text.normalize('NFC').toLowerCase();
}

function textMatcher(column: number, test: (text: string) => boolean): Matcher {
  const verdicts = perText((text) => Number(test(text.normalize('NFC'))));
  return (rows) => {
    const { ids, texts } = rows.cellsOf(column) as TextCells;
    const [verdictOf, mask] = [verdicts(texts), new Uint8Array(rows.count)];
    for (let row = 0; row < mask.length; row++) mask[row] = verdictOf(ids[row]);
    return mask;
  };
}

/** `other` is a column's cells, or with a stride of 0 one value for all rows. */
function compare(cells: Float64Array, order: Order, other: Float64Array, stride: number): RowMask {
  const [ifLess, ifEqual, ifMore] = [/<|!/, /^[=<>]=/, />|!/].map((signs) => Number(signs.test(order)));
  const mask = new Uint8Array(cells.length);
  for (let row = 0; row < mask.length; row++) {
    const difference = cells[row] - other[row * stride];
    mask[row] = difference < 0 ? ifLess : difference > 0 ? ifMore : difference === 0 ? ifEqual : 0;
  }
  return mask;
}

/** Stops as soon as no row can change, so that later parts' columns are never worked out. */
function joinedMatcher(kind: 'and' | 'or', [first, ...others]: Matcher[]): Matcher {
  const undecided = Number(kind === 'and');
  return (rows) => {
    const mask = first(rows);
    for (const other of others) {
      if (!mask.includes(undecided)) break;
      const more = other(rows);
      for (let row = 0; row < mask.length; row++) if (mask[row] === undecided) mask[row] = more[row];
    }
    return mask;
  };
}

export function matcherOf(filter: Filter | null): Matcher {
  if (!filter) return ({ count }) => everyRow(count);
  const numbersOf = (rows: RowSource, column: number): Float64Array => rows.cellsOf(column) as Float64Array;
  switch (filter.kind) {
    case 'and':
    case 'or':
      return joinedMatcher(filter.kind, filter.parts.map(matcherOf));
    case 'not': {
      const part = matcherOf(filter.part);
      return (rows) => part(rows).map((isMatch) => isMatch ^ 1);
    }
    case 'contains':
      return textMatcher(filter.column, (text) => folded(text).includes(folded(filter.text)));
    case 'missing': {
      const isEmpty = textMatcher(filter.column, (text) => text === '');
      return (rows) => {
        const cells = rows.cellsOf(filter.column);
        return cells instanceof Float64Array ? compare(cells, '==', cells, 1).map((has) => has ^ 1) : isEmpty(rows);
      };
    }
    case 'order':
      return (rows) => compare(numbersOf(rows, filter.column), filter.order, Float64Array.of(filter.value), 0);
    case 'columns':
      return (rows) => compare(numbersOf(rows, filter.column), filter.order, numbersOf(rows, filter.other), 1);
    case 'ranges':
      return (rows) => {
        const [cells, mask] = [numbersOf(rows, filter.column), new Uint8Array(rows.count)];
        for (const [low, high] of filter.ranges) {
          for (let row = 0; row < mask.length; row++) if (cells[row] >= low && cells[row] <= high) mask[row] = 1;
        }
        return filter.isNegated ? mask.map((isIn, row) => Number(!isIn && !Number.isNaN(cells[row]))) : mask;
      };
    default: {
      const wanted = filter.texts.map((text) => text.normalize('NFC'));
      const fits = (text: string): boolean =>
        filter.kind === 'texts' ? wanted.includes(text) : fitsPattern([...text], [...wanted[0]]);
      return textMatcher(filter.column, (text) => text !== '' && fits(text) !== filter.isNegated);
    }
  }
}
