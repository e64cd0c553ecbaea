// The draw list as a PDF. Its fonts are embedded, as publishers demand.
import { GState, jsPDF } from 'jspdf';
import { toBase64 } from '../../base/encodings.ts';
import type { Box, Graphic, PathGraphic, Raster, TextGraphic } from '../graphics.ts';
import { BASELINE_SHIFT } from '../paint.ts';
import type { MeasureText } from '../text.ts';
import { type Drawing, VIEW_KEYWORD } from './figure.ts';
import { PT_PER_PX, PX_PER_UNIT } from './figure-size.ts';
import { encodePng } from './png.ts';
import { trueTypeOf } from './woff.ts';

const FONT = 'Arimo';
const IN_FONT = /^[ -~\u00a0-\u00ac\u00ae-\u00ff–—‘’“”•…−]*$/;
const LETTERING_PIXEL_RATIO = 8;

/** What the page and the command each supply in their own way. */
export interface PdfResources {
  /** The Latin part of Arimo, as WOFF files. */
  fonts: Record<'normal' | 'bold', Uint8Array>;
  measureText: MeasureText;
  /** Paints on a clear background. Labels in other scripts become sharp images this way. */
  rasterOf(graphics: Graphic[], widthPx: number, heightPx: number, pixelRatio: number): Raster;
}

class PdfPainter {
  private imageCount = 0;

  constructor(
    private readonly pdf: jsPDF,
    /** Points for each pixel of the draw list. */
    private readonly pt: number,
    private readonly resources: PdfResources,
  ) {}

  paint(graphics: Graphic[]): void {
    const { pdf } = this;
    for (const graphic of graphics) {
      const opacity = Math.round(100 * (('opacity' in graphic ? graphic.opacity : 1) ?? 1)) / 100;
      const hasOwnState = opacity < 1 || graphic.type === 'group';
      if (hasOwnState) pdf.saveGraphicsState();
      if (opacity < 1) pdf.setGState(new GState({ opacity, 'stroke-opacity': opacity }));
      if (graphic.type === 'rect') pdf.setFillColor(graphic.fill).rect(...this.placeOf(graphic), 'F');
      else if (graphic.type === 'path') this.paintPath(graphic);
      else if (graphic.type === 'text') this.paintText(graphic);
      else if (graphic.type === 'image') this.paintImage(graphic, graphic.raster);
      else if (graphic.clip.length > 0) {
        for (const box of graphic.clip) pdf.rect(...this.placeOf(box), null);
        pdf.clip().discardPath();
        this.paint(graphic.graphics);
      }
      if (hasOwnState) pdf.restoreGraphicsState();
    }
  }

  private placeOf({ x, y, width, height }: Box): [number, number, number, number] {
    return [x * this.pt, y * this.pt, width * this.pt, height * this.pt];
  }

  private paintPath({ lines, fill, stroke, strokeWidth = 1, dash = [] }: PathGraphic): void {
    const { pdf, pt } = this;
    if (lines.length === 0) return;
    const trace = (): jsPDF => {
      for (const line of lines) {
        pdf.moveTo(line[0] * pt, line[1] * pt);
        for (let i = 2; i < line.length; i += 2) pdf.lineTo(line[i] * pt, line[i + 1] * pt);
        if (fill) pdf.close();
      }
      return pdf;
    };
    if (stroke) {
      const dashPt = dash.map((px) => px * pt);
      pdf
        .setDrawColor(stroke)
        .setLineWidth(strokeWidth * pt)
        .setLineDashPattern(dashPt, 0);
      trace().stroke();
    }
    if (fill) {
      pdf.setFillColor(fill);
      trace().fill();
    }
  }

  private paintText(graphic: TextGraphic): void {
    const { x, y, text, fill, sizePx, isBold, align = 'left' } = graphic;
    const { pdf, pt, resources } = this;
    if (text === '') return;
    if (IN_FONT.test(text)) {
      pdf
        .setFont(FONT, isBold ? 'bold' : 'normal')
        .setFontSize(sizePx * pt)
        .setTextColor(fill);
      pdf.text(text, x * pt, (y + sizePx * BASELINE_SHIFT) * pt, { align });
      return;
    }
    const [width, height] = [Math.ceil(resources.measureText(text, graphic)) + 2, 2 * sizePx];
    const indentPx = { left: 0, center: width / 2, right: width }[align];
    const raster = resources.rasterOf([{ ...graphic, x: indentPx, y: sizePx }], width, height, LETTERING_PIXEL_RATIO);
    this.paintImage({ x: x - indentPx, y: y - sizePx, width, height }, raster);
  }

  private paintImage(box: Box, raster: Raster): void {
    this.pdf.addImage(encodePng(raster), 'PNG', ...this.placeOf(box), `image ${++this.imageCount}`, 'FAST');
  }
}

export function pdfFigure(drawing: Drawing, resources: PdfResources): Uint8Array<ArrayBuffer> {
  const { title, widthPx, heightPx, unit, unitsPerPx, graphics, viewCode } = drawing;
  const pt = unitsPerPx * PX_PER_UNIT[unit] * PT_PER_PX;
  const pdf = new jsPDF({
    unit: 'pt',
    format: [widthPx * pt, heightPx * pt],
    orientation: widthPx > heightPx ? 'landscape' : 'portrait',
    compress: true,
    putOnlyUsedFonts: true,
    floatPrecision: 3,
  });
  for (const [style, woff] of Object.entries(resources.fonts)) {
    pdf.addFileToVFS(`${style}.ttf`, toBase64(trueTypeOf(woff)));
    pdf.addFont(`${style}.ttf`, FONT, style);
  }
  const plainTitle = title.replace(/[^ -~]/g, '?');
  pdf.setDocumentProperties({ title: plainTitle, creator: 'Rankline', keywords: `${VIEW_KEYWORD} ${viewCode}` });
  pdf.setLineJoin('round');
  new PdfPainter(pdf, pt, resources).paint(graphics);
  return new Uint8Array(pdf.output('arraybuffer'));
}
