import type { Finding } from '../model/findings.ts';

const MAX_CELL_LENGTH = 60;

/** Users' text cannot move the cursor, set colours or turn the writing direction. */
export function plain(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (control) => `\\u{${control.charCodeAt(0).toString(16)}}`,
  );
}

/** The first column is text, set left; the others are figures, set right. */
export function table(rows: string[][]): string {
  const cells = rows.map((row) =>
    row.map(plain).map((cell) => (cell.length > MAX_CELL_LENGTH ? `${cell.slice(0, MAX_CELL_LENGTH - 1)}…` : cell)),
  );
  const widths = cells[0].map((_, column) => cells.reduce((widest, row) => Math.max(widest, row[column].length), 0));
  const set = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]);
  return cells.map((row) => row.map(set).join('  ').trimEnd()).join('\n');
}

export function findingText({ severity, kind, message, evidence = [], advice }: Finding, isExplained: boolean): string {
  const more = isExplained ? [...evidence.map((line) => `  - ${line}`), ...(advice ? [`  Try: ${advice}`] : [])] : [];
  return [`${severity} [${kind}] ${message}`, ...more].map(plain).join('\n');
}

/** One line that is written over, and only where a person watches. An empty text clears it. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}
