// Turns the most used templates into straight-line code, which runs three times as fast as a walk of their tree.
// Only numbers go into that code: a trace's text is compared as eight-byte words, and never becomes source.
import { countNewlines, DOT, followsBrace } from './syntax.ts';
import { type Edge, RECORD_END, type Templates, ValueType } from './templates.ts';
import { LOOKAHEAD, type Values } from './values.ts';

/** Engines do not optimise a function that is much longer. */
const MAX_EDGES = 96;

/** The values of the record last matched, and its shape. */
export interface Scanned<Shape> extends Values {
  shape: Shape;
  newlines: number;
}

/** Gives the end of the record at `at`, or a negative number to leave it to the tree. */
export type CompiledMatch = (view: DataView, at: number, length: number) => number;

/** The edges of the most walked shapes, those of the first in front. */
function mostUsedEdges<Shape>({ ends }: Templates<Shape>): Set<Edge<Shape>> {
  const chosen = new Set<Edge<Shape>>();
  for (const end of ends.filter(({ walks }) => walks > 0).sort((a, b) => b.walks - a.walks)) {
    const path: Edge<Shape>[] = [];
    for (let edge = end; edge.parent && !chosen.has(edge); edge = edge.parent) path.push(edge);
    if (chosen.size + path.length <= MAX_EDGES) for (const edge of path) chosen.add(edge);
  }
  return chosen;
}

function textTest({ words, length }: Edge<unknown>): string {
  if (length < 8) return Array.from({ length }, (_, i) => `view.getUint8(at + ${i}) === ${words[i]}`).join(' && ');
  return words
    .map((word, i) => `view.getFloat64((at + ${Math.min(8 * i, length - 8)}) | 0, true) === ${word}`)
    .join(' && ');
}

/** `Values.matchNumber`, written out so that each place in a record has branch predictions of its own. */
function numberCode(field: number): string {
  const readWord = `word = view.getInt32(at, true) ^ 0x30303030; others = ((word + 0x76767676) | word) & 0x80808080;`;
  const addDigits = (scale: string): string => `word = (Math.imul(word, 10) + (word >>> 8)) & 0x00ff00ff;
    whole = whole * ${scale} + ((Math.imul(word, 100) + (word >>> 16)) & 0xffff);`;
  return `${readWord}
    if (others & 0x80) at = values.matchNegative(${field}, at, limit);
    else {
      let whole = 0;
      while (others === 0) { ${addDigits('1e4')} if ((at += 4) > limit) return -1; ${readWord} }
      const bits = (31 - Math.clz32(others & (~others + 1))) & 24;
      const next = (word >>> bits) & 0xff;
      word = (word << 8) << (24 - bits);
      ${addDigits('POWERS[bits >> 3]')}
      wholes[${field}] = whole;
      fractions[${field}] = 0;
      at += bits >> 3;
      if (next === ${DOT ^ 0x30}) at = values.matchFraction(${field}, at + 1);
    }`;
}

function valueCode({ type, field }: Edge<unknown>): string {
  if (type === ValueType.number) return numberCode(field);
  if (type === ValueType.string) return `at = values.matchString(${field}, at);`;
  return `at = values.matchJson(at); newlines += countNewlines(values.bytes, from[${field}], at);`;
}

/** Null where the page's policy forbids making code, as a shared file's does. */
export function compileTemplates<Shape>(templates: Templates<Shape>, values: Scanned<Shape>): CompiledMatch | null {
  const edges = [...mostUsedEdges(templates)];
  const shapes: (Shape | null)[] = [];
  const codeOf = (edge: Edge<Shape>, newlines: number): string => {
    if (edge.type !== RECORD_END) {
      return `from[${edge.field}] = at; ${valueCode(edge)} if (at >>> 0 > limit) return -1;
        to[${edge.field}] = at; ${codeAfter(edge, newlines)}`;
    }
    return `if (!followsBrace(view.getUint8(at))) return -1;
      values.shape = shapes[${shapes.push(edge.leaf) - 1}]; values.newlines = newlines + ${newlines}; return at;`;
  };
  const codeAfter = (parent: Edge<Shape>, newlines: number): string =>
    `${edges
      .filter((edge) => edge.parent === parent)
      .map(
        (edge) =>
          `if (${textTest(edge)}) { at = (at + ${edge.length}) | 0; ${codeOf(edge, newlines + edge.newlines)} }`,
      )
      .join('\n')} return -1;`;

  const { wholes, fractions, from, to } = values;
  const POWERS = Float64Array.of(1, 10, 100, 1000);
  const scope = { values, wholes, fractions, from, to, shapes, POWERS, followsBrace, countNewlines };
  // Keeping this far from the end spares every other check of it.
  const reachBytes = Math.max(0, ...edges.map(({ length }) => length)) + LOOKAHEAD;
  const source = `'use strict'; const { ${Object.keys(scope).join(', ')} } = scope;
    return function matchCompiled(view, at, length) {
      const limit = length - ${reachBytes};
      let word = 0, others = 0, newlines = 0;
      if (at > limit) return -1;
      ${codeAfter(templates.root, 0)}
    };`;
  try {
    return new Function('scope', source)(scope);
  } catch (error) {
    if (error instanceof EvalError) return null;
    throw error;
  }
}
