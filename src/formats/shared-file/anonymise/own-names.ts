import { CallKind } from '../../../model/call-kind.ts';
import { baseName, type Frame } from '../../../model/stacks/frame.ts';
import type { Trace } from '../../../model/trace.ts';
import { isPublicTerm, isPublicWord } from './public-words.ts';

export type NameKind = 'call' | 'marker' | 'counter' | 'function' | 'source file' | 'note';

/** The names of calls and counters that a tool gave. All others are the user's. */
export function toolNamesOf({ names, lanes }: Trace): Set<string> {
  const given = new Set(names.filter(({ kind }) => kind !== CallKind.region).map(({ text }) => text));
  for (const { series, strings } of lanes)
    for (const { kind, name } of series) if (kind === 'counter') given.add(strings.texts[name]);
  return given;
}

export function* allFramesOf({ lanes, processes }: Trace): Generator<Frame> {
  for (const stacks of new Set(lanes.map((lane) => lane.stacks))) yield* stacks.frames;
  for (const { finalStacks = [] } of processes) for (const { frames } of finalStacks) yield* frames;
}

/** The names that anonymising would change, and that a user may choose to keep. Paths and hosts are never among them. */
export function ownNamesOf(trace: Trace, notes: string[]): Map<string, NameKind> {
  const found = new Map<string, NameKind>();
  const toolNames = toolNamesOf(trace);
  const offer = (text: string, kind: NameKind): void => {
    if (!found.has(text) && !text.split(/\s+/).every(toolNames.has(text) ? isPublicTerm : isPublicWord))
      found.set(text, kind);
  };
  for (const note of notes) offer(note, 'note');
  for (const { totals, series, strings } of trace.lanes) {
    for (const { name } of totals) offer(strings.texts[name], 'call');
    for (const { kind, name } of series) if (kind !== 'step') offer(strings.texts[name], kind);
  }
  for (const frame of allFramesOf(trace)) {
    if (frame.isRuntime) continue;
    offer(frame.function, 'function');
    offer(baseName(frame.file), 'source file');
  }
  return found;
}
