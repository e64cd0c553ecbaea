import { type JSX, type KeyboardEvent, type PointerEvent, useEffect } from 'react';
import { create } from 'zustand';
import { useSession, useTraceInfo } from '../session.ts';
import { Icon, IconButton } from '../shell/icons.tsx';
import { PanelGuard } from './panel-guard.tsx';
import { PANELS } from './panel-list.ts';

const LEAST_HEIGHT_PX = 120;
const KEY_STEP_PX = 40;

const useDrawer = create<{ panel: string | null; heightPx: number }>(() => ({
  panel: null,
  heightPx: Math.round(Math.min(320, window.innerHeight * 0.36)),
}));

/** Opens a panel by its title, or with null closes the drawer. */
export function showPanel(panel: string | null): void {
  useDrawer.setState({ panel });
}

function resize(heightPx: number): void {
  useDrawer.setState({ heightPx: Math.round(Math.max(LEAST_HEIGHT_PX, Math.min(window.innerHeight - 320, heightPx))) });
}

function Grip({ heightPx }: { heightPx: number }): JSX.Element {
  const drag = (event: PointerEvent<HTMLElement>): void => {
    const grip = event.currentTarget;
    if (grip.hasPointerCapture(event.pointerId))
      resize(heightPx + grip.getBoundingClientRect().top + 3 - event.clientY);
  };
  const press = ({ key }: KeyboardEvent): void => {
    if (key === 'ArrowUp' || key === 'ArrowDown') resize(heightPx + (key === 'ArrowUp' ? KEY_STEP_PX : -KEY_STEP_PX));
  };
  return (
    <hr
      className="grip"
      tabIndex={0}
      aria-label="Height of the panel"
      aria-valuenow={heightPx}
      aria-valuemax={window.innerHeight}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={press}
    />
  );
}

/** The worst finding, in the bar, while the drawer is closed. */
function Headline(): JSX.Element | null {
  const [worst] = useTraceInfo().findings;
  const isAnalysing = useSession(({ status }) => status.isAnalysing);
  if (!worst) return isAnalysing ? <span className="quiet">Analysing…</span> : null;
  return (
    <button type="button" className="headline" onClick={() => showPanel(PANELS[0].title)}>
      <Icon name={worst.severity} />
      <span>{worst.message}</span>
    </button>
  );
}

/** The panels under the timeline. It opens by itself only for a trace whose program went wrong. */
export function Drawer(): JSX.Element {
  const { findings, fingerprint } = useTraceInfo();
  const { panel, heightPx } = useDrawer();
  const faultyTrace = findings[0]?.severity === 'error' ? fingerprint : '';
  useEffect(() => {
    if (faultyTrace) showPanel(PANELS[0].title);
  }, [faultyTrace]);
  const shown = PANELS.find(({ title }) => title === panel);
  return (
    <section className="drawer" aria-label="Panels">
      {shown && <Grip heightPx={heightPx} />}
      <nav aria-label="Panels">
        {PANELS.map(({ title }, index) => (
          <button
            key={title}
            type="button"
            className="tab"
            aria-expanded={title === panel}
            onClick={() => showPanel(title === panel ? null : title)}
          >
            {title}
            {index === 0 && findings.length > 0 && (
              <span className={`badge ${findings[0].severity}`}>{findings.length}</span>
            )}
          </button>
        ))}
        <span className="spring" />
        {shown ? <IconButton icon="down" label="Close the panel" onClick={() => showPanel(null)} /> : <Headline />}
      </nav>
      {shown && (
        <section className="panel" aria-label={shown.title} style={{ height: heightPx }}>
          <PanelGuard key={`${panel} ${fingerprint}`}>
            <shown.Panel />
          </PanelGuard>
        </section>
      )}
    </section>
  );
}
