import type { Font } from './graphics.ts';

export const FONT_FAMILY =
  '-apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, "Liberation Sans", Arimo, "DejaVu Sans", sans-serif';

export const SMALL_FONT: Font = { sizePx: 10 };
export const LABEL_FONT: Font = { sizePx: 11 };
export const STRONG_FONT: Font = { sizePx: 11, isBold: true };

/** The width of a text in CSS pixels. */
export type MeasureText = (text: string, font: Font) => number;

export function cssFont(font: Font): string {
  return `${font.isBold ? 600 : 400} ${font.sizePx}px ${FONT_FAMILY}`;
}

const LONGEST_LABEL = 300;

/** The text, cut short with an ellipsis to fit; empty where fewer than four characters would. */
export function fitText(text: string, widthPx: number, font: Font, measure: MeasureText): string {
  const line = text.slice(0, LONGEST_LABEL).replace(/\s+/g, ' ');
  const fullPx = measure(line, font);
  if (fullPx <= widthPx && text.length <= LONGEST_LABEL) return line;
  const characters = [...line];
  for (let kept = Math.min(characters.length, Math.floor((characters.length * widthPx) / fullPx)); kept >= 4; kept--) {
    const cut = `${characters.slice(0, kept).join('')}…`;
    if (measure(cut, font) <= widthPx) return cut;
  }
  return '';
}

/** Like `fitText`, but it keeps both ends, since names of counters and threads often differ only in their last letters. */
export function fitMiddle(text: string, widthPx: number, font: Font, measure: MeasureText): string {
  const line = text.replace(/\s+/g, ' ');
  if (line.length <= LONGEST_LABEL && measure(line, font) <= widthPx) return line;
  const characters = [...line];
  for (let kept = Math.min(characters.length - 1, Math.floor(widthPx / 3)); kept >= 4; kept--) {
    const cut = `${characters.slice(0, Math.ceil(kept / 2)).join('')}…${characters.slice(-Math.floor(kept / 2)).join('')}`;
    if (measure(cut, font) <= widthPx) return cut;
  }
  return '';
}
