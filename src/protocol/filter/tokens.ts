import { InputError } from '../../base/errors.ts';

/** A part of a filter's text. */
export interface Place {
  from: number;
  to: number;
}

export interface Token extends Place {
  kind: 'word' | 'quoted' | 'unclosed' | 'sign' | 'end';
  /** Without its quotes. */
  text: string;
}

/** Its message repeats the filter, with marks under the mistake. */
export class FilterError extends InputError {
  constructor(
    readonly problem: string,
    readonly place: Place,
    filter: string,
  ) {
    const marks = ' '.repeat(place.from) + '^'.repeat(Math.max(1, place.to - place.from));
    super(`in the filter, ${problem}\n  ${filter.replace(/\s/g, ' ')}\n  ${marks}`);
  }
}

/** Quotes may be curly, as word processors and chat programs make them. */
const TOKEN =
  /["“”](?<double>(?:\\.|[^"“”\\])*)["“”]|['‘’](?<single>(?:\\.|[^'‘’\\])*)['‘’]|["“”'‘’](?<unclosed>.*)|(?<sign>[=!<>]=|!~|<>|&&|\|\||[=<>~!(),&|])|(?<word>[^\s=<>~!(),&|"“”'‘’]+)/gs;

/** Never fails, so that a half-typed filter can be completed. The last token is the end. */
export function tokensOf(filter: string): Token[] {
  const tokens = [...filter.matchAll(TOKEN)].map((match): Token => {
    const { double, single, unclosed, sign, word } = match.groups as Record<string, string | undefined>;
    const place = { from: match.index, to: match.index + match[0].length };
    if (word !== undefined) return { kind: 'word', text: word, ...place };
    if (sign !== undefined) return { kind: 'sign', text: sign, ...place };
    if (unclosed !== undefined) return { kind: 'unclosed', text: unclosed, ...place };
    return { kind: 'quoted', text: (double ?? single ?? '').replace(/\\(["“”'‘’\\])/g, '$1'), ...place };
  });
  return [...tokens, { kind: 'end', text: '', from: filter.length, to: filter.length }];
}

const SPELLINGS = new Map(Object.entries({ '&&': 'and', '||': 'or', '!': 'not', '=': '==', '<>': '!=' }));

/** The keyword or operator that a token may be, in its usual spelling. Quoted text is never one. */
export function symbolOf({ kind, text }: Token): string {
  return kind === 'word' || kind === 'sign' ? (SPELLINGS.get(text) ?? text.toLowerCase()) : '';
}

export function quoted(text: string): string {
  return `"${text.replace(/["“”\\]/g, '\\$&')}"`;
}
