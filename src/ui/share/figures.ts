import { createStore } from 'zustand';
import {
  type Drawing,
  drawingOf,
  FIGURE_LIMITS,
  type FigureOptions,
  pngFigure,
  svgFigure,
} from '../../scene/export/figure.ts';
import { paint } from '../../scene/paint.ts';
import { LEGEND_PX, TITLE_PX } from '../../scene/viewport.ts';
import { download } from '../download.ts';
import { notify } from '../state/page.ts';
import type { Session } from '../state/session.ts';
import { infoOf, perSession } from '../state/session.ts';
import { measureText, surfaceOf } from '../timeline/canvas-surface.ts';
import { currentViewport } from '../timeline/screen.ts';

export type FigureFormat = 'png' | 'svg';

const USUAL_SCALE = 2;
/** The margins above and below, less the one that the screen has too. */
const MARGINS_PX = 26;

/** What the user has set in the dialog. The rest follows the screen. */
export const figureChoicesOf = perSession(() => createStore<Partial<FigureOptions>>(() => ({})));

export function figureOptions(session: Session): FigureOptions {
  const viewport = currentViewport(session);
  if (!viewport) throw new Error('Open a trace first.');
  const { widthPx, heightPx, theme } = viewport.frame;
  return {
    title: viewport.info.title,
    widthPx: Math.max(FIGURE_LIMITS.leastPx, widthPx),
    heightPx: Math.max(FIGURE_LIMITS.leastPx, heightPx + TITLE_PX + LEGEND_PX + MARGINS_PX),
    isTrimmed: true,
    scale: USUAL_SCALE,
    theme: theme.name,
    ...figureChoicesOf(session).getState(),
  };
}

export async function currentDrawing(session: Session, change: Partial<FigureOptions> = {}): Promise<Drawing> {
  const options = { ...figureOptions(session), ...change };
  return drawingOf(
    session,
    currentViewport(session) as NonNullable<ReturnType<typeof currentViewport>>,
    options,
    measureText,
  );
}

export function paintDrawing(canvas: HTMLCanvasElement, { widthPx, heightPx, scale, graphics }: Drawing): void {
  canvas.width = widthPx * scale;
  canvas.height = heightPx * scale;
  paint(surfaceOf(canvas), graphics, scale);
}

export async function pngBlobOf(canvas: HTMLCanvasElement, viewCode: string): Promise<Blob> {
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/png'));
  if (!blob) throw new Error('The browser could not make a picture this large.');
  return new Blob([pngFigure(new Uint8Array(await blob.arrayBuffer()), viewCode)], { type: 'image/png' });
}

async function figureBlob(session: Session, format: FigureFormat): Promise<Blob> {
  // An SVG's graphics are sharp at any size, so its dense areas need only the screen's own resolution.
  if (format === 'svg')
    return new Blob([svgFigure(await currentDrawing(session, { scale: 1 }))], { type: 'image/svg+xml' });
  const drawing = await currentDrawing(session);
  const canvas = document.createElement('canvas');
  paintDrawing(canvas, drawing);
  return pngBlobOf(canvas, drawing.viewCode);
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
