import { randomInt } from 'node:crypto';
import { closeSync, existsSync, openSync, readdirSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { HeaderAt } from '../../formats/rankline/format.ts';

/** The ranks write it into their headers, which tells this `record`'s traces from those of one that runs beside it. */
export function newRecordId(): number {
  return randomInt(1, 2 ** 48);
}

function recordIdIn(path: string): number {
  const bytes = Buffer.alloc(8);
  const file = openSync(path, 'r');
  try {
    readSync(file, bytes, 0, bytes.length, HeaderAt.recordId);
  } finally {
    closeSync(file);
  }
  return Number(bytes.readBigUInt64LE());
}

function isRecordedBy(recordId: number, folder: string): boolean {
  try {
    const files = readdirSync(folder).filter((name) => name.endsWith('.rkl'));
    return files.some((name) => recordIdIn(join(folder, name)) === recordId);
  } catch {
    return false;
  }
}

/** Those of BASE, BASE.2, BASE.3 that this `record`'s jobs took: one for each launch. */
export function jobFolders(base: string, recordId: number): string[] {
  const folders: string[] = [];
  for (let run = 1, folder = base; existsSync(folder); folder = `${base}.${++run}`) {
    if (isRecordedBy(recordId, folder)) folders.push(folder);
  }
  return folders;
}
