// An event names its stack by `sf`, a key of the file's `stackFrames`, or lists it under `stack`. The dictionary mostly
// follows the events, so until all is read a stack is a single frame that holds the key.
import * as z from 'zod/mini';
import type { ProcessRecord } from '../../model/records.ts';
import { NO_STACK, type StackId, type StackTable } from '../../model/stacks/stack-table.ts';
import { nameFrames, type SourcePlace, type Symbols, unnamedFramesOf } from '../../model/stacks/symbols.ts';
import { ABSENT } from './layout.ts';
import type { EventRecord } from './record.ts';

const MAX_DEPTH = 512;
const ID = z.union([z.string(), z.number()]);
const STACK_FRAMES = z.record(z.string(), z.object({ name: z.optional(ID), parent: z.optional(ID) }));
const SAMPLES = z.array(z.object({ pid: z.optional(ID), tid: z.optional(ID), ts: z.number(), sf: z.optional(ID) }));

export type StackFrames = z.infer<typeof STACK_FRAMES>;
export type ListedSample = z.infer<typeof SAMPLES>[number];

function parsed<Value>(schema: z.ZodMiniType<Value>, json: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

export const parseStackFrames = (json: string): StackFrames | undefined => parsed(STACK_FRAMES, json);
export const parseSamples = (json: string): ListedSample[] | undefined => parsed(SAMPLES, json);

/** `solve (heat.c:12)`, `solve heat.c:12` and `heat.py(12): solve` have a place; any other name stands as it is. */
function placeIn(name: string): SourcePlace {
  const after = /^(.+?) \(?([^\s()]+\.\w+):(\d+)(:\d+)?\)?$/.exec(name);
  const before = /^(\S+\.\w+)\((\d+)\): (.+)$/.exec(name);
  return after
    ? [after[1], after[2], Number(after[3])]
    : before
      ? [before[3], before[1], Number(before[2])]
      : [name, '', 0];
}

export class EventStacks {
  private readonly known = new Map<string, StackId>();

  constructor(
    private readonly path: string,
    private readonly table: StackTable,
  ) {}

  ofKey(key: string): StackId {
    if (!this.known.has(key)) this.known.set(key, this.table.stackOf([{ build: `${this.path}\n${key}` }]));
    return this.known.get(key) as StackId;
  }

  ofRecord(record: EventRecord): StackId {
    const { sf, stack } = record.layout.own;
    if (sf !== ABSENT) return this.ofKey(record.textOr(sf));
    if (stack === ABSENT) return NO_STACK;
    const places = (parsed(z.array(z.string()), record.textOr(stack)) ?? []).map(placeIn);
    return this.table.stackOf(places.map(([name, file, line]) => ({ function: name, file, line })));
  }
}

/** Gives the stacks that were named by a key their frames. The dictionaries go by the path of their file. */
export function resolveStackKeys(processes: ProcessRecord[], dictionaries: Map<string, StackFrames>): void {
  const symbols: Symbols = new Map();
  for (const frame of unnamedFramesOf(processes)) {
    const build = frame.build as string;
    const cut = build.lastIndexOf('\n');
    const frames = dictionaries.get(build.slice(0, cut)) ?? {};
    const places: SourcePlace[] = [];
    for (
      let key = build.slice(cut + 1);
      Object.hasOwn(frames, key) && places.length < MAX_DEPTH;
      key = String(frames[key].parent)
    ) {
      places.push(placeIn(String(frames[key].name ?? '[unknown]')));
    }
    symbols.set(build, { path: '', addresses: { 0: places.length > 0 ? places.reverse() : [['[unknown]', '', 0]] } });
  }
  nameFrames(processes, symbols);
}
