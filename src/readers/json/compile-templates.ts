// Turns the most used templates into straight-line code, which runs twice as fast as a walk of their tree.
// Only numbers go into that code: a trace's text is compared as eight-byte words, and never becomes source.
import { countNewlines, followsBrace } from './syntax.ts';
import { type Edge, RECORD_END, type Templates, ValueType } from './templates.ts';
import { LOOKAHEAD, type Values } from './values.ts';

/** Engines do not optimise a function that is much longer. */
const MAX_EDGES = 128;
/** Code that has never run is compiled again when it does, so one-off shapes stay out. */
const LEAST_WALKS = 4;
const ZERO_AND_COMMA = 0x2c30;
/** For the same reason, this many records take the long way with every number. */
const FIRST_RECORDS = 1024;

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
  for (const end of ends.filter(({ walks }) => walks >= LEAST_WALKS).sort((a, b) => b.walks - a.walks)) {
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

/** Half of a trace's numbers have one digit, and writing out more than that case makes the code slow to compile. */
function numberCode(field: number): string {
  return `digit = view.getUint16(at, true) ^ ${ZERO_AND_COMMA};
    wholes[${field}] = digit; fractions[${field}] = 0; at = (at + 1) | 0;
    if (digit > greatestDigit) at = values.matchNumber(${field}, at - 1, limit);`;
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
      return `from[${edge.field}] = at; ${valueCode(edge)} if (at < 0 || at > limit) return -1;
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
  const scope = { values, wholes, fractions, from, to, shapes, followsBrace, countNewlines };
  // Keeping this far from the end spares every other check of it.
  const reachBytes = Math.max(0, ...edges.map(({ length }) => length)) + LOOKAHEAD;
  const source = `'use strict'; const { ${Object.keys(scope).join(', ')} } = scope;
    let firstRecordsLeft = ${FIRST_RECORDS};
    return function matchCompiled(view, at, length) {
      const greatestDigit = firstRecordsLeft > 0 && firstRecordsLeft-- ? -1 : 9;
      const limit = length - ${reachBytes};
      let digit = 0, newlines = 0;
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
