import { Fragment, type JSX, useEffect } from 'react';
import { create } from 'zustand';
import notices from '../../../NOTICES.md?raw';
import { report } from '../state/page.ts';
import type { Session } from '../state/session.ts';
import { activeSession } from '../timeline/timeline.tsx';
import { Dialog } from './dialog.tsx';
import { SHORTCUTS, type Shortcut } from './keys.ts';

const useSheet = create(() => ({ isShown: false }));

export function showShortcuts(): void {
  useSheet.setState({ isShown: true });
}

const ALL_SHORTCUTS: Shortcut[] = [...SHORTCUTS, { group: 'Page', text: 'This sheet', keys: { '?': showShortcuts } }];
const ACTIONS = new Map(ALL_SHORTCUTS.flatMap(({ keys }) => Object.entries(keys)));
const KEY_CAPS: Record<string, string> = {
  arrowleft: '←',
  arrowright: '→',
  arrowup: '↑',
  arrowdown: '↓',
  'shift+arrowup': 'Shift ↑',
  'shift+arrowdown': 'Shift ↓',
  escape: 'Esc',
};

const POINTER_MOVES = [
  ['Wheel, pinch', 'Zoom in time'],
  ['Alt + wheel', 'Zoom across ranks, as does the wheel over their labels'],
  ['Shift + wheel', 'Pan across ranks'],
  ['Drag', 'Pan'],
  ['Shift + drag', 'Measure a range, as does a drag on the axis'],
  ['Double click', 'Zoom to an event'],
  ['Click a rank', 'Open its threads and call depth'],
];

function onKey(event: KeyboardEvent): void {
  const target = event.target instanceof Element ? event.target : document.body;
  // Some layouts need Alt, or AltGr, which is Ctrl with Alt, to type a bracket.
  const isModified =
    event.metaKey || (/^[a-z0-9]/i.test(event.key) ? event.ctrlKey || event.altKey : event.ctrlKey && !event.altKey);
  if (isModified || event.defaultPrevented || document.querySelector('dialog[open]')) return;
  if (target.matches('input:not([type=checkbox]), textarea, select')) {
    if (event.key !== 'Escape') return;
    // A search field would take Esc as an order to erase its text.
    event.preventDefault();
    document.querySelector<HTMLElement>('.timeline canvas')?.focus();
    return;
  }
  const key = event.key.toLowerCase();
  const action = (event.shiftKey && ACTIONS.get(`shift+${key}`)) || ACTIONS.get(key);
  // Arrow keys scroll the panel that has the focus.
  if (!action || (event.key.startsWith('Arrow') && target.closest('.drawer, .details, .legend'))) return;
  event.preventDefault();
  const session = activeSession();
  // An action that takes no session works on the start page too.
  if (session || action.length === 0) Promise.resolve(action(session as Session)).catch(report);
}

function Group({ name }: { name: Shortcut['group'] }): JSX.Element {
  return (
    <section>
      <h3 className="caption">{name}</h3>
      <dl>
        {ALL_SHORTCUTS.filter(({ group }) => group === name).map(({ text, keys }) => (
          <Fragment key={text}>
            <dt>
              {Object.keys(keys).map((key) => (
                <kbd key={key}>{KEY_CAPS[key] ?? key.toUpperCase()}</kbd>
              ))}
            </dt>
            <dd>{text}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}

/** Listens to the keys, and lists them on request. */
export function Shortcuts(): JSX.Element | null {
  const { isShown } = useSheet();
  useEffect(() => {
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);
  if (!isShown) return null;
  return (
    <Dialog title="Shortcuts" className="shortcuts" onClose={() => useSheet.setState({ isShown: false })}>
      <div className="columns">
        <Group name="Move" />
        <section>
          <h3 className="caption">Pointer</h3>
          <dl>
            {POINTER_MOVES.map(([gesture, text]) => (
              <Fragment key={gesture}>
                <dt className="quiet">{gesture}</dt>
                <dd>{text}</dd>
              </Fragment>
            ))}
          </dl>
        </section>
        <Group name="Select" />
        <Group name="Page" />
      </div>
      <details className="licences quiet small">
        <summary>Licences of the libraries and fonts in this page</summary>
        <pre>{notices}</pre>
      </details>
    </Dialog>
  );
}
