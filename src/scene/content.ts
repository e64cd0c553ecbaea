import type { Arrows, Partners } from '../protocol/analysis.ts';
import { ifKnown } from '../protocol/answer.ts';
import type { IpcTile } from '../protocol/counters.ts';
import type { PathLine } from '../protocol/efficiency.ts';
import type { TraceHandle } from '../protocol/engine.ts';
import type { EventInfo } from '../protocol/events.ts';
import type { HitMarks } from '../protocol/hits.ts';
import type { LineUpReply } from '../protocol/line-up.ts';
import { lineUpOf } from '../protocol/line-up.ts';
import type { SampleTile } from '../protocol/stacks.ts';
import type { StepBand } from '../protocol/steps.ts';
import type { Tile } from '../protocol/tile.ts';
import { arrowRequest } from './arrows.ts';
import { ipcRequestOf } from './ipc.ts';
import { sampleRequestOf } from './samples.ts';
import type { Viewport } from './viewport.ts';

/** The engine's answers for one viewport. */
export interface Content {
  tile: Tile;
  samples: SampleTile | null;
  ipc: IpcTile | null;
  hits: HitMarks | null;
  selected: EventInfo | null;
  partners: Partners | null;
  arrows: Arrows | null;
  path: PathLine | null;
  steps: StepBand | null;
  /** For a figure's caption. */
  lineUp: LineUpReply | null;
  /** For each note, the event that it is pinned to. */
  noted: (EventInfo | null)[];
}

export interface Picture {
  viewport: Viewport;
  content: Content;
}

/** Whether two viewports put the same calls on the same pixels. */
export function hasSameTile({ request: a, ...one }: Viewport, { request: b, ...other }: Viewport): boolean {
  return (
    one.info === other.info &&
    one.layout === other.layout &&
    one.view.filter === other.view.filter &&
    one.view.showsIpc === other.view.showsIpc &&
    one.frame.theme === other.frame.theme &&
    (['clock', 'fromNs', 'toNs', 'widthPx', 'hidden', 'highlighted'] as const).every((key) => a[key] === b[key])
  );
}

function hasSameSelection({ info, view, frame }: Viewport, other: Viewport): boolean {
  const isSameTrace = info === other.info && frame.skipsAnalyses === other.frame.skipsAnalyses;
  return isSameTrace && view.selection === other.view.selection && view.clock === other.view.clock;
}

function hasSameNotes({ info, view }: Viewport, other: Viewport): boolean {
  return info === other.info && view.notes === other.view.notes && view.clock === other.view.clock;
}

/** Lined up, ranks share no clock, and a message could seem to arrive before it was sent. */
function wantsArrows({ view, frame }: Viewport): boolean {
  return view.showsArrows && !lineUpOf(view.clock) && !frame.skipsAnalyses;
}

function hasSameArrows(one: Viewport, other: Viewport): boolean {
  return hasSameTile(one, other) && wantsArrows(one) === wantsArrows(other);
}

function wantsPath({ view, frame }: Viewport): boolean {
  return view.showsCriticalPath && !frame.skipsAnalyses;
}

function hasSamePath(one: Viewport, other: Viewport): boolean {
  return hasSameTile(one, other) && wantsPath(one) === wantsPath(other);
}

/** Whether one viewport's content also fills the other, as when only the ruler has moved. */
export function hasSameContent(one: Viewport, other: Viewport): boolean {
  return (
    hasSameArrows(one, other) && hasSamePath(one, other) && hasSameSelection(one, other) && hasSameNotes(one, other)
  );
}

async function loadSelection(
  trace: TraceHandle,
  { view, frame }: Viewport,
): Promise<Pick<Content, 'selected' | 'partners'>> {
  const { selection: id, clock } = view;
  const selected = id && (await trace.query('event', { clock, id }));
  if (selected?.type !== 'call' || frame.skipsAnalyses) return { selected, partners: null };
  return { selected, partners: ifKnown(await trace.query('partners', { clock, id: selected.id })) };
}

function loadNoted(trace: TraceHandle, { view: { notes, clock } }: Viewport): Promise<Content['noted']> {
  return Promise.all(notes.map(({ event }) => event && trace.query('event', { clock, id: event.id })));
}

async function loadArrows(trace: TraceHandle, viewport: Viewport): Promise<Pick<Content, 'arrows'>> {
  return { arrows: wantsArrows(viewport) ? ifKnown(await trace.query('arrows', arrowRequest(viewport))) : null };
}

async function loadTiles(
  trace: TraceHandle,
  viewport: Viewport,
): Promise<Pick<Content, 'tile' | 'samples' | 'ipc' | 'hits'>> {
  const {
    info,
    request,
    view: { filter, showsIpc },
  } = viewport;
  const ipcRequest = showsIpc ? ipcRequestOf(viewport) : null;
  const [tile, samples, ipc, hits] = await Promise.all([
    trace.query('tile', request),
    info.hasSamples ? trace.query('sampleTile', sampleRequestOf(viewport)) : null,
    ipcRequest?.lanes.length ? trace.query('ipcTile', ipcRequest) : null,
    filter === '' ? null : trace.query('hitMarks', { ...request, filter }),
  ]);
  return { tile, samples, ipc, hits };
}

async function loadPath(trace: TraceHandle, viewport: Viewport): Promise<Pick<Content, 'path'>> {
  const request = { clock: viewport.view.clock, ...viewport.range, widthPx: viewport.plot.width };
  return { path: wantsPath(viewport) ? ifKnown(await trace.query('pathLine', request)) : null };
}

/** Lined up, ranks share no time at which a step starts. */
async function loadSteps(
  trace: TraceHandle,
  { view: { clock }, range, plot, frame }: Viewport,
): Promise<StepBand | null> {
  if (frame.skipsAnalyses || lineUpOf(clock)) return null;
  return trace.query('stepBand', { clock, ...range, widthPx: plot.width, mustWait: Boolean(frame.figure) });
}

/** Asks for all that a viewport shows, except what the picture before it already has. */
export async function loadContent(trace: TraceHandle, viewport: Viewport, before?: Picture | null): Promise<Content> {
  const kept = (isSame: typeof hasSameTile): Content | null =>
    before && isSame(before.viewport, viewport) ? before.content : null;
  const [{ tile, samples, ipc, hits }, { arrows }, { path }, steps, { selected, partners }, noted] = await Promise.all([
    kept(hasSameTile) ?? loadTiles(trace, viewport),
    kept(hasSameArrows) ?? loadArrows(trace, viewport),
    kept(hasSamePath) ?? loadPath(trace, viewport),
    kept(hasSameTile)?.steps ?? loadSteps(trace, viewport),
    kept(hasSameSelection) ?? loadSelection(trace, viewport),
    kept(hasSameNotes)?.noted ?? loadNoted(trace, viewport),
  ]);
  const clock = viewport.frame.figure && lineUpOf(viewport.view.clock);
  const lineUp = clock && (await trace.query('lineUp', clock));
  return { tile, samples, ipc, hits, arrows, path, steps, selected, partners, noted, lineUp };
}
