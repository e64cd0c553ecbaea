// Colours computation by its instructions per cycle, and greys out the rest.
import { interpolateViridis, lab, range, rgb } from 'd3';
import type { IpcTile, IpcTileRequest } from '../protocol/counters.ts';
import { ALL_DEPTHS, type CallBand } from '../protocol/tile.ts';
import { type Graphic, rect } from './graphics.ts';
import { LABEL_FONT, SMALL_FONT } from './text.ts';
import type { Viewport } from './viewport.ts';

/** The scale is the same in every trace, so that two figures can be compared. */
const HIGHEST_IPC = 4;
const COLOURS = range(65).map((step) => rgb(interpolateViridis(step / 64)));
const LABELLED_RUN_PX = 34;
const KEY = { width: 120, height: 8, marginPx: 8 };

/** Of ranks that share a row of pixels, the first stands for all. */
function bandsOf({ layout, info }: Viewport): CallBand[] {
  return layout.bands.filter(
    ({ lanes, depth }) => (depth === ALL_DEPTHS || depth === 0) && info.lanes[lanes[0]].hasIpc,
  );
}

export function ipcRequestOf(viewport: Viewport): IpcTileRequest {
  const { clock, fromNs, toNs, widthPx } = viewport.request;
  return { clock, fromNs, toNs, widthPx, lanes: bandsOf(viewport).map(({ lanes }) => lanes[0]) };
}

function colourOf(ipc: number): (typeof COLOURS)[number] {
  return COLOURS[Math.round(Math.min(1, ipc / HIGHEST_IPC) * (COLOURS.length - 1))];
}

export function drawIpcKey({ plot, frame: { theme } }: Viewport): Graphic[] {
  const x = plot.x + plot.width - KEY.width - 2 * KEY.marginPx;
  const y = plot.y + plot.height - 28;
  const text = (at: number, label: string): Graphic => ({
    type: 'text',
    x: at,
    y: y + 16,
    text: label,
    fill: theme.text,
    align: 'center',
    ...SMALL_FONT,
  });
  const stepPx = KEY.width / COLOURS.length;
  return [
    rect({ x: x - 34, y: y - 5, width: KEY.width + 46, height: 29 }, theme.background, 0.92),
    { type: 'text', x: x - 8, y: y + 4, text: 'IPC', fill: theme.text, align: 'right', ...SMALL_FONT },
    ...COLOURS.map((colour, step) =>
      rect({ x: x + step * stepPx, y, width: stepPx + 0.5, height: KEY.height }, colour.formatHex()),
    ),
    ...range(HIGHEST_IPC + 1).map((ipc) => text(x + (KEY.width * ipc) / HIGHEST_IPC, String(ipc))),
  ];
}

export function drawIpc(viewport: Viewport, tile: IpcTile | null): Graphic[] {
  if (!tile) return [];
  const { plot, request, frame } = viewport;
  const { widthPx, heightPx } = request;
  const ratio = frame.pixelRatio;
  const pixels = new Uint8ClampedArray(4 * widthPx * heightPx);
  const grey = rgb(frame.theme.dim);
  const labels: Graphic[] = [];
  for (const [row, band] of bandsOf(viewport).entries()) {
    const [ipcs, shares] = [tile.ipc, tile.share].map((all) => all.subarray(row * widthPx, (row + 1) * widthPx));
    const top = 4 * band.topPx * widthPx;
    for (let column = 0, left = 0; column < widthPx; column++) {
      const colour = ipcs[column] >= 0 ? colourOf(ipcs[column]) : grey;
      const mixed = (['r', 'g', 'b'] as const).map((part) => grey[part] + shares[column] * (colour[part] - grey[part]));
      pixels.set([...mixed, 255], top + 4 * column);
      if (Math.abs(ipcs[column + 1] - ipcs[column]) < 1e-4) continue;
      if (column - left >= LABELLED_RUN_PX * ratio && band.heightPx >= 11 * ratio) {
        const [x, y] = [plot.x + left / ratio + 4, plot.y + (band.topPx + band.heightPx / 2) / ratio];
        const fill = lab(colour).l > 57 ? '#14181f' : '#ffffff';
        labels.push({ type: 'text', x, y, text: ipcs[column].toFixed(2), fill, ...LABEL_FONT });
      }
      left = column + 1;
    }
    for (let line = 1; line < band.heightPx; line++)
      pixels.copyWithin(top + 4 * line * widthPx, top, top + 4 * widthPx);
  }
  return [{ type: 'image', ...plot, raster: { pixels, widthPx, heightPx } }, ...labels];
}
