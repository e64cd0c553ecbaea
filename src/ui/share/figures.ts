import { create } from 'zustand';
import {
  type Drawing,
  drawingOf,
  FIGURE_LIMITS,
  type FigureOptions,
  pngFigure,
  svgFigure,
} from '../../scene/export/figure.ts';
import { paint } from '../../scene/paint.ts';
import { LEGEND_PX, TITLE_PX } from '../../scene/plan.ts';
import { download } from '../download.ts';
import { engine, notify, useSession } from '../session.ts';
import { measureText, surfaceOf } from '../timeline/canvas-surface.ts';
import { currentPlan } from '../timeline/screen.ts';

export type FigureFormat = 'png' | 'svg';

const USUAL_SCALE = 2;
/** The margins above and below, less the one that the screen has too. */
const MARGINS_PX = 26;

/** What the user has set in the dialog. The rest follows the screen. */
export const useFigureChoices = create<Partial<FigureOptions>>(() => ({}));

useSession.subscribe(({ status }, before) => {
  if (status.traceId === before.status.traceId) return;
  const { title: _, ...kept } = useFigureChoices.getState();
  useFigureChoices.setState(kept, true);
});

export function figureOptions(): FigureOptions {
  const plan = currentPlan();
  if (!plan) throw new Error('Open a trace first.');
  const { widthPx, heightPx, theme } = plan.frame;
  return {
    title: plan.info.title,
    widthPx: Math.max(FIGURE_LIMITS.leastPx, widthPx),
    heightPx: Math.max(FIGURE_LIMITS.leastPx, heightPx + TITLE_PX + LEGEND_PX + MARGINS_PX),
    isTrimmed: true,
    scale: USUAL_SCALE,
    theme: theme.name,
    ...useFigureChoices.getState(),
  };
}

export async function currentDrawing(change: Partial<FigureOptions> = {}): Promise<Drawing> {
  const options = { ...figureOptions(), ...change };
  return drawingOf(engine, currentPlan() as NonNullable<ReturnType<typeof currentPlan>>, options, measureText);
}

export function paintDrawing(canvas: HTMLCanvasElement, { widthPx, heightPx, scale, shapes }: Drawing): void {
  canvas.width = widthPx * scale;
  canvas.height = heightPx * scale;
  paint(surfaceOf(canvas), shapes, scale);
}

export async function pngBlobOf(canvas: HTMLCanvasElement, viewCode: string): Promise<Blob> {
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/png'));
  if (!blob) throw new Error('The browser could not make a picture this large.');
  return new Blob([pngFigure(new Uint8Array(await blob.arrayBuffer()), viewCode)], { type: 'image/png' });
}

async function figureBlob(format: FigureFormat): Promise<Blob> {
  // An SVG's shapes are sharp at any size, so its dense areas need only the screen's own resolution.
  if (format === 'svg') return new Blob([svgFigure(await currentDrawing({ scale: 1 }))], { type: 'image/svg+xml' });
  const drawing = await currentDrawing();
  const canvas = document.createElement('canvas');
  paintDrawing(canvas, drawing);
  return pngBlobOf(canvas, drawing.viewCode);
}

export async function downloadFigure(format: FigureFormat): Promise<void> {
  download(await figureBlob(format), `.${format}`);
}

export async function copyFigure(): Promise<void> {
  if (!currentPlan()) return;
  const figure = figureBlob('png');
  try {
    // The write must start while the key press still counts as the user's wish, so it takes a promise.
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': figure })]);
    notify('Copied the figure.');
  } catch {
    download(await figure, '.png');
    notify('This browser does not let the page copy an image, so the figure was saved instead.');
  }
}
