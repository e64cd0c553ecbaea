// The flags that choose what a figure or a shared file shows.

import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '../base/errors.ts';
import { formatDuration, nameRanks, parseDuration, parseRanks } from '../base/units.ts';
import type { TraceInfo } from '../protocol/info.ts';
import type { LineUp } from '../protocol/line-up.ts';
import { commonClock, lineUpOf } from '../protocol/line-up.ts';
import { decodeView, type SavedView, viewOn } from '../protocol/saved-view.ts';
import { DEFAULT_VIEW, type TimeRange, type ViewSettings, visibleRange, wholeRange } from '../protocol/view.ts';
import { noViewMessage, viewOfFigure } from '../scene/export/figure.ts';
import { fileError } from './system-errors.ts';

export interface ViewFlags {
  from?: string;
  to?: string;
  ranks?: string;
  view?: string;
  criticalPath?: boolean;
}

export function addViewOptions(command: Command): Command {
  return command
    .option('--from <time>', 'from this time on, like 1.5s, counted from the start of the trace')
    .option('--to <time>', 'up to this time')
    .option('--ranks <list>', 'only these ranks, like 0-3,8')
    .option('--critical-path', 'draw the critical path')
    .option('--view <link or figure>', 'start from the view in a link, or in a figure that Rankline made');
}

function readView(source: string): SavedView {
  const code = /(?:^|#)(v=\d+(?:&.*)?)$/.exec(source)?.[1];
  if (code !== undefined) return decodeView(code, 'the link');
  try {
    const saved = viewOfFigure(readFileSync(source), source);
    if (!saved) throw new InputError(noViewMessage(source));
    return saved;
  } catch (error) {
    throw fileError(source, error);
  }
}

function rangeOn(info: TraceInfo, view: ViewSettings, askedFromNs?: number, askedToNs?: number): TimeRange {
  const whole = wholeRange(info, view.clock);
  const fromNs = askedFromNs ?? visibleRange(info, view).fromNs;
  const toNs = Math.min(askedToNs ?? visibleRange(info, view).toNs, whole.toNs);
  if (fromNs >= whole.toNs) {
    const length = formatDuration(lineUpOf(view.clock)?.toNs ?? info.durationNs[commonClock(view.clock)]);
    throw new InputError(
      `${info.title}: --from ${formatDuration(fromNs)} is beyond its end; ${lineUpOf(view.clock) ? 'lined up, it ends at' : 'it lasts'} ${length}`,
    );
  }
  if (fromNs < 0 && !lineUpOf(view.clock)) throw new InputError('--from can be negative only with --line-up');
  if (fromNs >= toNs) throw new InputError('--from must be before --to');
  return { fromNs, toNs };
}

/** Lined up on an event, times before it are negative. */
function parseTime(text: string): number {
  return text.startsWith('-') ? -parseDuration(text.slice(1)) : parseDuration(text);
}

type ViewFor = (info: TraceInfo, lineUp?: LineUp) => ViewSettings;

/** Checks the flags at once, before a long read, and gives the way to apply them to the trace. */
export function viewFromFlags({ from, to, ranks, view: source, criticalPath }: ViewFlags): ViewFor {
  const [fromNs, toNs] = [from, to].map((time) => (time === undefined ? undefined : parseTime(time)));
  const isWanted = parseRanks(ranks ?? '');
  const given = source === undefined ? null : readView(source);
  return (info, lineUp) => {
    const saved = given ?? (info.sharedView ? decodeView(info.sharedView, info.title) : null);
    let view = saved ? viewOn(info, saved) : DEFAULT_VIEW;
    if (!view) throw new InputError(`${source}: it shows another trace (${saved?.title}), not ${info.title}`);
    if (lineUp) view = { ...view, clock: lineUp, range: null, ruler: null };
    if (fromNs !== undefined || toNs !== undefined) view = { ...view, range: rangeOn(info, view, fromNs, toNs) };
    if (criticalPath) view = { ...view, showsCriticalPath: true };
    if (ranks === undefined) return view;
    const present = info.processes.map(({ rank }) => rank);
    if (!present.some(isWanted))
      throw new InputError(`${info.title}: it has none of the ranks ${ranks}, only ${nameRanks(present)}`);
    return { ...view, ranks, rowWindow: null };
  };
}
