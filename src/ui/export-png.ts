import { paint } from '../scene/paint.ts';
import { LEGEND_PX, TITLE_PX } from '../scene/plan.ts';
import { drawFigure } from '../scene/scene.ts';
import { download } from './download.ts';
import { engine } from './session.ts';
import { surfaceOf } from './timeline/canvas-surface.ts';
import { currentPlan } from './timeline/screen.ts';

const PIXEL_RATIO = 2;

/** Downloads what the screen shows, with a title and a legend. */
export async function exportPng(): Promise<void> {
  const plan = currentPlan();
  if (!plan) return;
  const { shapes, usedHeightPx } = await drawFigure(engine, plan.info, plan.view, {
    ...plan.frame,
    heightPx: plan.frame.heightPx + TITLE_PX + LEGEND_PX + 26,
    pixelRatio: PIXEL_RATIO,
    figure: { title: plan.info.title },
  });
  const canvas = document.createElement('canvas');
  canvas.width = Math.round(plan.frame.widthPx * PIXEL_RATIO);
  canvas.height = usedHeightPx * PIXEL_RATIO;
  paint(surfaceOf(canvas), shapes, PIXEL_RATIO);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/png'));
  if (!blob) throw new Error('The browser could not make a picture this large.');
  download(blob, '.png');
}
