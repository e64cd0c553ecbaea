import type { JSX, MouseEvent } from 'react';
import { encodeView } from '../../protocol/saved-view.ts';
import { svgPageOf } from '../../scene/export/figure.ts';
import { escapeMarkup } from '../../scene/export/markup.ts';
import { svgDocument } from '../../scene/export/svg.ts';
import { fitText, LABEL_FONT } from '../../scene/text.ts';
import { download } from '../download.ts';
import { useTheme } from '../shell/theme-choice.ts';
import { report } from '../state/page.ts';
import type { Session } from '../state/session.ts';
import { infoOf, useSession } from '../state/session.ts';
import { currentView } from '../state/view-store.ts';
import { contextOf, measureText } from '../timeline/canvas-surface.ts';
import { type FigureFormat, figureOptions, pngBlobOf } from './figures.ts';

const FOOT_PX = 24;
const MARGIN_PX = 14;

function chartMarkup(chart: SVGSVGElement): string {
  const copy = chart.cloneNode(true) as SVGSVGElement;
  // Hints make a large chart several times larger, and can hold what XML cannot.
  for (const hint of copy.querySelectorAll('title')) hint.remove();
  return new XMLSerializer().serializeToString(copy).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}

/** The chart as on screen, over a line that names the trace. */
async function saveChart(session: Session, chart: SVGSVGElement, format: FigureFormat): Promise<void> {
  const info = infoOf(session);
  const { theme } = useTheme.getState();
  const title = chart.dataset.chart ?? '';
  const [widthPx, heightPx] = [chart.width.baseVal.value, chart.height.baseVal.value + FOOT_PX];
  const viewCode = encodeView(info, currentView(session));
  const source = escapeMarkup(fitText(info.title, widthPx - 2 * MARGIN_PX, LABEL_FONT, measureText));
  const elements = `<rect width="${widthPx}" height="${heightPx}" fill="${theme.background}"/>${chartMarkup(chart)}
<text x="${MARGIN_PX}" y="${heightPx - 10}" font-size="${LABEL_FONT.sizePx}" fill="${theme.quietText}">${source}</text>`;
  const svg = new Blob([svgDocument(svgPageOf({ title, widthPx, heightPx, viewCode }), elements)], {
    type: 'image/svg+xml',
  });
  const ending = `-${title
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 40)}.${format}`;
  download(
    format === 'svg' ? svg : await pngBlobOf(await rasterised(svg, figureOptions(session).scale), { viewCode }),
    ending,
    info.title,
  );
}

async function rasterised(svg: Blob, scale: number): Promise<HTMLCanvasElement> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  const canvas = document.createElement('canvas');
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  contextOf(canvas).drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas;
}

/** Belongs in the `figure` round an `svg[data-chart]`. */
export function ChartButtons(): JSX.Element {
  const session = useSession();
  const save = ({ currentTarget }: MouseEvent, format: FigureFormat): void => {
    const chart = currentTarget.closest('figure')?.querySelector<SVGSVGElement>('svg[data-chart]');
    if (chart) saveChart(session, chart, format).catch(report);
  };
  return (
    <div className="chart-buttons small">
      {(['png', 'svg'] as const).map((format) => (
        <button
          key={format}
          type="button"
          className="link"
          data-testid={`chart-${format}`}
          aria-label={`Download the chart as ${format.toUpperCase()}`}
          onClick={(event) => save(event, format)}
        >
          {format.toUpperCase()}
        </button>
      ))}
    </div>
  );
}
