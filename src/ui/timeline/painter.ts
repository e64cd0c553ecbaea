import { sleep } from '../../base/sleep.ts';
import { hasSameContent, hasSameTile, loadContent, type Picture } from '../../scene/content.ts';
import { paint, type Surface } from '../../scene/paint.ts';
import { drawScene } from '../../scene/scene.ts';
import { type Viewport, xOfTime, yOfPlace } from '../../scene/viewport.ts';
import { report } from '../state/page.ts';
import type { Session } from '../state/session.ts';
import { contextOf, resizeCanvas, surfaceOf } from './canvas-surface.ts';
import { currentViewport, paintedOf } from './screen.ts';

const RETRY_MS = 1000;
const LONGEST_STRETCH = 64;

/**
 * Keeps a canvas in step with the view. One request is in flight at a time and the latest view wins; until its
 * answer comes, the last picture is stretched to where it now belongs.
 */
export class TimelinePainter {
  /** The viewport whose final picture is on the canvas. */
  painted: Viewport | null = null;
  private readonly surface: Surface<CanvasImageSource>;
  private picture: Picture | null = null;
  private paintedPicture: Picture | null = null;
  private isAsking = false;
  private frameRequest = 0;
  private readonly snapshot = document.createElement('canvas');
  private snapshotViewport: Viewport | null = null;

  constructor(
    private readonly session: Session,
    private readonly canvas: HTMLCanvasElement,
    private readonly life: AbortSignal,
    private readonly onPaint: () => void,
  ) {
    this.surface = surfaceOf(canvas);
  }

  update(): void {
    const viewport = currentViewport(this.session);
    if (this.life.aborted || this.session.life.aborted) return;
    if (viewport && viewport === this.painted && this.picture === this.paintedPicture) return;
    if (viewport && !this.isAsking && !(this.picture && hasSameContent(this.picture.viewport, viewport)))
      void this.ask(viewport);
    this.frameRequest ||= requestAnimationFrame(() => {
      this.frameRequest = 0;
      if (this.life.aborted) return;
      this.paintFrame();
      this.onPaint();
    });
  }

  private async ask(viewport: Viewport): Promise<void> {
    this.isAsking = true;
    try {
      this.picture = { viewport, content: await loadContent(this.session, viewport, this.picture) };
    } catch (error) {
      // While the trace loads, a request may name lanes that have moved since, and the next one mends that.
      const { status, isDisconnected } = this.session.trace.getState();
      if (viewport === currentViewport(this.session)) {
        if (status.phase === 'ready' && !isDisconnected && !this.session.life.aborted) report(error);
        await sleep(RETRY_MS);
      }
    }
    this.isAsking = false;
    this.update();
  }

  private paintFrame(): void {
    const { canvas, picture } = this;
    const viewport = currentViewport(this.session);
    if (!viewport) {
      resizeCanvas(canvas, 0, 0);
      return;
    }
    if (picture && hasSameTile(picture.viewport, viewport)) {
      this.paintScene(viewport, picture);
      this.painted = hasSameContent(picture.viewport, viewport) ? viewport : null;
      if (this.painted) paintedOf(this.session).setState({ picture });
      return;
    }
    // While input goes on, every answer is already out of date, but closer than the one before.
    if (picture && picture !== this.paintedPicture) this.paintScene(picture.viewport, picture);
    this.painted = null;
    // Stretched over other rows, calls would stand beside the wrong ranks.
    if (this.paintedPicture && this.paintedPicture.viewport.list !== viewport.list) return;
    if (this.paintedPicture && !this.snapshotViewport) this.takeSnapshot(this.paintedPicture.viewport);
    this.paintScene(viewport, null);
    if (this.snapshotViewport) this.stretchSnapshot(this.snapshotViewport, viewport);
  }

  private paintScene(viewport: Viewport, picture: Picture | null): void {
    const { widthPx, heightPx, pixelRatio } = viewport.frame;
    resizeCanvas(this.canvas, Math.round(widthPx * pixelRatio), Math.round(heightPx * pixelRatio));
    paint(this.surface, drawScene(viewport, picture?.content ?? null), pixelRatio);
    if (!picture) return;
    this.paintedPicture = picture;
    this.snapshotViewport = null;
  }

  private takeSnapshot(viewport: Viewport): void {
    const { plot, frame, request } = viewport;
    resizeCanvas(this.snapshot, request.widthPx, request.heightPx);
    contextOf(this.snapshot).drawImage(this.canvas, -plot.x * frame.pixelRatio, -plot.y * frame.pixelRatio);
    this.snapshotViewport = viewport;
  }

  private stretchSnapshot(old: Viewport, viewport: Viewport): void {
    const { plot, frame } = viewport;
    const [left, right] = [old.range.fromNs, old.range.toNs].map((timeNs) => xOfTime(viewport, timeNs));
    const { from, to } = old.layout.window;
    const [top, bottom] = [yOfPlace(viewport, from), yOfPlace(viewport, to)];
    if (right - left > plot.width * LONGEST_STRETCH) return;
    const context = contextOf(this.canvas);
    context.save();
    context.scale(frame.pixelRatio, frame.pixelRatio);
    context.beginPath();
    context.rect(plot.x, plot.y, plot.width, plot.height);
    context.clip();
    context.imageSmoothingEnabled = false;
    context.drawImage(this.snapshot, left, top, right - left, bottom - top);
    context.restore();
  }
}
