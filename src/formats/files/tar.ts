import { createTarDecoder, type ParsedTarEntry } from 'modern-tar';
import { endsReading, InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { textOf } from './byte-strings.ts';
import { concatenate } from './files.ts';
import { sparseMember } from './sparse.ts';
import type { ArchiveMember, ByteStream } from './trace-file.ts';

const BLOCK = 512;

export function isTar(head: Uint8Array): boolean {
  return head.length >= BLOCK && textOf(head.subarray(257, 262)) === 'ustar';
}

/**
 * Lists the members of a tar archive as its bytes pass by, so that they can be read in place later. The decoder gives
 * no offsets, but its bodies are views of the buffers that it was given, and the place of each of those is known.
 */
export class TarLister {
  readonly members: ArchiveMember[] = [];
  /** No damage was met, and the end marker is there. */
  isComplete = true;
  length = 0;
  private readonly offsets = new WeakMap<ArrayBufferLike, number>();
  private lastBlock: Uint8Array = new Uint8Array(BLOCK);
  private membersEnd = 0;

  constructor(private readonly path: string) {}

  /** Gives the chunks on. Damage ends them, and costs only the members after it. */
  async *passing(chunks: ByteStream): ByteStream {
    const { readable, writable } = createTarDecoder();
    const writer = writable.getWriter();
    const listing = this.list(readable.getReader()).catch((error) => error);
    try {
      for await (const chunk of chunks) {
        await writer.write(this.copyOf(chunk));
        yield chunk;
      }
    } catch (error) {
      if (endsReading(error)) throw error;
      this.isComplete = false;
    }
    // Once closed, the decoder drops a member that is cut short. After one turn it has given all that it can.
    await new Promise<void>((resolve) => setTimeout(resolve));
    await writer.close().catch(() => {});
    const failure = await listing;
    if (endsReading(failure)) throw failure;
    this.isComplete &&= !failure && this.membersEnd + BLOCK <= this.length && !this.lastBlock.some(Boolean);
  }

  /** Its buffer starts a block earlier, so a member's header is always just before its first byte. */
  private copyOf(chunk: Uint8Array): Uint8Array {
    const copy = concatenate([this.lastBlock, chunk]);
    this.offsets.set(copy.buffer, this.length - BLOCK);
    this.length += chunk.length;
    this.lastBlock = copy.subarray(-BLOCK);
    return copy.subarray(BLOCK);
  }

  private async list(entries: { read(): Promise<{ value?: ParsedTarEntry }>; cancel(): Promise<void> }): Promise<void> {
    try {
      for (let next = await entries.read(); next.value; next = await entries.read()) await this.add(next.value);
    } finally {
      await entries.cancel();
    }
  }

  private async add({ header, body }: ParsedTarEntry): Promise<void> {
    const reader = body.getReader();
    let start: Uint8Array | undefined = (await reader.read()).value;
    let member: ArchiveMember = { name: header.name, offset: 0, size: header.size };
    if (start) {
      const block = new Uint8Array(start.buffer, start.byteOffset - BLOCK, BLOCK);
      if (!isTar(block)) throw new Error('a header is damaged');
      member.offset = (this.offsets.get(start.buffer) as number) + start.byteOffset;
      this.membersEnd = member.offset + member.size;
      member = await sparseMember(member, block, header.pax ?? {}, async () => {
        const bytes = start ?? (await reader.read()).value;
        start = undefined;
        return bytes;
      });
    }
    await reader.cancel();
    if (header.type === 'file' && this.members.push(member) > LIMITS.archiveEntries) {
      throw new InputError(`${this.path}: more than ${LIMITS.archiveEntries} files, which is the limit`);
    }
  }
}
