import { measurerOf, type Surface } from '../../scene/paint.ts';

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext('2d') as CanvasRenderingContext2D;
}

/** Setting a canvas's size clears and reallocates it, even when the size is the same. */
export function resizeCanvas(canvas: HTMLCanvasElement, widthPx: number, heightPx: number): void {
  if (canvas.width !== widthPx) canvas.width = widthPx;
  if (canvas.height !== heightPx) canvas.height = heightPx;
}

export const measureText = measurerOf(contextOf(document.createElement('canvas')));

export function surfaceOf(canvas: HTMLCanvasElement): Surface<CanvasImageSource> {
  const spare = document.createElement('canvas');
  return {
    context: contextOf(canvas),
    imageOf({ pixels, widthPx, heightPx }) {
      resizeCanvas(spare, widthPx, heightPx);
      contextOf(spare).putImageData(new ImageData(pixels, widthPx, heightPx), 0, 0);
      return spare;
    },
  };
}
