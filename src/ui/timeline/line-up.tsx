import type { JSX } from 'react';
import { nameRanks } from '../../base/units.ts';
import type { EventId, EventInfo } from '../../protocol/events.ts';
import type { ClockChoice } from '../../protocol/info.ts';
import type { EventEdge } from '../../protocol/line-up.ts';
import { lineUpOf } from '../../protocol/line-up.ts';
import type { TimeRange } from '../../protocol/view.ts';
import { IconButton } from '../shell/icons.tsx';
import { notify, report } from '../state/page.ts';
import { type Session, useSession, useTrace } from '../state/session.ts';
import { currentView, resetView, useView } from '../state/view-store.ts';
import { useQuery } from '../use-query.ts';
import { askEvent } from './navigation.ts';

/** Changes the clock, and keeps one event where it is on screen. Places on the old clock leave the history. */
async function switchClockAround(session: Session, id: EventId, clock: ClockChoice): Promise<void> {
  const [before, after] = await Promise.all([askEvent(session, id), session.query('event', { clock, id })]);
  const byNs = (after?.startNs ?? 0) - (before?.startNs ?? 0);
  const moved = (range: TimeRange | null): TimeRange | null =>
    range && { fromNs: range.fromNs + byNs, toNs: range.toNs + byNs };
  const view = currentView(session);
  resetView(session, { ...view, clock, range: moved(view.range), ruler: moved(view.ruler) });
}

async function lineUpOn(session: Session, event: EventId, edge: EventEdge): Promise<void> {
  await switchClockAround(session, event, (await session.query('lineUp', { event, edge })).clock);
}

/** Lines up on the selected event, or goes back if that is how the ranks stand. */
export async function toggleLineUp(session: Session): Promise<void> {
  const { selection, clock } = currentView(session);
  const current = lineUpOf(clock)?.event;
  const isSame = !selection || JSON.stringify(selection) === JSON.stringify(current);
  if (current && isSame) await switchClockAround(session, current, 'aligned');
  else if (selection) await lineUpOn(session, selection, 'start');
  else notify('Select a call, a marker or a step first, to line the ranks up on it.');
}

export function LineUpButtons({ event }: { event: EventInfo }): JSX.Element | null {
  const session = useSession();
  const canLineUp = useTrace(({ status, info }) => status.phase === 'ready' && (info?.processes.length ?? 0) > 1);
  const clock = useView(({ view }) => view.clock);
  const around = { clock, fromNs: event.startNs, toNs: event.startNs + 1, widthPx: 1, mustWait: false };
  const isInStep = Boolean(useQuery('stepBand', canLineUp ? around : undefined).reply?.pieces.length);
  if (!canLineUp || event.type === 'counter') return null;
  const hasEnd = event.endNs > event.startNs && !event.neverReturned;
  const button = (edge: EventEdge, text: string): JSX.Element => (
    <button type="button" className="link" onClick={() => lineUpOn(session, event.id, edge).catch(report)}>
      {text}
    </button>
  );
  return (
    <p className="line-up" title="Shift each rank so that its own occurrence of this event is at zero (L)">
      <span className="quiet">Line up the ranks on</span>
      {button('start', hasEnd || event.neverReturned ? 'its start' : `this ${event.type}`)}
      {hasEnd && button('end', 'its end')}
      {isInStep && event.type !== 'step' && button('step', 'its step')}
    </p>
  );
}

/** Says what the ranks are lined up on, and undoes it. */
export function LineUpChip(): JSX.Element | null {
  const session = useSession();
  const lineUp = useView(({ view }) => lineUpOf(view.clock));
  const { reply } = useQuery('lineUp', lineUp ?? undefined);
  if (!lineUp) return null;
  const lacking = reply?.lacking.length ? `, except ${nameRanks(reply.lacking)}` : '';
  const text = reply ? `Lined up on ${reply.description}${lacking}` : 'Lined up';
  const undo = (): void => void switchClockAround(session, lineUp.event, 'aligned').catch(report);
  return (
    <div className="chip wide">
      <span title={text}>{text}</span>
      <IconButton icon="close" label="Back to the common clock" onClick={undo} />
    </div>
  );
}
