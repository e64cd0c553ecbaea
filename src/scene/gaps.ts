// Ranks that the job had and the trace lacks.
import { formatCount } from '../base/units.ts';
import { type Graphic, outlineOf, rect, strokes } from './graphics.ts';
import type { Row } from './rows.ts';
import { fitText, LABEL_FONT, SMALL_FONT } from './text.ts';
import { boxOfStrip, type Viewport } from './viewport.ts';

const LABELLED_GAP_PX = 11;
const OUTLINED_GAP_PX = 18;
const MOST_NAMED_GAPS = 40;

function runOf({ rank, lastRank }: Row): string {
  return rank === lastRank ? `${rank}` : `${rank}-${lastRank}`;
}

function sentenceOf(gaps: Row[]): string {
  const count = gaps.reduce((sum, { rank, lastRank }) => sum + lastRank - rank + 1, 0);
  const runs = gaps.slice(0, MOST_NAMED_GAPS).map(runOf).join(',') + (gaps.length > MOST_NAMED_GAPS ? ',…' : '');
  return count === 1 ? `rank ${runs} is missing` : `ranks ${runs} are missing (${formatCount(count)})`;
}

/** A gap holds its own label if it has the room. Thin ones are named under the plot, where no row is covered. */
export function drawGaps(viewport: Viewport): Graphic[] {
  const { plot, layout, frame } = viewport;
  const { theme } = frame;
  const graphics: Graphic[] = [];
  const thin: Row[] = [];
  let lastY = -Infinity;
  for (const gap of layout.gaps) {
    const box = boxOfStrip(viewport, { y: gap.y, height: Math.max(1, gap.height) });
    const [top, bottom] = [Math.max(plot.y, box.y), Math.min(plot.y + plot.height, box.y + box.height)];
    const isThin = bottom - top < LABELLED_GAP_PX;
    if (isThin) thin.push(gap.row);
    if (gap.y === lastY) continue;
    lastY = gap.y;
    graphics.push(box.height < 3 ? rect(box, theme.quietText, 0.6) : rect(box, theme.background));
    if (isThin) continue;
    const isRoomy = box.height >= OUTLINED_GAP_PX;
    const inset = { x: box.x + 0.5, y: box.y + 2.5, width: box.width - 1, height: box.height - 5 };
    if (isRoomy)
      graphics.push(strokes([outlineOf(inset).slice(0, 10)], theme.quietText, { dash: [3, 4], opacity: 0.6 }));
    const label = { x: plot.x + 12, y: (top + bottom) / 2, text: sentenceOf([gap.row]), fill: theme.quietText };
    graphics.push({ type: 'text', ...label, ...(isRoomy ? LABEL_FONT : SMALL_FONT) });
  }
  const inPlot: Graphic = { type: 'group', clip: [plot], graphics };
  if (thin.length === 0) return [inPlot];
  const text = fitText(sentenceOf(thin), plot.width, SMALL_FONT, frame.measureText);
  return [
    inPlot,
    { type: 'text', x: plot.x, y: plot.y + plot.height + 10, text, fill: theme.quietText, ...SMALL_FONT },
  ];
}
