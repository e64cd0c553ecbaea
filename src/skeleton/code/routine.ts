// One C function that stands for many sequences of actions, and the data that makes it do each of them.

import { InputError } from '../../base/errors.ts';
import { addTo, entryOf } from '../../base/maps.ts';
import { sum } from '../../base/numbers.ts';
import { functionOf, lineOf } from '../../model/stacks/frame.ts';
import type { Action, Request } from '../replay/actions.ts';
import { SELF, WORLD } from '../replay/handles.ts';
import { follow, type Outcome, outlineOf, type Part } from './outline.ts';
import { type Setting, statementOf, type Value } from './statements.ts';

/** A statement that never comes more often than this in one sequence, nor twice in a row, is written out each time. */
const MAX_UNROLLED = 4;
const MAX_WRITTEN_LIST = 12;
const MAX_INT = 2 ** 31 - 1;
const LISTS = new Set(['slots', 'sends', 'receives', 'list', 'flags']);

export interface Sequence {
  actions: Action[];
  setting: Setting;
}

interface Line {
  code: string;
  comment: string;
  /** By name, in the order of their use: the value, or null if it varies. */
  constants: Map<string, Value | null | undefined>;
}

/** How a part ran over all passes through the parts round it. */
interface Course {
  /** Parts with the same hash ran in the same passes. */
  hash: number;
  isOptional: boolean;
  /** Of a loop: its number of passes, or null if that varies. */
  trips?: number | null;
  /** It ran in every pass of rank 0, and in no other. */
  isRootOnly: boolean;
}

/** Nothing in it can end a comment, or join it to the next line. */
function commentOf({ frame }: Action): string {
  return frame
    ? `${functionOf(frame)} ${lineOf(frame)}`
        .replace(/[^\w .:<>~,()+-]/g, '_')
        .slice(0, 200)
        .trim()
    : '';
}

function literal(name: string, value: Value): string {
  if (Array.isArray(value)) return value.length > 0 ? `LIST(${value.join(', ')})` : 'NO_LIST';
  return name !== 'comm'
    ? String(value)
    : value === WORLD
      ? 'MPI_COMM_WORLD'
      : value === SELF
        ? 'MPI_COMM_SELF'
        : `comms[${value}]`;
}

export class Routine {
  private readonly lines: Line[] = [];
  private readonly numbered = new Map<Sequence, Int32Array>();
  private readonly courses = new Map<Part, Course>();
  private readonly parts: Part[];

  constructor(sequences: Sequence[], hasSites: boolean, hasNames: boolean) {
    const kinds = new Map<string, number>();
    const [codes, mostUses]: [[string, Action][], number[]] = [[], []];
    for (const sequence of sequences) {
      const [uses, starters] = [new Map<number, number>(), new Map<Request, number>()];
      let previous = -1;
      const own = Int32Array.from(sequence.actions, (action) => {
        const { code } = statementOf(action, sequence.setting);
        // Waits differ by what they wait for, unless the order of completion decides that.
        const awaited = action.verb === 'Wait' && action.completes?.[0] ? starters.get(action.completes[0]) : '';
        const key = `${hasSites ? action.site : 0} ${awaited} ${code}`;
        const kind = entryOf(kinds, key, () => codes.push([code, action]) - 1);
        if (action.request) starters.set(action.request, kind);
        addTo(uses, kind, 1);
        mostUses[kind] =
          hasSites && action.site > 0 && kind === previous
            ? Infinity
            : Math.max(mostUses[kind] ?? 0, uses.get(kind) as number);
        previous = kind;
        return kind;
      });
      this.numbered.set(sequence, own);
    }
    const firstLines = codes.map(([code, action], kind) => {
      const first = this.lines.length;
      for (let copy = 0; copy < (mostUses[kind] <= MAX_UNROLLED ? mostUses[kind] : 1); copy++) {
        const constants = new Map([...code.matchAll(/\$(\w+)/g)].map(([, name]) => [name, undefined]));
        this.lines.push({ code, comment: hasNames ? commentOf(action) : '', constants });
      }
      return first;
    });
    for (const own of this.numbered.values()) {
      const uses = new Map<number, number>();
      for (const [at, kind] of own.entries()) {
        own[at] = firstLines[kind] + (uses.get(kind) ?? 0);
        if (mostUses[kind] <= MAX_UNROLLED) addTo(uses, kind, 1);
      }
    }
    this.parts = outlineOf(this.numbered.values());
    for (const [sequence, own] of this.numbered) this.observe(this.parts, follow(this.parts, own), sequence);
  }

  private observe(parts: Part[], outcomes: Outcome[], sequence: Sequence): void {
    for (const [at, part] of parts.entries()) {
      const outcome = outcomes[at];
      const course = entryOf(this.courses, part, () => ({ hash: 0, isOptional: false, isRootOnly: true }));
      // Two independent sums in one double make a clash all but impossible.
      const [high, low] = [Math.floor(course.hash / 2 ** 26), course.hash % 2 ** 26];
      const bit = Number(outcome !== null) + 1;
      course.hash = ((high * 31_337 + bit) % 67_108_859) * 2 ** 26 + ((low * 1_000_003 + bit) % 67_108_837);
      course.isOptional ||= outcome === null;
      course.isRootOnly &&= (outcome !== null) === (sequence.setting.rank === 0);
      if (typeof outcome === 'number') {
        const { constants } = this.lines[part as number];
        const { values } = statementOf(sequence.actions[outcome], sequence.setting);
        for (const [name, known] of constants) {
          const value = values[name];
          if (name !== 'region' && sum([value].flat()) > MAX_INT)
            throw new InputError('a call moves 2 GiB or more at once, which a skeleton cannot do');
          const isShort = !Array.isArray(value) || value.length <= MAX_WRITTEN_LIST;
          if (known !== null)
            constants.set(name, isShort && (known === undefined || String(known) === String(value)) ? value : null);
        }
      } else if (outcome && typeof part !== 'number') {
        course.trips = course.trips === undefined || course.trips === outcome.length ? outcome.length : null;
        for (const pass of outcome) this.observe(part.body, pass, sequence);
      }
    }
  }

  /** Runs of parts that ran in the same passes, and so share one condition. */
  private *blocksOf(parts: Part[]): Generator<{ from: number; to: number; course: Course }> {
    for (let from = 0, to = 1; from < parts.length; from = to++) {
      const course = this.courses.get(parts[from]) as Course;
      while (this.courses.get(parts[to])?.hash === course.hash) to++;
      yield { from, to, course };
    }
  }

  /** The function's body. */
  code(parts = this.parts, depth = 1): string[] {
    const indent = '  '.repeat(depth);
    const text: string[] = [];
    for (const { from, to, course } of this.blocksOf(parts)) {
      const inner = depth + Number(course.isOptional);
      if (course.isOptional) text.push(`${indent}if (${course.isRootOnly ? 'model == 0' : 'next()'}) {`);
      for (const part of parts.slice(from, to)) {
        const margin = '  '.repeat(inner);
        if (typeof part === 'number') text.push(...this.statementCode(this.lines[part]).map((line) => margin + line));
        else {
          const [left, trips] = [`left${inner}`, this.courses.get(part)?.trips ?? 'next()'];
          text.push(
            `${margin}for (long ${left} = ${trips}; ${left} > 0; ${left}--) {`,
            ...this.code(part.body, inner + 1),
            `${margin}}`,
          );
        }
      }
      if (course.isOptional) text.push(`${indent}}`);
    }
    return text;
  }

  private statementCode({ code, comment, constants }: Line): string[] {
    const varying = [...constants].filter(([, value]) => value === null);
    const reads = varying.map(([name]) => ` ${LISTS.has(name) ? `next_list(&${name})` : `${name} = next()`};`).join('');
    const filled = code.replace(/\$(\w+)/g, (_, name) => {
      const value = constants.get(name);
      return value === null || value === undefined ? (name === 'comm' ? 'comms[comm]' : name) : literal(name, value);
    });
    return [`compute();${reads}${comment && ` /* ${comment} */`}`, ...filled.split('\n').filter(Boolean)];
  }

  /** The numbers that the function reads to do this sequence. */
  data(sequence: Sequence): number[] {
    const numbers: number[] = [];
    const write = (parts: Part[], outcomes: Outcome[]): void => {
      for (const { from, to, course } of this.blocksOf(parts)) {
        if (course.isOptional && !course.isRootOnly) numbers.push(Number(outcomes[from] !== null));
        for (let at = from; at < to; at++) {
          const [part, outcome] = [parts[at], outcomes[at]];
          if (typeof outcome === 'number') {
            const action = sequence.actions[outcome];
            const { values } = statementOf(action, sequence.setting);
            numbers.push(Math.round(action.gapNs));
            for (const [name, known] of this.lines[part as number].constants) {
              const value = values[name];
              if (known === null)
                for (const number of Array.isArray(value) ? [value.length, ...value] : [value]) numbers.push(number);
            }
          } else if (outcome && typeof part !== 'number') {
            if (this.courses.get(part)?.trips === null) numbers.push(outcome.length);
            for (const pass of outcome) write(part.body, pass);
          }
        }
      }
    };
    write(this.parts, follow(this.parts, this.numbered.get(sequence) as Int32Array));
    return numbers;
  }
}
