import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Where rankline-exec will find a program: on the path, or else in the current folder. */
export function findProgram(name: string): string | undefined {
  const folders = name.includes('/') ? ['.'] : [...(process.env.PATH ?? '').split(delimiter), '.'];
  return folders.map((folder) => resolve(folder, name)).find(isExecutable);
}

/** The text as one word of a shell command. */
export function shellWord(text: string): string {
  return /^[\w./+,:=@%-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
