import { grown } from '../../model/columns.ts';
import { textOf } from '../files/byte-strings.ts';
import * as Json from '../json/syntax.ts';

const KEY_BYTES = 256;
const MAX_KEPT_BYTES = 1 << 24;
const WANTED = /^\s*"(distributedInfo|baseTimeNanoseconds)"/;

/** What the object around `traceEvents` says. */
export interface FileFacts {
  isPyTorch?: boolean;
  rank?: number;
  worldSize?: number;
  baseNs?: bigint;
}

function numberAfter(key: string, text: string): number | undefined {
  const digits = new RegExp(`"${key}"\\s*:\\s*"?(\\d+)`).exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Walks the members around the list of events. They can be huge, and only two are kept. */
export class Envelope {
  readonly facts: FileFacts = {};
  /** The walk stopped at the start of the events. */
  isInList: boolean;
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

  private isBoundary(byte: number): boolean {
    if (byte === Json.OPEN_LIST && this.depth === 1 && /^"traceEvents":$/i.test(this.text())) {
      this.isInList = true;
      return true;
    }
    if (byte === Json.OPEN_LIST || byte === Json.OPEN_OBJECT) return ++this.depth === 1;
    if (byte === Json.CLOSE_LIST || byte === Json.CLOSE_OBJECT) return this.depth > 0 && --this.depth === 0;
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
    if (base) this.facts.baseNs = BigInt(base);
    if (/^"(schemaVersion|distributedInfo)"/.test(text)) this.facts.isPyTorch = true;
    if (text.startsWith('"distributedInfo"')) {
      this.facts.rank = numberAfter('rank', text);
      this.facts.worldSize = numberAfter('world_size', text);
    }
    if (this.member.length > KEY_BYTES) this.member = new Uint8Array(KEY_BYTES);
    this.length = 0;
    this.isWanted = true;
  }
}
