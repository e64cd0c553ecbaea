// The draw list. Coordinates are CSS pixels from the top left of the picture, and colours are `#rrggbb`.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface RectGraphic extends Box {
  type: 'rect';
  fill: string;
  opacity?: number;
}

/** Any number of polylines in one style. Each is x, y, x, y, ...; a filled one is closed. */
export interface PathGraphic {
  type: 'path';
  lines: number[][];
  fill?: string;
  /** Painted under the fill, so it also serves as a halo. */
  stroke?: string;
  strokeWidth?: number;
  dash?: number[];
  opacity?: number;
}

export interface Font {
  sizePx: number;
  isBold?: boolean;
}

/** One line of text, whose middle is at `y`. */
export interface TextGraphic extends Font {
  type: 'text';
  x: number;
  y: number;
  text: string;
  fill: string;
  align?: 'left' | 'center' | 'right';
}

/** RGBA, not premultiplied. */
export interface Raster {
  pixels: Uint8ClampedArray<ArrayBuffer>;
  widthPx: number;
  heightPx: number;
}

/** Stretched over its box without smoothing. */
export interface ImageGraphic extends Box {
  type: 'image';
  raster: Raster;
}

/** Graphics that show only inside the union of some boxes. */
export interface GroupGraphic {
  type: 'group';
  clip: Box[];
  graphics: Graphic[];
}

export type Graphic = RectGraphic | PathGraphic | TextGraphic | ImageGraphic | GroupGraphic;

export function rect(box: Box, fill: string, opacity?: number): RectGraphic {
  return { type: 'rect', x: box.x, y: box.y, width: box.width, height: box.height, fill, opacity };
}

export function outlineOf({ x, y, width, height }: Box): number[] {
  return [x, y, x + width, y, x + width, y + height, x, y + height, x, y, x + width, y];
}

export function strokes(lines: number[][], stroke: string, style: Partial<PathGraphic> = {}): PathGraphic {
  return { type: 'path', lines, stroke, strokeWidth: 1, ...style };
}
