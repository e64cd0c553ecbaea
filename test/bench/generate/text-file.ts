import { closeSync, openSync, writeFileSync } from 'node:fs';

/** Writes a large text file in pieces. */
export function writeText(path: string, fill: (write: (text: string) => void) => void) {
  const file = openSync(path, 'w');
  let pending = '';
  fill((text) => {
    pending += text;
    if (pending.length < 1 << 18) return;
    writeFileSync(file, pending);
    pending = '';
  });
  writeFileSync(file, pending);
  closeSync(file);
}
