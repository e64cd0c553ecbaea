// What stands above a figure: its title, and a stamp that says which trace it shows.
import { describeTrace } from '../protocol/info.ts';
import { commonClock, type LineUpReply } from '../protocol/line-up.ts';
import type { Graphic } from './graphics.ts';
import { fitText, LABEL_FONT, STRONG_FONT } from './text.ts';
import { isNarrow, type Viewport } from './viewport.ts';

const TITLE_FONT = { sizePx: 15, isBold: true };

function stampOf({ info, view, frame, plot }: Viewport, lineUp: LineUpReply | null): string {
  const source =
    frame.figure?.title === info.title ? '' : fitText(info.title, plot.width / 4, LABEL_FONT, frame.measureText);
  const clock = lineUp ? `lined up on ${lineUp.description}` : view.clock === 'raw' && 'raw clocks';
  return [source, describeTrace(info, info.durationNs[commonClock(view.clock)]), clock].filter(Boolean).join(' · ');
}

export function drawTitle(viewport: Viewport, lineUp: LineUpReply | null): Graphic[] {
  const { frame, plot, marginPx } = viewport;
  const { theme, measureText, figure } = frame;
  const title = figure?.title ?? '';
  const font = isNarrow(frame) ? STRONG_FONT : TITLE_FONT;
  const [x, y, right] = [
    marginPx + (isNarrow(frame) ? 0 : 12),
    marginPx + (isNarrow(frame) ? 6 : 10),
    plot.x + plot.width,
  ];
  const titlePx = title ? Math.min((right - x) / 2, measureText(title.slice(0, 300), font) + 16) : 0;
  const stamp = figure?.hasStamp
    ? fitText(stampOf(viewport, lineUp), right - x - titlePx, LABEL_FONT, measureText)
    : '';
  const text = fitText(title, right - x - (stamp ? measureText(stamp, LABEL_FONT) + 15 : 0), font, measureText);
  const parts: Graphic[] = [];
  if (text) parts.push({ type: 'text', x, y, text, fill: theme.text, ...font });
  if (stamp)
    parts.push({ type: 'text', x: right, y, text: stamp, fill: theme.quietText, align: 'right', ...LABEL_FONT });
  return parts;
}
