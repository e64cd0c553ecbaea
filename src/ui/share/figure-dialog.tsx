import { type JSX, useEffect, useMemo, useRef, useState } from 'react';
import { messageOf } from '../../base/errors.ts';
import { type FigureOptions, rasterSizeOf } from '../../scene/export/figure.ts';
import { layoutSizeOf, PX_PER_UNIT } from '../../scene/export/figure-size.ts';
import { Dialog } from '../shell/dialog.tsx';
import { Segments } from '../shell/segments.tsx';
import { report } from '../state/page.ts';
import { useSession } from '../state/session.ts';
import { SizeFields, Switches } from './figure-fields.tsx';
import { copyFigure, currentDrawing, downloadFigure, figureChoicesOf, figureOptions, paintDrawing } from './figures.ts';

const TYPING_PAUSE_MS = 120;
const PREVIEW_PX = 1600;
const THEME_CHOICES: ['light' | 'dark', string][] = [
  ['light', 'Light'],
  ['dark', 'Dark'],
];

function faultOf(options: FigureOptions): string | null {
  try {
    layoutSizeOf(options);
    return null;
  } catch (error) {
    return messageOf(error);
  }
}

export function FigureDialog({ onClose }: { onClose(): void }): JSX.Element {
  const session = useSession();
  const [choices, setChoices] = useState(figureChoicesOf(session).kept);
  const options = useMemo(() => figureOptions(session, choices), [session, choices]);
  const fault = faultOf(options);
  // The buttons and the key outside this dialog use what is kept, so a size that cannot be drawn never is.
  const change = (next: Partial<FigureOptions>): void => {
    setChoices(next);
    if (!faultOf(figureOptions(session, next))) figureChoicesOf(session).kept = next;
  };
  const choose = (more: Partial<FigureOptions>): void => change({ ...choices, ...more });
  const forgetSize = (): void => {
    const { width: _w, height: _h, unit: _u, fontPt: _f, scale: _s, isTrimmed: _t, ...rest } = choices;
    change(rest);
  };
  const canvas = useRef<HTMLCanvasElement>(null);
  const [status, setStatus] = useState('');
  useEffect(() => {
    if (fault) return;
    let isWanted = true;
    const preview = async (): Promise<void> => {
      const scale = Math.min(options.scale, Math.ceil(PREVIEW_PX / (options.width * PX_PER_UNIT[options.unit])));
      const drawing = await currentDrawing(session, { ...options, scale });
      if (!isWanted || !canvas.current) return;
      paintDrawing(canvas.current, drawing);
      const pixels = rasterSizeOf({ ...drawing, pixelRatio: layoutSizeOf(options).pixelRatio }).join(' × ');
      setStatus(`The PNG has ${pixels} pixels. Drop a saved figure on Rankline to come back to this view.`);
    };
    const timer = setTimeout(() => preview().catch((error) => setStatus(messageOf(error))), TYPING_PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [session, options, fault]);
  const button = (text: string, act: () => Promise<void>, className = 'button'): JSX.Element => (
    <button type="button" className={className} disabled={!!fault} onClick={() => act().catch(report).then(onClose)}>
      {text}
    </button>
  );
  return (
    <Dialog title="Figure" className="figure-dialog" onClose={onClose}>
      <div className="actions">
        <label className="field spring">
          Title
          <input value={options.title} onChange={({ target }) => choose({ title: target.value })} />
        </label>
        <Switches options={options} choose={choose} />
        <Segments
          label="Background"
          options={THEME_CHOICES}
          value={options.theme}
          onChange={(theme) => choose({ theme })}
        />
      </div>
      <SizeFields options={options} choose={choose} forgetSize={forgetSize} />
      <div className="preview">
        <canvas ref={canvas} role="img" aria-label="Preview of the figure" />
      </div>
      <div className="actions">
        <p className={`spring ${fault ? 'fault' : 'quiet'}`} role="status">
          {fault ?? status}
        </p>
        {button('Copy', () => copyFigure(session))}
        {button('Save PDF', () => downloadFigure(session, 'pdf'))}
        {button('Save SVG', () => downloadFigure(session, 'svg'))}
        {button('Save PNG', () => downloadFigure(session, 'png'), 'button primary')}
      </div>
    </Dialog>
  );
}
