// Figures as files. Each carries the view that it shows, so that it can be opened again.

import { InputError } from '../../base/errors.ts';
import type { TraceHandle } from '../../protocol/engine.ts';
import type { TraceInfo } from '../../protocol/info.ts';
import { decodeView, encodeView, type SavedView } from '../../protocol/saved-view.ts';
import type { ViewSettings } from '../../protocol/view.ts';
import { drawFigure, withCounters } from '../figure.ts';
import type { Graphic } from '../graphics.ts';
import { drawPair, type OtherRun } from '../pair.ts';
import type { MeasureText } from '../text.ts';
import { THEMES, type ThemeName } from '../theme.ts';
import { LEGEND_PX } from '../viewport.ts';
import type { FigureSize, LayoutSize, Unit } from './figure-size.ts';
import { layoutSizeOf, PX_PER_UNIT } from './figure-size.ts';
import { escapeMarkup } from './markup.ts';
import { isPng, pngText, withPngDensity, withPngText } from './png.ts';
import { type SvgPage, svgOf } from './svg.ts';

export const VIEW_KEYWORD = 'rankline-view';
const PDF_VIEW = /\/Keywords\s*\(rankline-view ([^)]*)\)/;
const METRES_PER_INCH = 0.0254;
/** An editor that saves the SVG again may give the element a prefix, and spell the ampersand differently. */
const SVG_VIEW = /<(?:[\w-]+:)?rankline-view\b[^>]*>\s*([^<]*)/;

export interface FigureOptions extends FigureSize {
  title: string;
  /** Leaves off the height that a few rows do not need. */
  isTrimmed: boolean;
  theme: ThemeName;
  /** The line that names the trace and its size. */
  hasStamp: boolean;
  hasLegend: boolean;
  /** The axis counts from the left edge. */
  isFromZero: boolean;
  /** These override the view. */
  showsArrows?: boolean;
  showsCounters?: boolean;
  showsIpc?: boolean;
}

export interface Drawing extends LayoutSize {
  title: string;
  unit: Unit;
  graphics: Graphic[];
  viewCode: string;
}

export async function drawingOf(
  trace: TraceHandle,
  { info, view: given }: { info: TraceInfo; view: ViewSettings },
  options: FigureOptions,
  measureText: MeasureText,
  runB: OtherRun | null = null,
): Promise<Drawing> {
  const size = layoutSizeOf(options);
  const {
    title,
    unit,
    hasStamp,
    isFromZero,
    showsArrows = given.showsArrows,
    showsCounters,
    showsIpc = given.showsIpc,
  } = options;
  if (options.showsIpc && !info.lanes.some(({ hasIpc }) => hasIpc))
    throw new InputError(`${info.title}: it has no counters of instructions and cycles, so there is no IPC to draw`);
  const view = {
    ...(showsCounters === undefined ? given : withCounters(info, given, showsCounters)),
    showsArrows,
    showsIpc,
  };
  const figure = { title, hasStamp, isFromZero, legendPx: options.hasLegend ? LEGEND_PX : 0 };
  const frame = { ...size, theme: THEMES[options.theme], measureText, figure };
  const { graphics, usedHeightPx } = await (runB
    ? drawPair(trace, { info, view }, runB, frame)
    : drawFigure(trace, info, view, frame));
  const heightPx = options.isTrimmed ? usedHeightPx : size.heightPx;
  return { ...size, heightPx, title, unit, graphics, viewCode: encodeView(info, view) };
}

export function rasterSizeOf({ widthPx, heightPx, pixelRatio }: Omit<LayoutSize, 'unitsPerPx'>): [number, number] {
  return [Math.round(widthPx * pixelRatio), Math.round(heightPx * pixelRatio)];
}

export function svgPageOf(
  drawing: Pick<Drawing, 'title' | 'widthPx' | 'heightPx' | 'viewCode'> & Partial<Drawing>,
): SvgPage {
  const { title, widthPx, heightPx, viewCode, unit = 'px', unitsPerPx = 1 } = drawing;
  const metadata = `<rankline-view xmlns="urn:rankline">${escapeMarkup(viewCode)}</rankline-view>`;
  const lengthOf = (px: number): string => `${Number((px * unitsPerPx).toFixed(3))}${unit === 'px' ? '' : unit}`;
  return { title, widthPx, heightPx, metadata, lengths: { width: lengthOf(widthPx), height: lengthOf(heightPx) } };
}

export function svgFigure(drawing: Drawing): string {
  return svgOf(svgPageOf(drawing), drawing.graphics);
}

/** `png` is the drawing as a canvas has encoded it. One with a size on paper also states its density. */
export function pngFigure(
  png: Uint8Array,
  drawing: Pick<Drawing, 'viewCode'> & Partial<Drawing>,
): Uint8Array<ArrayBuffer> {
  const { viewCode, unit = 'px', unitsPerPx = 1, pixelRatio = 1 } = drawing;
  const pixelsPerInch = (pixelRatio * PX_PER_UNIT.in) / (unitsPerPx * PX_PER_UNIT[unit]);
  return withPngText(
    unit === 'px' ? png : withPngDensity(png, pixelsPerInch / METRES_PER_INCH),
    VIEW_KEYWORD,
    viewCode,
  );
}

function viewCodeOf(bytes: Uint8Array, name: string): string | null {
  try {
    if (isPng(bytes)) return pngText(bytes, VIEW_KEYWORD);
  } catch {
    throw new InputError(`${name}: the image is damaged or cut short`);
  }
  const text = new TextDecoder().decode(bytes);
  if (text.startsWith('%PDF-')) return PDF_VIEW.exec(text)?.[1] ?? null;
  if (!/<(\w+:)?svg[\s>]/.test(text)) throw new InputError(`${name}: it is damaged, or not a PNG, an SVG or a PDF`);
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
