import { type JSX, useEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { messageOf } from '../../base/errors.ts';
import { FIGURE_LIMITS } from '../../scene/export/figure.ts';
import { Dialog } from '../shell/dialog.tsx';
import { Segments } from '../shell/segments.tsx';
import { report } from '../state/page.ts';
import { useSession } from '../state/session.ts';
import { copyFigure, currentDrawing, downloadFigure, figureChoicesOf, figureOptions, paintDrawing } from './figures.ts';

const SCALES = ['1', '2', '3', '4'].map((scale): [string, string] => [scale, `${scale}×`]);
const TYPING_PAUSE_MS = 120;
const SHARP_PREVIEW_PX = 1200;

function SizeField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number;
  onChange(px: number): void;
}): JSX.Element {
  return (
    <label className="field size">
      {label}
      <input
        type="number"
        min={FIGURE_LIMITS.leastPx}
        max={FIGURE_LIMITS.mostPx}
        defaultValue={value}
        onChange={({ target }) => onChange(Math.round(Number(target.value)))}
      />
    </label>
  );
}

export function FigureDialog({ onClose }: { onClose(): void }): JSX.Element {
  const session = useSession();
  useStore(figureChoicesOf(session));
  const choose = figureChoicesOf(session).setState;
  const { title, widthPx, heightPx, isTrimmed, scale, theme } = figureOptions(session);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [shown, setShown] = useState<{ heightPx?: number; fault?: string }>({});
  useEffect(() => {
    let isWanted = true;
    const preview = async (): Promise<void> => {
      const options = { title, widthPx, heightPx, isTrimmed, theme, scale: widthPx < SHARP_PREVIEW_PX ? 2 : 1 };
      const drawing = await currentDrawing(session, options);
      if (!isWanted || !canvas.current) return;
      paintDrawing(canvas.current, drawing);
      setShown({ heightPx: drawing.heightPx });
    };
    const fail = (error: unknown): void => setShown({ fault: messageOf(error) });
    const timer = setTimeout(() => preview().catch(fail), TYPING_PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [session, title, widthPx, heightPx, isTrimmed, theme]);
  const button = (text: string, act: () => Promise<void>, className = 'button'): JSX.Element => (
    <button
      type="button"
      className={className}
      disabled={!!shown.fault}
      onClick={() => act().catch(report).then(onClose)}
    >
      {text}
    </button>
  );
  return (
    <Dialog title="Figure" className="figure-dialog" onClose={onClose}>
      <div className="actions">
        <label className="field spring">
          Title
          <input value={title} onChange={({ target }) => choose({ title: target.value })} />
        </label>
        <SizeField label="Width" value={widthPx} onChange={(px) => choose({ widthPx: px })} />
        <SizeField label="Height" value={heightPx} onChange={(px) => choose({ heightPx: px, isTrimmed: false })} />
        <Segments label="PNG" options={SCALES} value={`${scale}`} onChange={(it) => choose({ scale: Number(it) })} />
        <Segments
          label="Background"
          options={[
            ['light', 'Light'],
            ['dark', 'Dark'],
          ]}
          value={theme}
          onChange={(name) => choose({ theme: name })}
        />
      </div>
      <div className="preview">
        <canvas ref={canvas} role="img" aria-label="Preview of the figure" />
      </div>
      <div className="actions">
        <p className={`spring ${shown.fault ? 'fault' : 'quiet'}`} role="status">
          {shown.fault ??
            (shown.heightPx &&
              `The PNG has ${widthPx * scale} × ${shown.heightPx * scale} pixels. Drop a saved figure on Rankline to come back to this view.`)}
        </p>
        {button('Copy', () => copyFigure(session))}
        {button('Save SVG', () => downloadFigure(session, 'svg'))}
        {button('Save PNG', () => downloadFigure(session, 'png'), 'button primary')}
      </div>
    </Dialog>
  );
}
