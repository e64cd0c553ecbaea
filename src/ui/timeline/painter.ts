import { hasSameContent, hasSameTile, loadContent, type Picture } from '../../scene/content.ts';
import { paint, type Surface } from '../../scene/paint.ts';
import { type Plan, xOfTime, yOfPlace } from '../../scene/plan.ts';
import { drawScene } from '../../scene/scene.ts';
import { engine, report, useSession } from '../session.ts';
import { contextOf, resizeCanvas, surfaceOf } from './canvas-surface.ts';
import { currentPlan } from './screen.ts';

const RETRY_MS = 1000;
const LONGEST_STRETCH = 64;

/**
 * Keeps a canvas in step with the view. One request is in flight at a time and the latest view wins; until its
 * answer comes, the last picture is stretched to where it now belongs.
 */
export class TimelinePainter {
  /** The plan whose final picture is on the canvas. */
  painted: Plan | null = null;
  private readonly surface: Surface<CanvasImageSource>;
  private picture: Picture | null = null;
  private paintedPicture: Picture | null = null;
  private traceId = -1;
  private isAsking = false;
  private frameRequest = 0;
  private readonly snapshot = document.createElement('canvas');
  private snapshotPlan: Plan | null = null;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onPaint: () => void,
  ) {
    this.surface = surfaceOf(canvas);
  }

  update(): void {
    const plan = currentPlan();
    const { traceId } = useSession.getState().status;
    if (!plan || traceId !== this.traceId) this.picture = this.paintedPicture = this.painted = this.snapshotPlan = null;
    this.traceId = traceId;
    if (plan && plan === this.painted && this.picture === this.paintedPicture) return;
    if (plan && !this.isAsking && !(this.picture && hasSameContent(this.picture.plan, plan))) void this.ask(plan);
    this.frameRequest ||= requestAnimationFrame(() => {
      this.frameRequest = 0;
      this.paintFrame();
      this.onPaint();
    });
  }

  private async ask(plan: Plan): Promise<void> {
    const { traceId } = this;
    this.isAsking = true;
    try {
      const content = await loadContent(engine, plan, this.picture);
      if (traceId === this.traceId) this.picture = { plan, content };
    } catch (error) {
      // A request that crosses a change of trace may fail, and the next one mends that.
      const { status, isOpening, isDisconnected } = useSession.getState();
      if (plan === currentPlan()) {
        if (status.phase === 'ready' && !isOpening && !isDisconnected) report(error);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    this.isAsking = false;
    this.update();
  }

  private paintFrame(): void {
    const { canvas, picture } = this;
    const plan = currentPlan();
    if (!plan) {
      resizeCanvas(canvas, 0, 0);
      return;
    }
    if (picture && hasSameTile(picture.plan, plan)) {
      this.paintScene(plan, picture);
      this.painted = hasSameContent(picture.plan, plan) ? plan : null;
      return;
    }
    // While input goes on, every answer is already out of date, but closer than the one before.
    if (picture && picture !== this.paintedPicture) this.paintScene(picture.plan, picture);
    this.painted = null;
    // Stretched over other rows, calls would stand beside the wrong ranks.
    if (this.paintedPicture && this.paintedPicture.plan.list !== plan.list) return;
    if (this.paintedPicture && !this.snapshotPlan) this.takeSnapshot(this.paintedPicture.plan);
    this.paintScene(plan, null);
    if (this.snapshotPlan) this.stretchSnapshot(this.snapshotPlan, plan);
  }

  private paintScene(plan: Plan, picture: Picture | null): void {
    const { widthPx, heightPx, pixelRatio } = plan.frame;
    resizeCanvas(this.canvas, Math.round(widthPx * pixelRatio), Math.round(heightPx * pixelRatio));
    paint(this.surface, drawScene(plan, picture?.content ?? null), pixelRatio);
    if (!picture) return;
    this.paintedPicture = picture;
    this.snapshotPlan = null;
  }

  private takeSnapshot(plan: Plan): void {
    const { plot, frame, request } = plan;
    resizeCanvas(this.snapshot, request.widthPx, request.heightPx);
    contextOf(this.snapshot).drawImage(this.canvas, -plot.x * frame.pixelRatio, -plot.y * frame.pixelRatio);
    this.snapshotPlan = plan;
  }

  private stretchSnapshot(old: Plan, plan: Plan): void {
    const { plot, frame } = plan;
    const [left, right] = [old.range.fromNs, old.range.toNs].map((timeNs) => xOfTime(plan, timeNs));
    const { from, to } = old.layout.window;
    const [top, bottom] = [yOfPlace(plan, from), yOfPlace(plan, to)];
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
