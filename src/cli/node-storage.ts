import { mkdtempSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Storage } from '../formats/files/files.ts';
import type { ByteStream } from '../formats/files/trace-file.ts';

const CHUNK_BYTES = 1 << 20;

let scratchFolder: string | undefined;
let scratchCount = 0;

/** A new name in a private folder that is removed when this process ends. */
export function scratchPath(): string {
  if (!scratchFolder) {
    const folder = mkdtempSync(join(tmpdir(), 'rankline-'));
    process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
    scratchFolder = folder;
  }
  return join(scratchFolder, String(scratchCount++));
}

/** Sources are paths. */
export const nodeStorage: Storage = {
  async *read(source, from, to): ByteStream {
    const file = await open(source as string);
    try {
      const buffer = new Uint8Array(Math.min(CHUNK_BYTES, to - from));
      for (let at = from; at < to; ) {
        const { bytesRead } = await file.read(buffer, 0, Math.min(buffer.length, to - at), at);
        if (bytesRead === 0) return;
        at += bytesRead;
        yield buffer.subarray(0, bytesRead);
      }
    } finally {
      await file.close();
    }
  },

  async keep(chunks) {
    const path = scratchPath();
    const file = await open(path, 'wx');
    try {
      for await (const chunk of chunks) await file.writeFile(chunk);
    } finally {
      await file.close();
    }
    return path;
  },
};
