import { type JSX, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { FONT_FAMILY, fitText, LABEL_FONT } from '../../scene/text.ts';
import type { Theme } from '../../scene/theme.ts';
import { ChartButtons } from '../share/chart-buttons.tsx';
import { useTheme } from '../shell/theme-choice.ts';
import { measureText } from '../timeline/canvas-surface.ts';

export interface ChartRoom {
  width: number;
  height: number;
  theme: Theme;
}

/** One entry of a chart's legend. */
export interface ChartKey {
  text: string;
  colour: string;
}

interface ChartProps {
  title: string;
  keys?: ChartKey[];
  /** Draws the part under the title and the legend. */
  children(room: ChartRoom): ReactNode;
}

const MARGIN_PX = 14;
const LINE_PX = 20;

export function fitLabel(text: string, widthPx: number): string {
  return fitText(text, widthPx, LABEL_FONT, measureText);
}

export function labelWidthPx(texts: string[], mostPx: number): number {
  return Math.min(mostPx, Math.ceil(Math.max(0, ...texts.map((text) => measureText(text.slice(0, 200), LABEL_FONT)))));
}

function placeKeys(keys: ChartKey[], widthPx: number): (ChartKey & { x: number; line: number })[] {
  let x = 0;
  let line = 1;
  return keys.map((key) => {
    const keyPx = 28 + measureText(key.text, LABEL_FONT);
    if (x > 0 && x + keyPx > widthPx) [x, line] = [0, line + 1];
    x += keyPx;
    return { ...key, x: x - keyPx, line };
  });
}

/** An SVG that fills its place. Its title, legend, fonts and colours are all inside it, so it can be saved as it is. */
export function Chart({ title, keys = [], children }: ChartProps): JSX.Element {
  const { theme } = useTheme();
  const figure = useRef<HTMLElement>(null);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = figure.current as HTMLElement;
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const innerWidth = width - 2 * MARGIN_PX;
  const placed = placeKeys(keys, innerWidth);
  const top = MARGIN_PX + ((placed.at(-1)?.line ?? 0) + 1) * LINE_PX + 2;
  return (
    <figure ref={figure} className="chart">
      {innerWidth > 80 && height > top + 40 && (
        <svg
          xmlns="http://www.w3.org/2000/svg"
          data-chart={title}
          role="img"
          aria-label={title}
          width={width}
          height={height}
          viewBox={`0 0 ${width} ${height}`}
          fontFamily={FONT_FAMILY}
          fontSize={LABEL_FONT.sizePx}
          fill={theme.text}
        >
          <rect width={width} height={height} fill={theme.background} />
          <text x={MARGIN_PX} y={MARGIN_PX + 8} fontSize="12" fontWeight="600">
            {title}
          </text>
          {placed.map(({ text, colour, x, line }) => (
            <g key={text} transform={`translate(${MARGIN_PX + x},${MARGIN_PX - 1 + line * LINE_PX})`}>
              <rect width="10" height="10" rx="2" fill={colour} />
              <text x="14" y="9" fill={theme.quietText}>
                {text}
              </text>
            </g>
          ))}
          <g transform={`translate(${MARGIN_PX},${top})`}>
            {children({ width: innerWidth, height: height - top - 8, theme })}
          </g>
        </svg>
      )}
      <ChartButtons />
    </figure>
  );
}

interface MarkProps {
  hint: string;
  onPick?(): void;
  children: ReactNode;
}

/** A part of a chart that leads to the timeline. The table beside the chart does the same for the keyboard. */
export function Mark({ hint, onPick, children }: MarkProps): JSX.Element {
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: see above
    <g className={onPick && 'mark'} onClick={onPick}>
      <title>{hint}</title>
      {children}
    </g>
  );
}
