// The filter language. A filter becomes a tree of plain data, which `match.ts` walks; no text is ever run as code.
//
//   filter     = all { "or" all }
//   all        = one { "and" one }
//   one        = "not" one | "(" filter ")" | comparison
//   comparison = column operator (value | column | "null") | column ["not"] "in" list
//
// The column's type decides how a value is read, so a wrong unit is found here, at its place.
import { type ColumnInfo, findColumn, noSuchColumn } from '../rows/batch.ts';
import { exampleOf, isUnit, quantityOf, rangeOf } from './quantities.ts';
import { FilterError, type Place, symbolOf, type Token, tokensOf } from './tokens.ts';

export type Order = '==' | '!=' | '<' | '<=' | '>' | '>=';

/** Columns go by their index. A comparison never holds for a row that has no value. */
export type Filter =
  | { kind: 'and' | 'or'; parts: Filter[] }
  | { kind: 'not'; part: Filter }
  /** The search box's plain words: anywhere in the text, in any letter case. */
  | { kind: 'contains'; column: number; text: string }
  | { kind: 'missing'; column: number }
  | { kind: 'order'; column: number; order: Order; value: number }
  | { kind: 'columns'; column: number; order: Order; other: number }
  | { kind: 'ranges'; column: number; ranges: [number, number][]; isNegated: boolean }
  | { kind: 'texts' | 'patterns'; column: number; texts: string[]; isNegated: boolean };

export const OPERATORS = ['==', '!=', '<', '<=', '>', '>=', '~', '!~', 'in'];
const KEYWORDS = ['and', 'or', 'not', 'in'];
const DEEPEST = 100;

class Parser {
  private readonly tokens: Token[];
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly columns: readonly ColumnInfo[],
  ) {
    this.tokens = tokensOf(text);
  }

  whole(): Filter {
    const unclosed = this.tokens.find(({ kind }) => kind === 'unclosed');
    if (unclosed) this.fail('this quote is never closed', unclosed);
    const filter = this.joined('or', 0);
    if (symbolOf(this.next) === ')') this.fail('this bracket was never opened');
    if (this.next.kind !== 'end') this.fail('expected "and" or "or"');
    return filter;
  }

  private get next(): Token {
    return this.tokens[this.at];
  }

  private fail(problem: string, place: Place = this.next): never {
    throw new FilterError(problem, { from: place.from, to: place.to }, this.text);
  }

  private skip(symbol: string): boolean {
    if (symbolOf(this.next) !== symbol) return false;
    this.at++;
    return true;
  }

  private joined(kind: 'and' | 'or', depth: number): Filter {
    const parts: Filter[] = [];
    do parts.push(kind === 'or' ? this.joined('and', depth) : this.one(depth));
    while (this.skip(kind));
    return parts.length === 1 ? parts[0] : { kind, parts };
  }

  private one(depth: number): Filter {
    const first = this.next;
    if (depth > DEEPEST) this.fail('there are too many brackets');
    if (this.skip('not')) return { kind: 'not', part: this.one(depth + 1) };
    if (!this.skip('(')) return this.comparison();
    const inner = this.joined('or', depth + 1);
    if (this.next.kind === 'end') this.fail('this bracket is never closed', first);
    if (!this.skip(')')) this.fail('expected "and", "or" or ")"');
    return inner;
  }

  private comparison(): Filter {
    const name = this.next;
    if (name.kind !== 'word' || KEYWORDS.includes(symbolOf(name))) this.fail('expected the name of a column');
    const column = findColumn(this.columns, name.text);
    if (column < 0) this.fail(noSuchColumn(this.columns, name.text));
    this.at++;
    const isNegated = this.skip('not');
    if (this.skip('in')) return this.list(column, isNegated);
    const sign = this.next;
    const operator = symbolOf(sign);
    if (isNegated || !OPERATORS.includes(operator))
      this.fail(`expected ${isNegated ? '"in"' : `one of ${OPERATORS.join(' ')}`}`);
    this.at++;
    const { type, name: columnName } = this.columns[column];
    const value = this.value(column);
    const isEquality = operator === '==' || operator === '!=';
    if (isEquality && (symbolOf(value) === 'null' || value.text === '')) {
      return operator === '==' ? { kind: 'missing', column } : { kind: 'not', part: { kind: 'missing', column } };
    }
    if (type === 'text') {
      if (/[<>]/.test(operator)) this.fail(`${columnName} is text; compare it with ==, != or ~`, sign);
      return { kind: isEquality ? 'texts' : 'patterns', column, texts: [value.text], isNegated: operator[0] === '!' };
    }
    if (operator.includes('~')) this.fail(`${columnName} is a number, and ~ is for text`, sign);
    const order = operator as Order;
    const other = value.kind === 'word' ? findColumn(this.columns, value.text) : -1;
    if (other >= 0 && this.columns[other].type !== 'text') return { kind: 'columns', column, order, other };
    const quantity = quantityOf(value.text, type);
    if (Number.isNaN(quantity)) this.fail(`${columnName} needs ${exampleOf(type)}`, value);
    return { kind: 'order', column, order, value: quantity };
  }

  /** A number may have spaces before its unit, and round the dash of a range. */
  private value(column: number): Token {
    const { type } = this.columns[column];
    const isValue = (token: Token): boolean => token.kind === 'word' && !KEYWORDS.includes(symbolOf(token));
    if (!isValue(this.next) && this.next.kind !== 'quoted')
      this.fail(`expected ${type === 'text' ? 'a text' : exampleOf(type)}`);
    let value = this.tokens[this.at++];
    const goesOn = ({ text }: Token): boolean => /[-–]$/.test(value.text) || /^[-–]/.test(text) || isUnit(text, type);
    while (type !== 'text' && isValue(this.next) && goesOn(this.next)) {
      value = { ...value, text: value.text + this.next.text, to: this.tokens[this.at++].to };
    }
    return value;
  }

  private list(column: number, isNegated: boolean): Filter {
    const { type, name } = this.columns[column];
    const hasBrackets = this.skip('(');
    const values = [this.value(column)];
    while (this.skip(',')) values.push(this.value(column));
    if (hasBrackets && !this.skip(')')) this.fail('expected "," or ")"');
    if (type === 'text') return { kind: 'texts', column, texts: values.map(({ text }) => text), isNegated };
    const ranges = values.map((value) => {
      const [low, high] = rangeOf(value.text, type);
      if (low > high) this.fail('a range goes from low to high', value);
      if (!(low <= high)) this.fail(`${name} needs ${exampleOf(type)}, or a range like 0-3`, value);
      return [low, high] as [number, number];
    });
    return { kind: 'ranges', column, ranges, isNegated };
  }
}

/** Null for an empty filter. Throws a `FilterError`. */
export function parseFilter(text: string, columns: readonly ColumnInfo[]): Filter | null {
  return text.trim() === '' ? null : new Parser(text, columns).whole();
}

export function mistakeIn(text: string, columns: readonly ColumnInfo[]): FilterError | null {
  try {
    parseFilter(text, columns);
    return null;
  } catch (error) {
    if (error instanceof FilterError) return error;
    throw error;
  }
}
