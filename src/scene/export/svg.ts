import { toBase64 } from '../../base/encodings.ts';
import type { Box, Graphic, PathGraphic, Raster, TextGraphic } from '../graphics.ts';
import { BASELINE_SHIFT } from '../paint.ts';
import { FONT_FAMILY } from '../text.ts';
import { escapeMarkup } from './markup.ts';
import { encodePng } from './png.ts';

const SIZE_BUDGET_BYTES = 1_900_000;
const ANCHORS = { left: undefined, center: 'middle', right: 'end' };
/** Ever coarser forms of a dense area, to keep within the budget: the bits kept of each colour, and columns merged. */
const GRAINS = [
  [8, 1],
  [5, 1],
  [4, 1],
  [4, 2],
  [4, 4],
];

type Attributes = Record<string, string | number | undefined>;

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

function tag(name: string, attributes: Attributes, content?: string): string {
  let text = `<${name}`;
  for (const [key, value] of Object.entries(attributes))
    if (value !== undefined) text += ` ${key}="${typeof value === 'number' ? rounded(value) : value}"`;
  return content === undefined ? `${text}/>` : `${text}>${content}</${name}>`;
}

function placeOf({ x, y, width, height }: Box): Attributes {
  return { x, y, width, height };
}

function coarsened(raster: Raster, [bits, columns]: number[]): Raster {
  if (bits === 8) return raster;
  const step = 255 / (2 ** bits - 1);
  const widthPx = Math.ceil(raster.widthPx / columns);
  const pixels = new Uint8ClampedArray(4 * widthPx * raster.heightPx);
  for (let y = 0; y < raster.heightPx; y++) {
    for (let x = 0; x < widthPx; x++) {
      const first = 4 * (y * raster.widthPx + x * columns);
      const count = Math.min(columns, raster.widthPx - x * columns);
      let opacity = 0;
      for (let i = 0; i < count; i++) opacity += raster.pixels[first + 4 * i + 3];
      for (let channel = 0; channel < 4 && opacity > 0; channel++) {
        let sum = 0;
        for (let at = first; at < first + 4 * count; at += 4)
          sum += raster.pixels[at + channel] * raster.pixels[at + 3];
        const mean = channel === 3 ? opacity / count : sum / opacity;
        pixels[4 * (y * widthPx + x) + channel] = Math.round(mean / step) * step;
      }
    }
  }
  return { pixels, widthPx, heightPx: raster.heightPx };
}

function pathTag({ lines, fill, stroke, strokeWidth, dash, opacity }: PathGraphic): string {
  const d = lines.map((line) => `M${line.map(rounded).join(' ')}${fill ? 'z' : ''}`).join('');
  const style = { stroke, 'stroke-width': stroke && strokeWidth, 'stroke-dasharray': dash?.join(' '), opacity };
  return tag('path', { d, fill: fill ?? 'none', ...style, 'paint-order': fill && stroke && 'stroke' });
}

function textTag({ x, y, text, fill, sizePx, isBold, align = 'left' }: TextGraphic): string {
  const font = { 'font-size': sizePx, 'font-weight': isBold ? 600 : undefined, 'text-anchor': ANCHORS[align] };
  return tag('text', { x, y: y + sizePx * BASELINE_SHIFT, fill, ...font }, escapeMarkup(text));
}

function tagsOf(all: Graphic[], grain: number[]): string {
  let clipCount = 0;
  const tagOf = (graphic: Graphic): string => {
    if (graphic.type === 'text') return textTag(graphic);
    if (graphic.type === 'path') return graphic.lines.length > 0 ? pathTag(graphic) : '';
    if (graphic.type === 'rect')
      return tag('rect', { ...placeOf(graphic), fill: graphic.fill, opacity: graphic.opacity });
    if (graphic.type === 'image') {
      const style = { preserveAspectRatio: 'none', style: 'image-rendering:optimizeSpeed;image-rendering:pixelated' };
      const url = `data:image/png;base64,${toBase64(encodePng(coarsened(graphic.raster, grain)))}`;
      return tag('image', { ...placeOf(graphic), ...style, 'xlink:href': url });
    }
    if (graphic.graphics.length === 0) return '';
    const id = `clip${++clipCount}`;
    const clip = tag('clipPath', { id }, graphic.clip.map((box) => tag('rect', placeOf(box))).join(''));
    return clip + tag('g', { 'clip-path': `url(#${id})` }, listOf(graphic.graphics));
  };
  const listOf = (graphics: Graphic[]): string => `\n${graphics.map(tagOf).filter(Boolean).join('\n')}\n`;
  return listOf(all);
}

/** A whole document round elements that are already markup. `metadata` is markup too. */
export function svgDocument(page: SvgPage, elements: string): string {
  const { widthPx: width, heightPx: height, title, metadata } = page;
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    'xmlns:xlink': 'http://www.w3.org/1999/xlink',
    width,
    height,
    ...page.lengths,
    viewBox: `0 0 ${rounded(width)} ${rounded(height)}`,
    'font-family': FONT_FAMILY.replaceAll('"', "'"),
    'stroke-linejoin': 'round',
    role: 'img',
  };
  const head = `\n${tag('title', {}, escapeMarkup(title))}\n${tag('metadata', {}, metadata)}`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n${tag('svg', root, head + elements)}\n`;
}

export interface SvgPage {
  widthPx: number;
  heightPx: number;
  /** Its size with units, where that is not its size in pixels. */
  lengths?: { width: string; height: string };
  title: string;
  metadata: string;
}

/** Text stays text and bars stay shapes; only the draw list's rasters become images. */
export function svgOf(page: SvgPage, graphics: Graphic[]): string {
  let elements = '';
  for (const grain of GRAINS) {
    elements = tagsOf(graphics, grain);
    if (elements.length + page.metadata.length < SIZE_BUDGET_BYTES) break;
  }
  return svgDocument(page, elements);
}
