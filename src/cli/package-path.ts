import { fileURLToPath } from 'node:url';

/** A path within the installed package. This file is two folders below its root, as source and as built. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../../${relative}`, import.meta.url));
}
