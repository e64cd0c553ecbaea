// Brings a view that version 0.1 saved onto its trace as it is read now.

import { formatRanks, parseRanks } from '../base/units.ts';
import type { FirstReading } from '../model/trace.ts';
import { shifted } from './compared-view.ts';
import type { EventId } from './events.ts';
import type { Note, TimeRange, ViewSettings } from './view.ts';

function eventIdNow({ lanes }: FirstReading, id: EventId): EventId | null {
  const lane = lanes[id.lane];
  return lane && (id.series === undefined ? lane.keepsCalls : lane.keepsPoints) ? { ...id, lane: lane.index } : null;
}

function ranksNow({ lanes }: FirstReading, isListed: (rank: number) => boolean): number[] {
  return [...new Set(lanes.flatMap((lane) => (lane && isListed(lane.formerRank) ? lane.rank : [])))];
}

/** With `isExact` false, events may have been lost then, so their numbers say nothing. */
export function upgradedView(reading: FirstReading, view: ViewSettings, isExact: boolean): ViewSettings {
  const move = (range: TimeRange): TimeRange => shifted(range, reading.shiftNs) as TimeRange;
  const keepsRanks = reading.lanes.every((lane) => !lane || lane.rank === lane.formerRank);
  const rankList = (list: string): string =>
    list === '' || keepsRanks ? list : formatRanks(ranksNow(reading, parseRanks(list)));
  const idNow = (id: EventId): EventId | null => (isExact ? eventIdNow(reading, id) : null);
  const notes = view.notes.map(({ text, range, event }): Note => {
    const id = event && idNow(event.id);
    return { text, range: move(range), event: id && { ...event, id, rawRange: move(event.rawRange) } };
  });
  return {
    ...view,
    range: view.range && move(view.range),
    ruler: view.ruler && move(view.ruler),
    rowWindow: keepsRanks ? view.rowWindow : null,
    ranks: rankList(view.ranks),
    markedRanks: rankList(view.markedRanks),
    openedRanks: keepsRanks ? view.openedRanks : ranksNow(reading, (rank) => view.openedRanks.includes(rank)),
    selection: view.selection && idNow(view.selection),
    clock: reading.wasUnaligned && (view.range || view.ruler || notes.length > 0) ? 'raw' : view.clock,
    notes,
  };
}
