// A view as links, figures and shared files keep it: `v=1&view=` and the base64url of its JSON.

import * as z from 'zod/mini';
import { fromBase64, toBase64 } from '../base/encodings.ts';
import { InputError } from '../base/errors.ts';
import { parseRanks } from '../base/units.ts';
import { isSameRun } from './compared-view.ts';
import { mistakeIn } from './filter/parse.ts';
import { upgradedView } from './first-views.ts';
import type { TraceInfo } from './info.ts';
import { EVENT_COLUMNS } from './rows/paged-tables.ts';
import { DEFAULT_VIEW, onCommonClock, rangeOfNote, type ViewSettings } from './view.ts';

/** A new setting with a default needs no new version. A change of meaning does, and an upgrade in `decodeView`. */
const VIEW_VERSION = 1;
const READING = 2;

export interface SavedView {
  /** Of the trace that it is a view of. */
  fingerprint: string;
  title: string;
  view: ViewSettings;
  /** Which reading of the trace its lanes, ranks and times are of. Version 0.1 stated none. */
  reading?: number;
}

function isRankList(list: string): boolean {
  try {
    parseRanks(list);
    return true;
  } catch {
    return false;
  }
}

const index = z.int().check(z.nonnegative());
const rankList = z.string().check(z.refine(isRankList));
const timeRange = z.object({ fromNs: z.number(), toNs: z.number() }).check(z.refine((it) => it.fromNs <= it.toNs));
const eventId = z.object({ lane: index, row: index, series: z.optional(index) });
const lineUp = z
  .object({ event: eventId, edge: z.enum(['start', 'end', 'step']), fromNs: z.number(), toNs: z.number() })
  .check(z.refine((it) => it.fromNs <= it.toNs));
const notedEvent = z.object({
  id: eventId,
  type: z.enum(['call', 'marker', 'counter', 'step']),
  depth: z.int(),
  rawRange: timeRange,
});

const comparedRuns = z
  .object({
    runs: z.array(z.object({ fingerprint: z.string(), title: z.string() })),
    shown: index,
    lineUp: z.union([z.enum(['start', 'init', 'event']), z.number()]),
    shiftNs: z.number(),
  })
  .check(z.refine((it) => it.shown < it.runs.length));

const SETTINGS: { [Key in keyof ViewSettings]: z.ZodMiniType<ViewSettings[Key]> } = {
  range: z.nullable(timeRange),
  rowWindow: z.nullable(z.object({ from: z.number(), to: z.number() }).check(z.refine((it) => it.from < it.to))),
  ranks: rankList,
  rowMode: z.enum(['auto', 'flat', 'open']),
  openedRanks: z.array(index),
  hidden: z.array(z.string()),
  highlighted: z.array(z.string()),
  filter: z.string().check(z.refine((filter) => mistakeIn(filter, EVENT_COLUMNS) === null)),
  markedRanks: rankList,
  selection: z.nullable(eventId),
  ruler: z.nullable(timeRange),
  clock: z.union([z.enum(['aligned', 'raw']), lineUp]),
  showsArrows: z.boolean(),
  showsIpc: z.boolean(),
  showsCriticalPath: z.boolean(),
  notes: z.array(z.object({ text: z.string(), range: timeRange, event: z.nullable(notedEvent) })),
  comparison: z.nullable(comparedRuns),
  beside: z.null(),
};

const SAVED_VIEW = z.object({
  fingerprint: z.string(),
  title: z.string(),
  reading: z.optional(z.number()),
  view: z.partial(z.object(SETTINGS)),
});

/** Only letters, digits and `=&-_`, so it needs no escaping in a URL, a PNG or XML. */
export function encodeView({ fingerprint, title }: Omit<SavedView, 'view'>, view: ViewSettings): string {
  const changed = Object.entries({ ...view, beside: null }).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(DEFAULT_VIEW[key as keyof ViewSettings]),
  );
  const json = JSON.stringify({ fingerprint, title, reading: READING, view: Object.fromEntries(changed) });
  const code = toBase64(new TextEncoder().encode(json)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `v=${VIEW_VERSION}&view=${code}`;
}

/** `source` names the link or the file in an error. */
export function decodeView(code: string, source: string): SavedView {
  const version = Number(/^v=(\d+)/.exec(code)?.[1]);
  if (version > VIEW_VERSION)
    throw new InputError(`${source}: its view is from a newer Rankline (version ${version}); update Rankline`);
  try {
    const base64 = (/^v=1&view=([\w-]+)/.exec(code)?.[1] ?? '').replaceAll('-', '+').replaceAll('_', '/');
    const saved = SAVED_VIEW.parse(JSON.parse(new TextDecoder().decode(fromBase64(base64))));
    return { ...saved, view: { ...DEFAULT_VIEW, ...saved.view } };
  } catch {
    throw new InputError(`${source}: its view is damaged or cut short`);
  }
}

type Identity = Pick<TraceInfo, 'fingerprint' | 'firstReading'> & { title?: string };

/** Gives any other view as it is. Where 0.1's fingerprint cannot be worked out, the trace's name must do. */
function upgraded({ firstReading, fingerprint, title }: Identity, saved: SavedView): SavedView {
  if (!firstReading || !fingerprint || saved.reading !== undefined) return saved;
  const isExact = isSameRun(saved, firstReading);
  if (!isExact && !(firstReading.isUncertain && saved.title === title)) return saved;
  const view = upgradedView(firstReading, saved.view, isExact);
  return { ...saved, fingerprint: saved.fingerprint.replace(/^[^-]*/, fingerprint), view };
}

/** The settings that show a saved view on this trace; null when it is a view of another trace. */
export function viewOn(info: Identity, saved: SavedView): ViewSettings | null {
  const { fingerprint, view } = upgraded(info, saved);
  if (fingerprint === info.fingerprint) return view;
  if (!isSameRun({ fingerprint }, info)) return null;
  // Parts of one trace share its axis and its ranks, but number their rows and events afresh.
  const notes = view.notes.map((note) => ({ ...note, range: rangeOfNote(note, view.clock), event: null }));
  return { ...onCommonClock(view), rowWindow: null, selection: null, notes };
}
