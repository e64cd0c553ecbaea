import { randomUUID } from 'node:crypto';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';

export const UNFINISHED_ENDING = '.unfinished';

/** A name to write under, so that the real one never holds half a file, even with several writers. */
export function unfinishedPath(path: string): string {
  return `${path}.${randomUUID()}${UNFINISHED_ENDING}`;
}

export function writeChecked(path: string, value: unknown): void {
  const body = serialize(value);
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(crc32(body));
  const unfinished = unfinishedPath(path);
  writeFileSync(unfinished, Buffer.concat([checksum, body]));
  renameSync(unfinished, path);
}

/** Null when the file is missing or damaged, or comes from a newer Node: it is only ever a cache. */
export function readChecked<Value>(path: string): Value | null {
  try {
    const bytes = readFileSync(path);
    return bytes.readUInt32LE(0) === crc32(bytes.subarray(4)) ? deserialize(bytes.subarray(4)) : null;
  } catch {
    return null;
  }
}
