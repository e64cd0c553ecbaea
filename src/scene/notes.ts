import { clamp } from '../base/numbers.ts';
import { lineUpOf } from '../protocol/line-up.ts';
import type { Note } from '../protocol/view.ts';
import type { Content } from './content.ts';
import { type Box, type Graphic, outlineOf, rect, strokes } from './graphics.ts';
import { boxOfEvent, boxOfPoint } from './selection.ts';
import { fitText, type MeasureText } from './text.ts';
import { type Viewport, xOfTime } from './viewport.ts';

const NOTE_FONT = { sizePx: 12 };
const LINE_PX = 16;
const PADDING_PX = 7;
const WIDEST_LINE_PX = 280;
const MOST_LINES = 8;
const GAP_PX = 10;
const PAPER = { light: '#fffbe0', dark: '#3b361c' };

/** Breaks at spaces, and inside a word only where it is longer than a line. */
function wrap(text: string, widthPx: number, measure: MeasureText): string[] {
  const lines = [''];
  for (const word of text.slice(0, 2000).trim().split(/\s+/)) {
    const pieces = measure(word, NOTE_FONT) > widthPx ? [...word] : [word];
    for (const [place, piece] of pieces.entries()) {
      const line = lines[lines.length - 1];
      const longer = line + (place === 0 && line ? ' ' : '') + piece;
      if (line && measure(longer, NOTE_FONT) > widthPx) lines.push(piece);
      else lines[lines.length - 1] = longer;
    }
  }
  if (lines.length <= MOST_LINES) return lines;
  const rest = lines.splice(MOST_LINES - 1).join(' ');
  return [...lines, fitText(rest, widthPx, NOTE_FONT, measure)];
}

/** What a note is pinned to; null when that is out of sight. A time or a range is as tall as the plot. */
function targetOf(viewport: Viewport, note: Note, noted: Content['noted']): Box | null {
  const { plot, range } = viewport;
  if (!note.event) {
    const { fromNs, toNs } = note.range;
    // Lined up, one time is at another place on every rank.
    if (toNs < range.fromNs || fromNs > range.toNs || lineUpOf(viewport.view.clock)) return null;
    const [left, right] = [Math.max(fromNs, range.fromNs), Math.min(toNs, range.toNs)].map((ns) =>
      xOfTime(viewport, ns),
    );
    return { ...plot, x: left, width: right - left };
  }
  const { lane, row, series } = note.event.id;
  const event = noted.find((it) => it?.id.lane === lane && it.id.row === row && it.id.series === series);
  if (!event || event.startNs > range.toNs || (event.endNs < range.fromNs && !event.neverReturned)) return null;
  const box = event.type === 'call' ? boxOfEvent(viewport, event) : boxOfPoint(viewport, event);
  return box && box.y + box.height > plot.y && box.y < plot.y + plot.height ? box : null;
}

function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width + 4 && b.x < a.x + a.width + 4 && a.y < b.y + b.height + 4 && b.y < a.y + a.height + 4;
}

/** The first free place in the plot, going down and up by turns from the wanted one. */
function freePlace(wanted: Box, taken: Box[], plot: Box): Box {
  const x = Math.round(clamp(wanted.x, plot.x + 2, plot.x + plot.width - wanted.width - 2));
  const at = (y: number): Box => {
    return { ...wanted, x, y: Math.round(clamp(y, plot.y + 2, plot.y + plot.height - wanted.height - 2)) };
  };
  for (let byPx = 0; byPx < plot.height; byPx += 6) {
    const free = [at(wanted.y + byPx), at(wanted.y - byPx)].find((box) => !taken.some((it) => overlaps(box, it)));
    if (free) return free;
  }
  return at(wanted.y);
}

/** The lines that tie a card to its target. */
function tiesOf(target: Box, card: Box, isEvent: boolean): number[][] {
  const [left, right] = [target.x, target.x + target.width].map((x) => Math.floor(x) + 0.5);
  const y = card.y + card.height / 2;
  if (!isEvent) {
    const sides = [...new Set([left, right])].map((x) => [x, target.y, x, target.y + target.height]);
    return [...sides, [Math.min(left, card.x), y, Math.max(right, card.x), y]];
  }
  const x = card.x + Math.min(card.width / 2, 16);
  return [
    outlineOf(target),
    [clamp(x, target.x, target.x + target.width), clamp(y, target.y, target.y + target.height), x, y],
  ];
}

export function drawNotes(viewport: Viewport, noted: Content['noted']): Graphic[] {
  const { plot, frame } = viewport;
  const { theme, measureText } = frame;
  const shown = viewport.view.notes.flatMap((note) => {
    const target = targetOf(viewport, note, noted);
    return target ? [{ note, target }] : [];
  });
  const taken = shown.filter(({ note }) => note.event).map(({ target }) => target);
  const ties: number[][] = [];
  const cards = shown.flatMap(({ note, target }): Graphic[] => {
    const lines = wrap(note.text, Math.min(WIDEST_LINE_PX, plot.width - 3 * PADDING_PX), measureText);
    const width = Math.ceil(Math.max(...lines.map((line) => measureText(line, NOTE_FONT)))) + 2 * PADDING_PX;
    const height = lines.length * LINE_PX + PADDING_PX;
    const fitsInside = !note.event && target.width > width + 2 * GAP_PX;
    let x = fitsInside ? target.x + (target.width - width) / 2 : target.x + target.width + GAP_PX;
    if (note.event) x = target.x + target.width / 2;
    else if (x + width > plot.x + plot.width) x = target.x - GAP_PX - width;
    const y = note.event ? target.y + target.height + GAP_PX : plot.y + GAP_PX;
    const card = freePlace({ x, y, width, height }, taken, plot);
    taken.push(card);
    ties.push(...tiesOf(target, card, note.event !== null));
    return [
      rect(card, PAPER[theme.name]),
      strokes([outlineOf({ ...card, x: card.x + 0.5, y: card.y + 0.5 })], theme.text),
      ...lines.map((text, line): Graphic => {
        const middleY = card.y + PADDING_PX / 2 + (line + 0.5) * LINE_PX;
        return { type: 'text', x: card.x + PADDING_PX, y: middleY, text, fill: theme.text, ...NOTE_FONT };
      }),
    ];
  });
  if (cards.length === 0) return [];
  const halo = strokes(ties, theme.background, { strokeWidth: 3, opacity: 0.8 });
  return [{ type: 'group', clip: [plot], graphics: [halo, strokes(ties, theme.text)] }, ...cards];
}
