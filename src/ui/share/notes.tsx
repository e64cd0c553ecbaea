import { type FormEvent, type JSX, useEffect, useRef, useState } from 'react';
import { createStore, useStore } from 'zustand';
import { clamp } from '../../base/numbers.ts';
import { lineUpOf } from '../../protocol/line-up.ts';
import type { Note, TimeRange } from '../../protocol/view.ts';
import { onCommonClock } from '../../protocol/view.ts';
import { placeOfNote } from '../../reports/markdown.ts';
import { timeAtX } from '../../scene/viewport.ts';
import { Dialog } from '../shell/dialog.tsx';
import { Icon, IconButton } from '../shell/icons.tsx';
import { Segments } from '../shell/segments.tsx';
import { report } from '../state/page.ts';
import type { Session } from '../state/session.ts';
import { perSession, useSession, useTraceInfo } from '../state/session.ts';
import { changeView, currentView, resetView, useView } from '../state/view-store.ts';
import { pointerPlace } from '../timeline/hover.ts';
import { askEvent, move, showEvent, storedRange } from '../timeline/navigation.ts';
import { currentViewport } from '../timeline/screen.ts';

const LONGEST_NOTE = 280;

/** What a new note can be pinned to, under the name of its button. */
type Pins = [string, Omit<Note, 'text'>][];

const pinsOf = perSession(() => createStore<{ pins: Pins | null }>(() => ({ pins: null })));

function close(session: Session): void {
  pinsOf(session).setState({ pins: null });
}

export async function showNotes(session: Session): Promise<void> {
  const viewport = currentViewport(session);
  if (!viewport) return;
  const { plot, view } = viewport;
  const x = clamp(pointerPlace(session)?.x ?? plot.x + plot.width / 2, plot.x, plot.x + plot.width);
  const timeNs = Math.round(timeAtX(viewport, x));
  const pins: Pins = [['Time', { range: { fromNs: timeNs, toNs: timeNs }, event: null }]];
  if (view.ruler) pins.unshift(['Range', { range: view.ruler, event: null }]);
  const lineUp = lineUpOf(view.clock);
  // Lined up, the ranks share no time to pin a note to.
  if (lineUp) pins.length = 0;
  const id = view.selection ?? lineUp?.event;
  const [aligned, raw] = await Promise.all(
    (['aligned', 'raw'] as const).map((clock) => id && session.query('event', { clock, id })),
  );
  if (id && aligned && raw) {
    const rangeOf = ({ startNs, endNs }: typeof raw): TimeRange => ({ fromNs: startNs, toNs: endNs });
    const event = { id, type: raw.type, depth: raw.depth, rawRange: rangeOf(raw) };
    pins.unshift(['Event', { range: rangeOf(aligned), event }]);
  }
  pinsOf(session).setState({ pins });
}

async function goTo(session: Session, note: Note): Promise<void> {
  const { fromNs, toNs } = note.range;
  close(session);
  const event = note.event && (await askEvent(session, note.event.id));
  if (event) showEvent(session, event, 'reveal');
  else {
    if (lineUpOf(currentView(session).clock)) resetView(session, onCommonClock(currentView(session)));
    move(session, '', (viewport) => {
      const marginNs = (toNs - fromNs || viewport.range.toNs - viewport.range.fromNs) / 2;
      return { range: storedRange(viewport, { fromNs: fromNs - marginNs, toNs: toNs + marginNs }) };
    });
  }
}

function NoteList(): JSX.Element {
  const session = useSession();
  const info = useTraceInfo();
  const view = useView((state) => state.view);
  const { notes } = view;
  return (
    <ul className="note-list">
      {notes.map((note, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a note's text changes as it is typed, and nothing else tells two apart
        <li key={index} className="actions">
          <label className="field spring">
            <input
              aria-label={`Note ${index + 1}`}
              maxLength={LONGEST_NOTE}
              value={note.text}
              onChange={({ target }) =>
                changeView(session, { notes: notes.with(index, { ...note, text: target.value }) })
              }
            />
          </label>
          <button type="button" className="link" title="Go there" onClick={() => goTo(session, note).catch(report)}>
            {placeOfNote(note, info, view)}
          </button>
          <IconButton
            icon="close"
            label={`Remove note ${index + 1}`}
            onClick={() => changeView(session, { notes: notes.toSpliced(index, 1) })}
          />
        </li>
      ))}
    </ul>
  );
}

function NotesDialog({ pins }: { pins: Pins }): JSX.Element {
  const session = useSession();
  const info = useTraceInfo();
  const [text, setText] = useState('');
  const [pinName, setPinName] = useState(pins[0][0]);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  const note = { text: text.trim(), ...(pins.find(([name]) => name === pinName) ?? pins[0])[1] };
  const add = (event: FormEvent): void => {
    event.preventDefault();
    // The note takes the place of the ruler, whose label would lie over it.
    changeView(session, { notes: [...currentView(session).notes, note], ...(pinName === 'Range' && { ruler: null }) });
    close(session);
  };
  return (
    <Dialog title="Notes" className="notes-dialog" onClose={() => close(session)}>
      <form className="actions" onSubmit={add}>
        <label className="field spring">
          <input
            ref={input}
            aria-label="New note"
            placeholder="What happens here?"
            maxLength={LONGEST_NOTE}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </label>
        <Segments label="Pin to" options={pins.map(([name]) => [name, name])} value={pinName} onChange={setPinName} />
        <button type="submit" className="button primary" disabled={note.text === ''}>
          Add
        </button>
      </form>
      <p className="quiet small">
        Pinned to: {placeOfNote(note, info, currentView(session))}. To pin a note elsewhere, select an event, measure a
        range or point at a time, and press K.
      </p>
      <NoteList />
    </Dialog>
  );
}

export function Notes(): JSX.Element {
  const session = useSession();
  const { pins } = useStore(pinsOf(session));
  const count = useView(({ view }) => view.notes.length);
  return (
    <>
      <button
        type="button"
        className="button plain"
        data-testid="notes"
        title="Pin a note to an event, a time or a range (K)"
        onClick={() => showNotes(session).catch(report)}
      >
        <Icon name="note" />
        {count > 0 ? `Notes (${count})` : 'Note'}
      </button>
      {pins && <NotesDialog pins={pins} />}
    </>
  );
}
