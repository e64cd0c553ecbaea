import { countOf } from '../base/units.ts';
import type { Tile } from '../protocol/tile.ts';
import { type Box, type Graphic, rect, strokes } from './graphics.ts';
import { LABEL_FONT } from './text.ts';
import type { Viewport } from './viewport.ts';

const HATCH_STEP_PX = 10;
const LABEL_PX = 16;

interface Hole {
  box: Box;
  callCount: number;
}

/** A lane has a band for each depth, and those become one box. */
function holesOf({ plot, frame, request }: Viewport, tile: Tile): Hole[] {
  const byLane = new Map<number, Hole>();
  const ratio = frame.pixelRatio;
  for (const { band, lane, leftPx, rightPx, callCount } of tile.droppedBars) {
    const { topPx, heightPx } = request.bands[band];
    const [x, y] = [plot.x + leftPx / ratio, plot.y + topPx / ratio];
    const above = byLane.get(lane)?.box;
    if (above) above.height = y + heightPx / ratio - above.y;
    else byLane.set(lane, { box: { x, y, width: (rightPx - leftPx) / ratio, height: heightPx / ratio }, callCount });
  }
  return [...byLane.values()];
}

function labelsOf({ frame, plot }: Viewport, holes: Hole[]): Graphic[] {
  let freeY = plot.y;
  return holes.flatMap(({ box, callCount }): Graphic[] => {
    const y = box.y + box.height / 2;
    const fits = (text: string): boolean => frame.measureText(text, LABEL_FONT) + 16 <= box.width;
    const counted = `${countOf(callCount, 'call')} dropped`;
    const text = [`${counted} to bound the trace's size`, counted, 'dropped'].find(fits);
    if (!text || y - LABEL_PX / 2 < freeY - 2) return [];
    // Where rows are thin, a label now and then speaks for its neighbours too.
    freeY = y + (box.height < LABEL_PX ? 4 * LABEL_PX : 0);
    const [x, width] = [box.x + box.width / 2, frame.measureText(text, LABEL_FONT) + 12];
    return [
      rect({ x: x - width / 2, y: y - LABEL_PX / 2, width, height: LABEL_PX }, frame.theme.background),
      { type: 'text', x, y, text, fill: frame.theme.quietText, align: 'center', ...LABEL_FONT },
    ];
  });
}

/** The middle that a bounded file has lost, which would otherwise look like computation. */
export function drawDropped(viewport: Viewport, tile: Tile): Graphic[] {
  const { plot, frame } = viewport;
  const holes = holesOf(viewport, tile);
  if (holes.length === 0) return [];
  const hatch: number[][] = [];
  for (let x = plot.x - plot.height; x < plot.x + plot.width; x += HATCH_STEP_PX) {
    hatch.push([x, plot.y, x + plot.height, plot.y + plot.height]);
  }
  const boxes = holes.map(({ box }) => box);
  return [
    ...boxes.map((box) => rect(box, frame.theme.background, 0.8)),
    { type: 'group', clip: boxes, graphics: [strokes(hatch, frame.theme.quietText, { opacity: 0.35 })] },
    ...labelsOf(viewport, holes),
  ];
}
