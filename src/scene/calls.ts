import type { Tile } from '../protocol/tile.ts';
import type { NameId } from '../protocol/vocabulary.ts';
import { type Box, type Graphic, rect, strokes } from './graphics.ts';
import { fitText, LABEL_FONT } from './text.ts';
import type { Viewport } from './viewport.ts';

const NARROWEST_LABEL_PX = 30;
const LOWEST_LABELLED_ROW_PX = 12;
const HATCH_STEP_PX = 8;

interface Colours {
  fill: string;
  ink: string;
}

function colourerOf({ info, frame: { theme }, request }: Viewport): (name: NameId) => Colours {
  const highlighted = new Set(request.highlighted);
  const dimmed = { fill: theme.dim, ink: theme.quietText };
  return (name) => {
    const shade = info.names[name]?.shade ?? 0;
    return highlighted.size > 0 && !highlighted.has(name)
      ? dimmed
      : { fill: theme.shades[shade], ink: theme.inks[shade] };
  };
}

/** Snapped to the raster's pixels, so that edges are sharp and the shortest call is a hairline. */
function boxOfBar({ plot, frame, request }: Viewport, band: number, leftPx: number, rightPx: number): Box {
  const { topPx, heightPx } = request.bands[band];
  const left = Math.max(0, Math.min(request.widthPx - 1, Math.round(leftPx)));
  const width = Math.max(1, Math.min(request.widthPx, Math.round(rightPx)) - left);
  const ratio = frame.pixelRatio;
  return { x: plot.x + left / ratio, y: plot.y + topPx / ratio, width: width / ratio, height: heightPx / ratio };
}

function labelOf({ frame, layout }: Viewport, box: Box, name: string, fill: string): Graphic[] {
  // Rounding makes like rows differ by a pixel, so their exact height decides, and all are labelled alike.
  if (box.width < NARROWEST_LABEL_PX || box.height < 9 || layout.unitPx < LOWEST_LABELLED_ROW_PX) return [];
  const font = layout.unitPx < 16 || box.height < 11 ? { sizePx: 9 } : LABEL_FONT;
  const roomPx = box.width - 8;
  // Every MPI call starts alike, so the prefix is the first thing to go.
  const shown = frame.measureText(name.slice(0, 80), font) > roomPx ? name.replace(/^MPI_/, '') : name;
  const text = fitText(shown, roomPx, font, frame.measureText);
  return text ? [{ type: 'text', x: box.x + 4, y: box.y + box.height / 2, text, fill, ...font }] : [];
}

export function drawCalls(viewport: Viewport, tile: Tile): Graphic[] {
  const { info, plot, request, frame } = viewport;
  const { bars, raster } = tile;
  const colourOf = colourerOf(viewport);
  const graphics: Graphic[] = [];
  const labels: Graphic[] = [];
  if (raster)
    graphics.push({
      type: 'image',
      ...plot,
      raster: { pixels: raster, widthPx: request.widthPx, heightPx: request.heightPx },
    });
  for (let i = 0; i < bars.count; i++) {
    const box = boxOfBar(viewport, bars.band[i], bars.leftPx[i], bars.rightPx[i]);
    const { fill, ink } = colourOf(bars.name[i]);
    // A seam tells two calls of one name from one long call.
    if (box.width >= 6 && box.height >= 6 && bars.rightPx[i] < request.widthPx) box.width -= 1 / frame.pixelRatio;
    graphics.push(rect(box, fill));
    labels.push(...labelOf(viewport, box, info.names[bars.name[i]]?.text ?? '', ink));
  }
  return [...graphics, ...labels, ...drawOpenCalls(viewport, tile, colourOf)];
}

function drawOpenCalls(viewport: Viewport, tile: Tile, colourOf: (name: NameId) => Colours): Graphic[] {
  const { info, plot, request, frame } = viewport;
  if (tile.openBars.length === 0) return [];
  // In a flat row an inner call lies over the one round it, whose label must stop there.
  const open = tile.openBars.toSorted((a, b) => a.band - b.band || a.leftPx - b.leftPx);
  const boxes = open.map((bar, i) =>
    boxOfBar(viewport, bar.band, bar.leftPx, open[i + 1]?.band === bar.band ? open[i + 1].leftPx : request.widthPx),
  );
  const hatch: number[][] = [];
  const leftX = boxes.reduce((least, box) => Math.min(least, box.x), Infinity);
  for (let x = plot.x + plot.width; x > leftX - plot.height; x -= HATCH_STEP_PX)
    hatch.push([x, plot.y + plot.height, x + plot.height, plot.y]);
  const labels = open.flatMap((bar, i) => {
    const { fill, ink } = colourOf(bar.name);
    const name = info.names[bar.name]?.text ?? '';
    const sentence = `${name} never returned`;
    const fits = frame.measureText(sentence.slice(0, 300), LABEL_FONT) + 8 <= boxes[i].width;
    const [label] = labelOf(viewport, boxes[i], fits ? sentence : name, ink);
    if (label?.type !== 'text') return [];
    const height = Math.min(boxes[i].height, 18);
    const width = frame.measureText(label.text, label) + 8;
    return [rect({ x: boxes[i].x, y: label.y - height / 2, width, height }, fill), label];
  });
  return [
    ...open.map((bar, i) => rect(boxes[i], colourOf(bar.name).fill)),
    {
      type: 'group',
      clip: boxes,
      graphics: [strokes(hatch, frame.theme.background, { strokeWidth: 2, opacity: 0.55 })],
    },
    ...labels,
  ];
}
