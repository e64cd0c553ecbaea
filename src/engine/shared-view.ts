import { NO_DISGUISE } from '../formats/shared-file/disguise.ts';
import type { SharedWriter } from '../formats/shared-file/writer.ts';
import type { Trace } from '../model/trace.ts';
import { lineUpOf } from '../protocol/line-up.ts';
import type { ShareRequest } from '../protocol/share.ts';
import { DEFAULT_VIEW, rangeOfNote, type ViewSettings } from '../protocol/view.ts';

export const ANONYMOUS_TITLE = 'trace';

/** A setting that names something of the trace takes its alias. One with any other private text, such as a search, is dropped. */
function disguisedSettings({ disguise }: SharedWriter, { names }: Trace, view: ViewSettings): ViewSettings {
  if (disguise === NO_DISGUISE) return view;
  const ownNames = new Set(names.map(({ text }) => text));
  const entries = Object.entries(DEFAULT_VIEW).map(([key, usual]) => {
    let isPrivate = false;
    const setting = JSON.parse(JSON.stringify(view[key as keyof ViewSettings] ?? usual), (_, value) => {
      if (typeof value !== 'string') return value;
      if (ownNames.has(value) && value !== usual) return disguise.name(value);
      isPrivate ||= disguise.term(value) !== value;
      return value;
    });
    return [key, isPrivate ? usual : setting];
  });
  return Object.fromEntries(entries);
}

/** With the shared file's own ids and names, and without the notes on what it leaves out. */
export function viewIn(
  writer: SharedWriter,
  trace: Trace,
  { view, range, ranks, isAnonymous }: ShareRequest,
): ViewSettings {
  const { disguise, renumbering } = writer;
  const notes = view.notes.flatMap((note) => {
    const { fromNs, toNs } = rangeOfNote(note, view.clock);
    const id = note.event && renumbering.idOf(note.event.id);
    if (note.event ? !id : range && (toNs < range.fromNs || fromNs > range.toNs)) return [];
    return [{ ...note, text: disguise.name(note.text), event: note.event && id && { ...note.event, id } }];
  });
  const selection = view.selection && renumbering.idOf(view.selection);
  const settings = disguisedSettings(writer, trace, { ...view, notes: [], comparison: null });
  const runs = view.comparison?.runs.map((run) => (isAnonymous ? { ...run, title: ANONYMOUS_TITLE } : run)) ?? [];
  const comparison = view.comparison && { ...view.comparison, runs };
  const lineUp = lineUpOf(view.clock);
  const clock = lineUp ? { ...lineUp, event: renumbering.idOf(lineUp.event) ?? lineUp.event } : view.clock;
  return { ...settings, comparison, clock, notes, selection, rowWindow: ranks === '' ? view.rowWindow : null };
}
