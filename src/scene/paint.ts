import type { Graphic, GroupGraphic, PathGraphic, Raster } from './graphics.ts';
import { cssFont, type MeasureText } from './text.ts';

/** The part of a 2D context that the painter uses. A browser's and @napi-rs/canvas's both have it. */
export interface Context2d<Image> {
  fillStyle: unknown;
  strokeStyle: unknown;
  lineWidth: number;
  lineJoin: string;
  globalAlpha: number;
  font: string;
  textAlign: string;
  textBaseline: string;
  imageSmoothingEnabled: boolean;
  save(): void;
  restore(): void;
  scale(x: number, y: number): void;
  beginPath(): void;
  closePath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  rect(x: number, y: number, width: number, height: number): void;
  clip(): void;
  fill(): void;
  stroke(): void;
  setLineDash(dash: number[]): void;
  fillRect(x: number, y: number, width: number, height: number): void;
  fillText(text: string, x: number, y: number): void;
  measureText(text: string): { width: number };
  drawImage(image: Image, x: number, y: number, width: number, height: number): void;
}

export interface Surface<Image> {
  context: Context2d<Image>;
  /** Puts pixels where the context can draw them from, such as on a spare canvas. */
  imageOf(raster: Raster): Image;
}

/** How far a line of text's baseline is below its middle, as a share of the font size. */
export const BASELINE_SHIFT = 0.35;
const MEASURES_KEPT = 20_000;

/** Measures with a context of its own, and remembers. */
export function measurerOf(context: Pick<Context2d<unknown>, 'font' | 'measureText'>): MeasureText {
  const widths = new Map<string, number>();
  return (text, font) => {
    const key = `${font.sizePx}${font.isBold ? 'b' : 'r'}${text}`;
    let widthPx = widths.get(key);
    if (widthPx === undefined) {
      if (widths.size > MEASURES_KEPT) widths.clear();
      context.font = cssFont(font);
      widthPx = context.measureText(text).width;
      widths.set(key, widthPx);
    }
    return widthPx;
  };
}

export function paint<Image>(surface: Surface<Image>, graphics: Graphic[], pixelRatio: number): void {
  const { context } = surface;
  context.save();
  context.scale(pixelRatio, pixelRatio);
  context.textBaseline = 'alphabetic';
  context.lineJoin = 'round';
  context.imageSmoothingEnabled = false;
  paintGraphics(surface, graphics);
  context.restore();
}

function paintGraphics<Image>(surface: Surface<Image>, graphics: Graphic[]): void {
  const { context } = surface;
  // Setting a style costs a parse, so only changes are set.
  let fill = '';
  let font = '';
  let opacity = Number.NaN;
  for (const graphic of graphics) {
    const wantedOpacity = ('opacity' in graphic ? graphic.opacity : 1) ?? 1;
    if (wantedOpacity !== opacity) context.globalAlpha = opacity = wantedOpacity;
    if ('fill' in graphic && graphic.fill && graphic.fill !== fill) context.fillStyle = fill = graphic.fill;
    if (graphic.type === 'rect') context.fillRect(graphic.x, graphic.y, graphic.width, graphic.height);
    else if (graphic.type === 'path') paintPath(context, graphic);
    else if (graphic.type === 'group') paintGroup(surface, graphic);
    else if (graphic.type === 'image')
      context.drawImage(surface.imageOf(graphic.raster), graphic.x, graphic.y, graphic.width, graphic.height);
    else {
      if (cssFont(graphic) !== font) context.font = font = cssFont(graphic);
      context.textAlign = graphic.align ?? 'left';
      context.fillText(graphic.text, graphic.x, graphic.y + graphic.sizePx * BASELINE_SHIFT);
    }
  }
}

function paintGroup<Image>(surface: Surface<Image>, group: GroupGraphic): void {
  const { context } = surface;
  context.save();
  context.beginPath();
  for (const box of group.clip) context.rect(box.x, box.y, box.width, box.height);
  context.clip();
  paintGraphics(surface, group.graphics);
  context.restore();
}

// Without a GPU, one path of thousands of parts takes far longer than many small paths.
const LINES_PER_PATH = 16;

function paintPath<Image>(context: Context2d<Image>, path: PathGraphic): void {
  if (path.stroke) {
    context.strokeStyle = path.stroke;
    context.lineWidth = path.strokeWidth ?? 1;
    context.setLineDash(path.dash ?? []);
  }
  for (let first = 0; first < path.lines.length; first += LINES_PER_PATH) {
    context.beginPath();
    for (const line of path.lines.slice(first, first + LINES_PER_PATH)) {
      context.moveTo(line[0], line[1]);
      for (let i = 2; i < line.length; i += 2) context.lineTo(line[i], line[i + 1]);
      if (path.fill) context.closePath();
    }
    if (path.stroke) context.stroke();
    if (path.fill) context.fill();
  }
}
