import type { Arg } from '../../model/args.ts';
import type { Frame } from '../../model/stacks/frame.ts';

/** What a shared file says in place of each text of the trace. */
export interface Disguise {
  path(path: string): string;
  host(host: string): string;
  /** Of a call, a marker, a counter or a function; or a note. */
  name(text: string): string;
  /** A label that Rankline or a tracing tool made, perhaps with the user's words in it. */
  term(text: string): string;
  /** One of Rankline's own, which may quote anything in the trace. Ask for these last. */
  sentence(text: string): string;
  arg(arg: Arg): Arg;
  frame(frame: Frame): Frame;
}

const same = <Value>(value: Value): Value => value;

export const NO_DISGUISE: Disguise = {
  path: same,
  host: same,
  name: same,
  term: same,
  sentence: same,
  arg: same,
  frame: same,
};
