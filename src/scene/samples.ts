import { hcl } from 'd3';
import { FIRST_SAMPLE_DEPTH, type SampleTile, type SampleTileRequest } from '../protocol/stacks.ts';
import type { Graphic } from './graphics.ts';
import { fitText, LABEL_FONT } from './text.ts';
import { packColour, type Theme } from './theme.ts';
import type { Viewport } from './viewport.ts';

const NARROWEST_LABEL_PX = 34;
const LOWEST_LABELLED_BAND_PX = 11;
/** Short calls pile up from the bottom of a band, so its top is the clearest. */
const LABEL_DROP_PX = 12;
const HUES = 14;

/** By the name alone, so that it is the same in every trace. All are quieter than any call, and none is red or amber. */
export function colourOfFunction({ name: themeName }: Theme, name: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193);
  const step = (hash >>> 20) % 3;
  return hcl(
    110 + ((hash >>> 8) % HUES) * 16,
    17 + 3 * step,
    themeName === 'light' ? 90 - 4 * step : 27 + 5 * step,
  ).formatHex();
}

export function sampleRequestOf({ request: { clock, fromNs, toNs, widthPx }, layout }: Viewport): SampleTileRequest {
  return { clock, fromNs, toNs, widthPx, bands: layout.bands };
}

/** `LAMMPS_NS::Pair::compute` loses its outer scopes before it is cut. */
export function fitFunction(name: string, fits: (text: string) => string): string {
  let shown = name;
  while (fits(shown) !== shown && /^\w+::/.test(shown)) shown = shown.replace(/^\w+::/, '');
  return fits(shown);
}

/** The time between calls in the colour of the function that was sampled, and the flame charts. The calls go over it. */
export function drawSamples({ plot, layout, request, frame }: Viewport, tile: SampleTile | null): Graphic[] {
  if (!tile) return [];
  const { widthPx, heightPx } = request;
  const { theme, pixelRatio: ratio, measureText } = frame;
  const pixels = new Uint8ClampedArray(4 * widthPx * heightPx);
  const words = new Uint32Array(pixels.buffer);
  const colours = tile.functions.map((name) => {
    const rgb = packColour(colourOfFunction(theme, name));
    return new Uint32Array(Uint8Array.of(rgb >> 16, rgb >> 8, rgb, 255).buffer)[0];
  });
  const labels: Graphic[] = [];
  layout.bands.forEach((band, index) => {
    const cells = tile.cells.subarray(index * widthPx, (index + 1) * widthPx);
    const top = band.topPx * widthPx;
    // Where a flame chart follows, that has the names.
    const hasChart = band.depth < FIRST_SAMPLE_DEPTH && layout.bands[index + 1]?.depth >= FIRST_SAMPLE_DEPTH;
    const isLabelled = band.heightPx >= LOWEST_LABELLED_BAND_PX * ratio && !hasChart;
    for (let left = 0, right = 1; left < widthPx; left = right++) {
      while (cells[right] === cells[left]) right++;
      if (cells[left] === 0) continue;
      words.fill(colours[cells[left]], top + left, top + right);
      const runPx = (right - left) / ratio;
      if (!isLabelled || runPx < NARROWEST_LABEL_PX) continue;
      const text = fitFunction(tile.functions[cells[left]], (name) =>
        fitText(name, runPx - 8, LABEL_FONT, measureText),
      );
      const [x, y] = [
        plot.x + left / ratio + 4,
        plot.y + band.topPx / ratio + Math.min(LABEL_DROP_PX, band.heightPx / 2 / ratio),
      ];
      if (text) labels.push({ type: 'text', x, y, text, fill: theme.text, ...LABEL_FONT });
    }
    for (let row = 1; row < band.heightPx; row++) words.copyWithin(top + row * widthPx, top, top + widthPx);
  });
  return [{ type: 'image', ...plot, raster: { pixels, widthPx, heightPx } }, ...labels];
}
