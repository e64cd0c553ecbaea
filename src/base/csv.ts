/** What a spreadsheet would run. It skips leading white space, and some locales accept the full-width signs. */
const FORMULA = /^[\t\r\n]|^\s*[=+\-@＝＋－＠]/;

export function csvCell(value: string | number | null): string {
  if (typeof value !== 'string') return value === null || Number.isNaN(value) ? '' : String(value);
  const text = FORMULA.test(value) ? `'${value}` : value;
  // Where `;` or a tab separates cells, text after one would start a cell of its own.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One line, with its line end. Text that looks like a formula gets an apostrophe in front; numbers stay numbers. */
export function csvRow(cells: readonly (string | number | null)[]): string {
  return `${cells.map(csvCell).join(',')}\r\n`;
}
