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
