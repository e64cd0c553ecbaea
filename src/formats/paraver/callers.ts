// Extrae gives a stack as two events for each level, a function and a line, whose values the .pcf names.

import { readableFortran } from '../../model/stacks/fortran-names.ts';
import type { Frame } from '../../model/stacks/frame.ts';
import { type FrameId, NO_STACK, type StackId, type StackTable } from '../../model/stacks/stack-table.ts';
import type { EventType } from './event-types.ts';
import type { Labels } from './labels.ts';

/** The types of the innermost level. Those further out follow them. */
interface Levels {
  functions: number;
  lines: number;
}

export const CALLERS: Levels = { functions: 70000001, lines: 80000001 };
export const SAMPLES: Levels = { functions: 30000000, lines: 30000100 };
const MAX_LEVELS = 99;
const UNKNOWN = /^(Unresolved|_NOT_Found|End)$/;

/** A long label is written `abbreviation [whole]`. */
function wholeLabel(label = ''): string {
  return /^\S*\.\..*? \[(.*)\]$/.exec(label)?.[1] ?? /^\d+ \(.*\.\..*\) \[(\d+ \(.*\))\]$/.exec(label)?.[1] ?? label;
}

function frameIn(functionLabel: string | undefined, lineLabel: string | undefined): Partial<Frame> | null {
  const name = wholeLabel(functionLabel);
  if (name === '' || UNKNOWN.test(name)) return null;
  const [, line = 0, file = '', module = ''] = /^(\d+) \((.*?)(?:, (.*))?\)$/.exec(wholeLabel(lineLabel)) ?? [];
  const place = Number(line) > 0 ? { file, line: Number(line) } : { file: '' };
  return { function: readableFortran(name, place.file), module, ...place };
}

export class Callers {
  /** By the values of the function and the line; null where Extrae could not name it. */
  private readonly frames = new Map<Levels, Map<number, FrameId | null>>([
    [CALLERS, new Map()],
    [SAMPLES, new Map()],
  ]);
  private readonly functions = new Float64Array(MAX_LEVELS);
  private readonly lines = new Float64Array(MAX_LEVELS);

  constructor(
    private readonly labels: Labels,
    private readonly table: StackTable,
  ) {}

  /** The stack among the pairs of one record. A level without a name stays in it, so that its caller is not blamed. */
  stackIn(levels: Levels, types: EventType[], values: number[], count: number): StackId {
    if (!this.labels.types.has(levels.functions)) return NO_STACK;
    let depth = 0;
    for (let pair = 0; pair < count; pair++) {
      const [level, lineLevel] = [types[pair].type - levels.functions, types[pair].type - levels.lines];
      if (lineLevel >= 0 && lineLevel < MAX_LEVELS) this.lines[lineLevel] = values[pair];
      if (level < 0 || level >= MAX_LEVELS || values[pair] === 0) continue;
      this.functions[level] = values[pair];
      depth = Math.max(depth, level + 1);
    }
    let stack = NO_STACK;
    for (let level = depth - 1; level >= 0; level--) {
      const frame = this.frameAt(levels, level);
      if (frame !== null || stack !== NO_STACK)
        stack = this.table.push(stack, frame ?? this.table.frameIdOf({ function: '[unknown]' }));
      this.functions[level] = this.lines[level] = 0;
    }
    return stack;
  }

  private frameAt(levels: Levels, level: number): FrameId | null {
    const known = this.frames.get(levels) as Map<number, FrameId | null>;
    const key = (this.functions[level] * 2 ** 22 + this.lines[level]) * 128 + level;
    if (!known.has(key)) {
      const labelOf = (type: number, value: number): string | undefined =>
        this.labels.types.get(type + level)?.values.get(value);
      const frame = frameIn(labelOf(levels.functions, this.functions[level]), labelOf(levels.lines, this.lines[level]));
      known.set(key, frame && this.table.frameIdOf(frame));
    }
    return known.get(key) as FrameId | null;
  }
}
