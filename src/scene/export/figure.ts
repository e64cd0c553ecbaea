// Figures as files. Each carries the view that it shows, so that it can be opened again.

import { InputError } from '../../base/errors.ts';
import type { TraceHandle } from '../../protocol/engine.ts';
import type { TraceInfo } from '../../protocol/info.ts';
import { decodeView, encodeView, type SavedView } from '../../protocol/saved-view.ts';
import type { ViewSettings } from '../../protocol/view.ts';
import type { Graphic } from '../graphics.ts';
import { drawFigure } from '../scene.ts';
import type { MeasureText } from '../text.ts';
import { THEMES, type ThemeName } from '../theme.ts';
import { escapeMarkup } from './markup.ts';
import { isPng, pngText, withPngText } from './png.ts';
import { type SvgPage, svgOf } from './svg.ts';

export const FIGURE_LIMITS = { leastPx: 200, mostPx: 16_000, mostScale: 4, mostPixels: 120e6 };
const PNG_KEYWORD = 'rankline-view';
/** An editor that saves the SVG again may give the element a prefix, and spell the ampersand differently. */
const SVG_VIEW = /<(?:[\w-]+:)?rankline-view\b[^>]*>\s*([^<]*)/;

export interface FigureOptions {
  title: string;
  /** In CSS pixels. A PNG has `scale` times as many. */
  widthPx: number;
  heightPx: number;
  /** Leaves off the height that a few rows do not need. */
  isTrimmed: boolean;
  scale: number;
  theme: ThemeName;
}

export interface Drawing extends Omit<FigureOptions, 'isTrimmed'> {
  graphics: Graphic[];
  viewCode: string;
}

function checkSize({ widthPx, heightPx, scale }: FigureOptions): void {
  const { leastPx, mostPx, mostPixels } = FIGURE_LIMITS;
  if (!(Math.min(widthPx, heightPx) >= leastPx))
    throw new InputError(`A figure must be at least ${leastPx} pixels wide and tall.`);
  if (Math.max(widthPx, heightPx) * scale > mostPx || widthPx * heightPx * scale ** 2 > mostPixels) {
    throw new InputError(
      `A figure of ${widthPx * scale} by ${heightPx * scale} pixels is too large; the limits are ${mostPx} a side and ${mostPixels / 1e6} million in all.`,
    );
  }
}

export async function drawingOf(
  trace: TraceHandle,
  { info, view }: { info: TraceInfo; view: ViewSettings },
  options: FigureOptions,
  measureText: MeasureText,
): Promise<Drawing> {
  checkSize(options);
  const { title, widthPx, heightPx, scale, theme } = options;
  const frame = { widthPx, heightPx, pixelRatio: scale, theme: THEMES[theme], measureText, figure: { title } };
  const { graphics, usedHeightPx } = await drawFigure(trace, info, view, frame);
  const viewCode = encodeView(info, view);
  return { title, widthPx, heightPx: options.isTrimmed ? usedHeightPx : heightPx, scale, theme, graphics, viewCode };
}

export function svgPageOf({
  title,
  widthPx,
  heightPx,
  viewCode,
}: Omit<Drawing, 'graphics' | 'scale' | 'theme'>): SvgPage {
  const metadata = `<rankline-view xmlns="urn:rankline">${escapeMarkup(viewCode)}</rankline-view>`;
  return { title, widthPx, heightPx, metadata };
}

export function svgFigure(drawing: Drawing): string {
  return svgOf(svgPageOf(drawing), drawing.graphics);
}

/** `png` is the drawing as a canvas has encoded it. */
export function pngFigure(png: Uint8Array, viewCode: string): Uint8Array<ArrayBuffer> {
  return withPngText(png, PNG_KEYWORD, viewCode);
}

function viewCodeOf(bytes: Uint8Array, name: string): string | null {
  try {
    if (isPng(bytes)) return pngText(bytes, PNG_KEYWORD);
  } catch {
    throw new InputError(`${name}: the image is damaged or cut short`);
  }
  const text = new TextDecoder().decode(bytes);
  if (!/<(\w+:)?svg[\s>]/.test(text)) throw new InputError(`${name}: it is damaged, or not a PNG or an SVG`);
  return SVG_VIEW.exec(text)?.[1].replace(/&(amp|#38|#x26);/g, '&') ?? null;
}

/** Null for an image that carries no view. */
export function viewOfFigure(bytes: Uint8Array, name: string): SavedView | null {
  const code = viewCodeOf(bytes, name);
  return code === null ? null : decodeView(code, name);
}

export function noViewMessage(name: string): string {
  return `${name}: it carries no Rankline view; the clipboard, chat programs and editors often strip that, so use the saved file`;
}
