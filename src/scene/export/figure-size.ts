// A figure is laid out in the screen's pixels, where labels are 11 px tall, and then scaled as a whole so that those
// labels have the wanted size in points. A smaller font therefore means more room, as it does on paper.
import { InputError } from '../../base/errors.ts';
import { LABEL_FONT } from '../text.ts';

export const PX_PER_UNIT = { px: 1, mm: 96 / 25.4, in: 96 };
export type Unit = keyof typeof PX_PER_UNIT;

export const PT_PER_PX = 0.75;
export const FIGURE_LIMITS = { leastPx: 200, mostPx: 16_000, mostPixels: 120e6, leastFontPt: 4, mostFontPt: 36 };
const LEAST_LAYOUT_PX = { width: 160, height: 110 };
export const SCREEN_FONT_PT = LABEL_FONT.sizePx * PT_PER_PX;
export const PAPER_FONT_PT = 7;
export const PAPER_DPI = 300;

export interface FigureSize {
  width: number;
  height: number;
  unit: Unit;
  /** Of the labels of the axis, the ranks and the legend. */
  fontPt: number;
  /** Pixels of a PNG, and of the dense areas of an SVG or a PDF, for each CSS pixel, of which 96 make an inch. */
  scale: number;
}

export interface LayoutSize {
  widthPx: number;
  heightPx: number;
  /** Raster pixels for each pixel of the layout. */
  pixelRatio: number;
  /** How long a pixel of the layout is, in the figure's unit. */
  unitsPerPx: number;
}

function check({ width, height, unit, fontPt, scale }: FigureSize, layout: LayoutSize): void {
  const { leastPx, mostPx, mostPixels, leastFontPt, mostFontPt } = FIGURE_LIMITS;
  if (!(fontPt >= leastFontPt && fontPt <= mostFontPt))
    throw new InputError(`The font size must be from ${leastFontPt} to ${mostFontPt} points.`);
  if (unit === 'px' && !(Math.min(width, height) >= leastPx))
    throw new InputError(`A figure must be at least ${leastPx} pixels wide and tall.`);
  if (!(layout.widthPx >= LEAST_LAYOUT_PX.width && layout.heightPx >= LEAST_LAYOUT_PX.height)) {
    const least = Object.values(LEAST_LAYOUT_PX).map((px) => Math.ceil(px * layout.unitsPerPx * 10) / 10);
    throw new InputError(`With a font of ${fontPt} pt, a figure must be at least ${least.join(' by ')} ${unit}.`);
  }
  const [across, down] = [width, height].map((side) => Math.round(side * PX_PER_UNIT[unit] * scale));
  if (Math.max(across, down) > mostPx || across * down > mostPixels) {
    throw new InputError(
      `A figure of ${across} by ${down} pixels is too large; the limits are ${mostPx} a side and ${mostPixels / 1e6} million in all.`,
    );
  }
}

/** Throws an `InputError` for a size that cannot be drawn. */
export function layoutSizeOf(size: FigureSize): LayoutSize {
  const zoom = size.fontPt / SCREEN_FONT_PT;
  const unitsPerPx = zoom / PX_PER_UNIT[size.unit];
  const layout = {
    widthPx: size.width / unitsPerPx,
    heightPx: size.height / unitsPerPx,
    pixelRatio: size.scale * zoom,
    unitsPerPx,
  };
  check(size, layout);
  return layout;
}
