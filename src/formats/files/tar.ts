import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { textOf } from './byte-strings.ts';

const BLOCK = 512;
const MAX_NAME_RECORD = 1 << 20;

export interface TarMember {
  name: string;
  offset: number;
  size: number;
}

export function isTar(head: Uint8Array): boolean {
  return head.length >= BLOCK && textOf(head.subarray(257, 262)) === 'ustar';
}

function textUntilNul(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return textOf(end < 0 ? bytes : bytes.subarray(0, end));
}

/** Octal text, or with the top bit set, a big-endian number. */
function numberIn(field: Uint8Array): number {
  if (field[0] & 0x80) return field.subarray(1).reduce((value, byte) => value * 256 + byte, 0);
  return Number.parseInt(textUntilNul(field).trim() || '0', 8);
}

/** Lists the members of a tar archive as its bytes pass by. */
export class TarLister {
  readonly members: TarMember[] = [];
  /** The end marker was seen, and no damage before it. */
  isComplete = false;
  length = 0;
  private isStopped = false;
  /** The next bytes of interest: a header, or the long name that one announced. */
  private wantedAt = 0;
  private wanted = new Uint8Array(BLOCK);
  private wantedType = '';
  private next: { name?: string; size?: number } = {};

  constructor(private readonly path: string) {}

  take(chunk: Uint8Array): void {
    const chunkAt = this.length;
    this.length += chunk.length;
    while (!this.isStopped && this.wantedAt < this.length) {
      const wantedEnd = this.wantedAt + this.wanted.length;
      const from = Math.max(this.wantedAt, chunkAt);
      this.wanted.set(chunk.subarray(from - chunkAt, wantedEnd - chunkAt), from - this.wantedAt);
      if (wantedEnd > this.length) return;
      if (this.wantedType === '') this.readHeader(this.wanted);
      else this.readLongName(this.wanted);
    }
  }

  private want(at: number, length: number, type: string): void {
    this.wantedAt = Math.ceil(at / BLOCK) * BLOCK;
    this.wanted = new Uint8Array(length);
    this.wantedType = type;
  }

  private readHeader(header: Uint8Array): void {
    const size = this.next.size ?? numberIn(header.subarray(124, 136));
    const type = String.fromCharCode(header[156] || 0x30);
    const offset = this.wantedAt + BLOCK;
    if (!isTar(header) || !(size >= 0)) {
      this.isComplete = header.every((byte) => byte === 0);
      this.isStopped = true;
    } else if ((type === 'L' || type === 'x') && size > 0 && size < MAX_NAME_RECORD) {
      this.want(offset, size, type);
    } else {
      // GNU tar keeps other things where POSIX has the start of a long name.
      const prefix = header[262] === 0 ? textUntilNul(header.subarray(345, 500)) : '';
      const name = this.next.name ?? `${prefix}/${textUntilNul(header.subarray(0, 100))}`;
      if (type === '0' || type === '7') this.members.push({ name, offset, size });
      if (this.members.length > LIMITS.archiveEntries) {
        throw new InputError(`${this.path}: more than ${LIMITS.archiveEntries} files, which is the limit`);
      }
      this.next = {};
      this.want(offset + size, BLOCK, '');
    }
  }

  private readLongName(record: Uint8Array): void {
    const text = textUntilNul(record);
    if (this.wantedType === 'L') this.next.name = text;
    else {
      const size = /^\d+ size=(\d+)$/m.exec(text)?.[1];
      this.next = { name: /^\d+ path=(.*)$/m.exec(text)?.[1], size: size ? Number(size) : undefined };
    }
    this.want(this.wantedAt + record.length, BLOCK, '');
  }
}
