import { type JSX, type KeyboardEvent, type PointerEvent, useEffect } from 'react';
import { create, createStore, useStore } from 'zustand';
import { clamp } from '../../base/numbers.ts';
import { useComparisonPanels } from '../compare/comparison-panel.tsx';
import { Icon, IconButton } from '../shell/icons.tsx';
import type { Session } from '../state/session.ts';
import { perSession, useSession, useTrace, useTraceInfo } from '../state/session.ts';
import { PanelGuard } from './panel-guard.tsx';
import { PANELS } from './panel-list.ts';

const LEAST_HEIGHT_PX = 120;
const KEY_STEP_PX = 40;

const useDrawer = create(() => ({ heightPx: Math.round(Math.min(320, window.innerHeight * 0.36)) }));
const panelOf = perSession(() => createStore<{ panel: string | null }>(() => ({ panel: null })));

/** Opens a panel by its title, or with null closes the drawer. */
export function showPanel(session: Session, panel: string | null): void {
  panelOf(session).setState({ panel });
}

function resize(heightPx: number): void {
  useDrawer.setState({ heightPx: Math.round(clamp(heightPx, LEAST_HEIGHT_PX, window.innerHeight - 320)) });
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
  const session = useSession();
  const [worst] = useTraceInfo().findings;
  const isAnalysing = useTrace(({ status }) => status.isAnalysing);
  if (!worst) return isAnalysing ? <span className="quiet">Analysing…</span> : null;
  return (
    <button type="button" className="headline" onClick={() => showPanel(session, PANELS[0].title)}>
      <Icon name={worst.severity} />
      <span>{worst.message}</span>
    </button>
  );
}

/** The panels under the timeline. It opens by itself only for a trace whose program went wrong. */
export function Drawer(): JSX.Element {
  const session = useSession();
  const info = useTraceInfo();
  const { findings, fingerprint } = info;
  const panels = [...useComparisonPanels(), ...PANELS.filter(({ appliesTo }) => appliesTo?.(info) ?? true)];
  const { heightPx } = useDrawer();
  const { panel } = useStore(panelOf(session));
  const faultyTrace = findings[0]?.severity === 'error' ? fingerprint : '';
  useEffect(() => {
    if (faultyTrace) showPanel(session, PANELS[0].title);
  }, [session, faultyTrace]);
  const shown = panels.find(({ title }) => title === panel);
  return (
    <section className="drawer" aria-label="Panels">
      {shown && <Grip heightPx={heightPx} />}
      <nav aria-label="Panels">
        {panels.map(({ title }) => (
          <button
            key={title}
            type="button"
            className="tab"
            aria-expanded={title === panel}
            onClick={() => showPanel(session, title === panel ? null : title)}
          >
            {title}
            {title === PANELS[0].title && findings.length > 0 && (
              <span className={`badge ${findings[0].severity}`}>{findings.length}</span>
            )}
          </button>
        ))}
        <span className="spring" />
        {shown ? (
          <IconButton icon="down" label="Close the panel" onClick={() => showPanel(session, null)} />
        ) : (
          <Headline />
        )}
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
