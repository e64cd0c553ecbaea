import { grown } from '../../model/columns.ts';
import { textOf } from '../files/byte-strings.ts';
import * as Json from '../json/syntax.ts';
import { type ListedSample, parseSamples, parseStackFrames, type StackFrames } from './stack-frames.ts';

const KEY_BYTES = 256;
const MAX_KEPT_BYTES = 1 << 27;
const WANTED = /^\s*"(distributedInfo|baseTimeNanoseconds|stackFrames|samples)"/;

/** What the object around `traceEvents` says. */
export interface FileFacts {
  isPyTorch?: boolean;
  rank?: number;
  worldSize?: number;
  baseNs?: bigint;
  stackFrames?: StackFrames;
}

function numberAfter(key: string, text: string): number | undefined {
  const digits = new RegExp(`"${key}"\\s*:\\s*"?(\\d+)`).exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** From pieces of a file. Profiling on demand puts it after the events. The process groups in it are objects too. */
export function distributedInfoIn(...texts: string[]): { rank: number; worldSize: number | undefined } | undefined {
  for (const text of texts) {
    const info = /"distributedInfo"\s*:\s*\{((?:[^{}]|\{[^{}]*\})*)/.exec(text)?.[1].replace(/\{[^{}]*\}/g, '') ?? '';
    const rank = numberAfter('rank', info);
    if (rank !== undefined) return { rank, worldSize: numberAfter('world_size', info) };
  }
  return undefined;
}

const PHASE_KEY = [...'"ph"'].map((letter) => letter.charCodeAt(0));

/** Walks the members around the list of events. They can be huge, and only a few are kept. */
export class Envelope {
  readonly facts: FileFacts = {};
  /** The walk stopped at the start of the events. */
  isInList: boolean;
  /** Records that lie outside the list of events, and are not read. */
  strayRecords = 0;
  /** What follows the closing brace is no JSON object. It may start anywhere, even inside a string. */
  hasTail = false;
  samples: ListedSample[] = [];
  private hasClosed = false;
  private phaseKeyBytes = 0;
  private depth: number;
  private isInString = false;
  private isEscaped = false;
  private member = new Uint8Array(KEY_BYTES);
  private length = 0;
  private isWanted = true;

  constructor(startsInList: boolean) {
    this.isInList = startsInList;
    this.depth = startsInList ? 1 : 0;
  }

  /** Gives the number of bytes used. */
  parse(bytes: Uint8Array): number {
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      if (this.hasClosed && this.isInTail(byte)) continue;
      if (this.isInString) {
        this.isInString = this.isEscaped || byte !== Json.QUOTE;
        this.isEscaped = !this.isEscaped && byte === Json.BACKSLASH;
      } else if (byte === Json.QUOTE) this.isInString = true;
      else if (Json.isSpace(byte)) continue;
      else if (this.isBoundary(byte)) {
        this.endMember();
        if (this.isInList) return at + 1;
        continue;
      }
      if (this.isWanted) this.keep(byte);
    }
    return bytes.length;
  }

  get isClosed(): boolean {
    return this.depth === 0;
  }

  /** Objects that `cat` has joined are read on, but for PyTorch's, where each is another rank. */
  private isInTail(byte: number): boolean {
    const isPadding = byte === 0 || Json.isSpace(byte);
    if (this.depth === 0 && !isPadding) this.hasTail ||= byte !== Json.OPEN_OBJECT || this.facts.isPyTorch === true;
    if (!this.hasTail) return this.depth === 0 && isPadding;
    this.phaseKeyBytes = byte === PHASE_KEY[this.phaseKeyBytes] ? this.phaseKeyBytes + 1 : Number(byte === Json.QUOTE);
    if (this.phaseKeyBytes === PHASE_KEY.length) this.strayRecords++;
    return true;
  }

  private isBoundary(byte: number): boolean {
    if (byte === Json.OPEN_LIST && this.depth === 1 && /^"traceEvents":$/i.test(this.text())) {
      this.isInList = true;
      return true;
    }
    if (byte === Json.OPEN_OBJECT && this.depth === 1 && this.length === 0) this.strayRecords++;
    if (byte === Json.OPEN_LIST || byte === Json.OPEN_OBJECT) return ++this.depth === 1;
    if (byte === Json.CLOSE_LIST || byte === Json.CLOSE_OBJECT) {
      const closes = this.depth > 0 && --this.depth === 0;
      this.hasClosed ||= closes;
      return closes;
    }
    return byte === Json.COMMA && this.depth === 1;
  }

  private keep(byte: number): void {
    if (this.length === this.member.length) {
      this.isWanted = this.length < MAX_KEPT_BYTES && WANTED.test(this.text());
      if (!this.isWanted) return;
      this.member = grown(this.member, 4 * this.length);
    }
    this.member[this.length++] = byte;
  }

  private text(): string {
    return textOf(this.member.subarray(0, this.length));
  }

  private endMember(): void {
    const text = this.text();
    const base = /^"baseTimeNanoseconds":"?(\d{1,19})"?$/.exec(text)?.[1];
    if (text.startsWith('"ph":')) this.strayRecords++;
    if (base) this.facts.baseNs = BigInt(base);
    if (/^"(schemaVersion|distributedInfo)"/.test(text)) this.facts.isPyTorch = true;
    if (text.startsWith('"distributedInfo"')) {
      this.facts.rank = numberAfter('rank', text);
      this.facts.worldSize = numberAfter('world_size', text);
    }
    if (text.startsWith('"stackFrames":')) this.facts.stackFrames = parseStackFrames(text.slice(text.indexOf(':') + 1));
    if (text.startsWith('"samples":')) this.samples = parseSamples(text.slice(text.indexOf(':') + 1)) ?? [];
    if (this.member.length > KEY_BYTES) this.member = new Uint8Array(KEY_BYTES);
    this.length = 0;
    this.isWanted = true;
  }
}
