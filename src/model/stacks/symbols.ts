import type { ProcessRecord } from '../records.ts';
import { type Frame, frameOf } from './frame.ts';
import type { Stacks } from './stack-table.ts';

/** A function, its file and its line; the last two are empty and 0 without `-g`. */
export type SourcePlace = [string, string, number];

export interface ModuleSymbols {
  path: string;
  /** By address in hexadecimal. Outermost first: more than one where code was inlined, and none where it has no name. */
  addresses: Record<string, SourcePlace[]>;
}

/** By the build of each module. */
export type Symbols = Map<string, ModuleSymbols>;

function tablesOf(processes: readonly ProcessRecord[]): Set<Stacks> {
  return new Set(processes.flatMap(({ lanes }) => lanes.map(({ stacks }) => stacks)));
}

/** The frames that still have only an address. */
export function unnamedFramesOf(processes: readonly ProcessRecord[]): Frame[] {
  const finalStacks = processes.flatMap((process) => process.finalStacks ?? []);
  return [...tablesOf(processes), ...finalStacks].flatMap(({ frames }) => frames.filter(({ build }) => build));
}

function named(frame: Frame, symbols: Symbols): Frame[] {
  const { build, ...rest } = frame;
  const places = build ? symbols.get(build)?.addresses[frame.address.toString(16)] : undefined;
  if (!places) return [frame];
  if (places.length === 0) return [rest];
  return places.map(([name, file, line]) =>
    frameOf({ ...rest, function: name, file, line, isRuntime: frame.isRuntime || undefined }),
  );
}

/** Every stack keeps its id, which blocks hold; the functions that a frame was inlined into get new ones above it. */
function nameTable({ frames, frame, parent }: Stacks, symbols: Symbols): void {
  const inlinedInto = frames.slice().map((own, id) => {
    const chain = named(own, symbols);
    frames[id] = chain.pop() as Frame;
    return chain.map((outer) => frames.push(outer) - 1);
  });
  for (let stack = frame.length - 1; stack > 0; stack--) {
    for (const outer of inlinedInto[frame[stack]]) {
      frame.push(outer);
      parent[stack] = parent.push(parent[stack]) - 1;
    }
  }
}

/** Gives frames their functions and lines, in place. It must come before any analysis. */
export function nameFrames(processes: readonly ProcessRecord[], symbols: Symbols): void {
  if (symbols.size === 0) return;
  for (const table of tablesOf(processes)) nameTable(table, symbols);
  for (const stack of processes.flatMap((process) => process.finalStacks ?? [])) {
    stack.frames = stack.frames.flatMap((frame) => named(frame, symbols));
  }
}
