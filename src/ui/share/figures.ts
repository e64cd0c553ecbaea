import normalFont from '@fontsource/arimo/files/arimo-latin-400-normal.woff?inline';
import boldFont from '@fontsource/arimo/files/arimo-latin-700-normal.woff?inline';
import { fromBase64 } from '../../base/encodings.ts';
import {
  type Drawing,
  drawingOf,
  type FigureOptions,
  pngFigure,
  rasterSizeOf,
  svgFigure,
} from '../../scene/export/figure.ts';
import { FIGURE_LIMITS, SCREEN_FONT_PT } from '../../scene/export/figure-size.ts';
import { pdfFigure } from '../../scene/export/pdf.ts';
import { paint } from '../../scene/paint.ts';
import type { Viewport } from '../../scene/viewport.ts';
import { LEGEND_PX, TITLE_PX } from '../../scene/viewport.ts';
import { otherRunOf, runsOf } from '../compare/runs.ts';
import { download } from '../download.ts';
import { notify } from '../state/page.ts';
import type { Session } from '../state/session.ts';
import { infoOf, perSession } from '../state/session.ts';
import { contextOf, measureText, surfaceOf } from '../timeline/canvas-surface.ts';
import { currentViewport } from '../timeline/screen.ts';

export type FigureFormat = 'png' | 'svg' | 'pdf';

const USUAL_SCALE = 2;
/** The margins above and below, less the one that the screen has too. */
const MARGINS_PX = 26;

/** What the user has set in the dialog. The rest follows the screen. */
export const figureChoicesOf = perSession(() => ({ kept: {} as Partial<FigureOptions> }));

function viewportOf(session: Session): Viewport {
  const viewport = currentViewport(session);
  if (!viewport) throw new Error('Open a trace first.');
  return viewport;
}

export function figureOptions(session: Session, choices = figureChoicesOf(session).kept): FigureOptions {
  const { info, frame } = viewportOf(session);
  return {
    title: info.title,
    width: Math.max(FIGURE_LIMITS.leastPx, frame.widthPx),
    height: Math.max(
      FIGURE_LIMITS.leastPx,
      (frame.heightPx + TITLE_PX + LEGEND_PX + MARGINS_PX) * (runsOf(session).getState().shown ? 2 : 1),
    ),
    unit: 'px',
    fontPt: SCREEN_FONT_PT,
    isTrimmed: true,
    scale: USUAL_SCALE,
    theme: frame.theme.name,
    hasStamp: true,
    hasLegend: true,
    isFromZero: false,
    ...choices,
  };
}

export async function currentDrawing(session: Session, options: FigureOptions): Promise<Drawing> {
  const runB = runsOf(session).getState().shown;
  return drawingOf(session, viewportOf(session), options, measureText, runB && otherRunOf(runB));
}

export function paintDrawing(
  canvas: HTMLCanvasElement,
  drawing: Pick<Drawing, 'widthPx' | 'heightPx' | 'pixelRatio' | 'graphics'>,
): HTMLCanvasElement {
  [canvas.width, canvas.height] = rasterSizeOf(drawing);
  paint(surfaceOf(canvas), drawing.graphics, drawing.pixelRatio);
  return canvas;
}

export async function pngBlobOf(canvas: HTMLCanvasElement, drawing: Parameters<typeof pngFigure>[1]): Promise<Blob> {
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/png'));
  if (!blob) throw new Error('The browser could not make a picture this large.');
  return new Blob([pngFigure(new Uint8Array(await blob.arrayBuffer()), drawing)], { type: 'image/png' });
}

function pdfBlobOf(drawing: Drawing): Blob {
  const [normal, bold] = [normalFont, boldFont].map((dataUrl) => fromBase64(dataUrl.split(',')[1]));
  const pdf = pdfFigure(drawing, {
    fonts: { normal, bold },
    measureText,
    rasterOf(graphics, widthPx, heightPx, pixelRatio) {
      const canvas = paintDrawing(document.createElement('canvas'), { graphics, widthPx, heightPx, pixelRatio });
      const { data, width, height } = contextOf(canvas).getImageData(0, 0, canvas.width, canvas.height);
      return { pixels: data, widthPx: width, heightPx: height };
    },
  });
  return new Blob([pdf], { type: 'application/pdf' });
}

async function figureBlob(session: Session, format: FigureFormat): Promise<Blob> {
  const options = figureOptions(session);
  // An SVG's shapes are sharp at any size, so for a screen its dense areas need only the screen's own resolution.
  const scale = format === 'svg' && options.unit === 'px' ? 1 : options.scale;
  const drawing = await currentDrawing(session, { ...options, scale });
  if (format === 'svg') return new Blob([svgFigure(drawing)], { type: 'image/svg+xml' });
  if (format === 'pdf') return pdfBlobOf(drawing);
  return pngBlobOf(paintDrawing(document.createElement('canvas'), drawing), drawing);
}

export async function downloadFigure(session: Session, format: FigureFormat): Promise<void> {
  download(await figureBlob(session, format), `.${format}`, infoOf(session).title);
}

export async function copyFigure(session: Session): Promise<void> {
  if (!currentViewport(session)) return;
  const figure = figureBlob(session, 'png');
  try {
    // The write must start while the key press still counts as the user's wish, so it takes a promise.
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': figure })]);
    notify('Copied the figure.');
  } catch {
    download(await figure, '.png', infoOf(session).title);
    notify('This browser does not let the page copy an image, so the figure was saved instead.');
  }
}
