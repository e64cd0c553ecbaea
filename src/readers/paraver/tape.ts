import { CARRIAGE_RETURN, isLineEnd, LINE_FEED } from '../files/lines.ts';
import { writeDigitTables } from '../wasm/digit-code.ts';
import { Program, type Running } from '../wasm/program.ts';
import { Window } from '../wasm/window.ts';
import type { Fields } from './fields.ts';
import * as Code from './tape-code.ts';
import { Entry, Result } from './tape-code.ts';

/** A few hundred lines at a time, as entries that `tape-code.ts` describes. */
export class Tape {
  entryCount = 0;
  /** The line ends that the last `read` passed. */
  lines = 0;
  readonly ints: Int32Array;
  readonly doubles: Float64Array;
  private readonly numbers: Float64Array;
  readonly window: Window;
  /** In the chunk: the end of the window's last whole line. */
  private limit = 0;
  private readonly results: Int32Array;
  private readonly main: Running['main'];

  constructor({ memory, main }: Running) {
    this.main = main;
    this.ints = new Int32Array(memory, Code.ENTRIES);
    this.doubles = new Float64Array(memory, Code.ENTRIES);
    this.numbers = new Float64Array(memory, Code.NUMBERS);
    this.results = new Int32Array(memory, Code.RESULTS);
    this.window = new Window(memory, Code.WINDOW);
    writeDigitTables(memory);
  }

  /** Says that another chunk follows. */
  forget(): void {
    this.limit = 0;
  }

  /** Reads some of the whole lines up to `end`, and gives where it stopped: at `from`, for a very long line. */
  read(bytes: Uint8Array, from: number, end: number): number {
    const { window } = this;
    if (from >= this.limit) {
      window.moveTo(bytes, from, end);
      let limit = window.end;
      // The code must see both halves of a CRLF.
      if (bytes[limit - 1] === CARRIAGE_RETURN && bytes[limit] === LINE_FEED) limit--;
      while (limit > from && !isLineEnd(bytes[limit - 1])) limit--;
      this.limit = limit;
    }
    const address = this.main(from - window.shift, this.limit - window.shift);
    this.entryCount = this.results[Result.entryCount];
    this.lines = this.results[Result.lines];
    return address + window.shift;
  }

  /** In the chunk. */
  startOf(entry: number): number {
    return this.ints[entry * Code.INTS_PER_ENTRY + Entry.start] + this.window.shift;
  }

  /** Puts its time into the fields, and the numbers after that if the tape has them. False if it has not. */
  readFields(entry: number, fields: Fields): boolean {
    const { ints } = this;
    const at = entry * Code.INTS_PER_ENTRY;
    const hasNumbers = ints[at + Entry.tail] === 0;
    const time = this.doubles[entry * Code.DOUBLES_PER_ENTRY + Code.TIME];
    fields.setFromTime(time, this.numbers, ints[at + Entry.numbers], hasNumbers ? ints[at + Entry.count] : 0);
    return hasNumbers;
  }

  linesBefore(entry: number): number {
    return this.ints[entry * Code.INTS_PER_ENTRY + Entry.line];
  }
}

let latest: { path: string; tape: Tape | null } | undefined;

/** The pieces of a file share a tape, and with it the numbers of texts. Null where WebAssembly cannot run. */
export function tapeFor(path: string): Tape | null {
  if (latest?.path !== path) {
    const program = new Program();
    Code.defineTape(program);
    const running = program.start(Code.MEMORY_BYTES);
    latest = { path, tape: running && new Tape(running) };
  }
  return latest.tape;
}
