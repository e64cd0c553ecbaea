import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Canvas } from '@napi-rs/canvas';
import { InputError, messageOf } from '../base/errors.ts';
import type { Drawing } from '../scene/export/figure.ts';
import { rasterSizeOf } from '../scene/export/figure.ts';
import { measurerOf, paint, type Surface } from '../scene/paint.ts';
import type { MeasureText } from '../scene/text.ts';

/** A login node may have no fonts. Arimo has Arial's widths, and DejaVu Sans has the letters that it lacks. */
const FONTS = [
  ['Arimo', '@fontsource/arimo/files/arimo-latin-400-normal.woff2'],
  ['Arimo', '@fontsource/arimo/files/arimo-latin-700-normal.woff2'],
  ['DejaVu Sans', 'dejavu-fonts-ttf/ttf/DejaVuSans.ttf'],
];

export interface FigureCanvas {
  measureText: MeasureText;
  pngOf(drawing: Pick<Drawing, 'widthPx' | 'heightPx' | 'pixelRatio' | 'graphics'>): Promise<Uint8Array>;
  pdfOf(drawing: Drawing): Promise<Uint8Array>;
}

/** The library is native code, so only the command that needs it loads it. */
export async function loadFigureCanvas(): Promise<FigureCanvas> {
  const { createCanvas, GlobalFonts, ImageData } = await import('@napi-rs/canvas').catch((error) => {
    throw new InputError(`@napi-rs/canvas, which draws figures, cannot be loaded here (${messageOf(error)})`);
  });
  const { resolve } = createRequire(import.meta.url);
  for (const [family, file] of FONTS) GlobalFonts.registerFromPath(resolve(file), family);
  const imageOf: Surface<Canvas>['imageOf'] = ({ pixels, widthPx, heightPx }) => {
    const spare = createCanvas(widthPx, heightPx);
    spare.getContext('2d').putImageData(new ImageData(pixels, widthPx, heightPx), 0, 0);
    return spare;
  };
  const measureText = measurerOf(createCanvas(1, 1).getContext('2d'));
  const canvasOf = (drawing: Parameters<FigureCanvas['pngOf']>[0]): Canvas => {
    const canvas = createCanvas(...rasterSizeOf(drawing));
    paint({ context: canvas.getContext('2d'), imageOf }, drawing.graphics, drawing.pixelRatio);
    return canvas;
  };
  const fontOf = (weight: number): Uint8Array =>
    readFileSync(resolve(`@fontsource/arimo/files/arimo-latin-${weight}-normal.woff`));
  return {
    measureText,
    pngOf: (drawing) => canvasOf(drawing).encode('png'),
    async pdfOf(drawing) {
      const { pdfFigure } = await import('../scene/export/pdf.ts');
      return pdfFigure(drawing, {
        fonts: { normal: fontOf(400), bold: fontOf(700) },
        measureText,
        rasterOf(graphics, widthPx, heightPx, pixelRatio) {
          const canvas = canvasOf({ graphics, widthPx, heightPx, pixelRatio });
          const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
          return { pixels: new Uint8ClampedArray(data), widthPx: width, heightPx: height };
        },
      });
    },
  };
}
