import { type JSX, useMemo } from 'react';
import { xOfTime } from '../../scene/viewport.ts';
import { IconButton } from '../shell/icons.tsx';
import { useSession } from '../state/session.ts';
import { changeView, useView } from '../state/view-store.ts';
import { useQuery } from '../use-query.ts';
import { EventFacts } from './event-facts.tsx';
import { showEvent } from './navigation.ts';
import { PartnerList } from './partner-list.tsx';
import { currentViewport } from './screen.ts';
import { EventSwatch } from './swatch.tsx';

const CARD_REACH_PX = 360;

/** The selected event. It floats over the timeline, so that a click does not move the rows under the pointer. */
export function Details(): JSX.Element | null {
  const session = useSession();
  const id = useView(({ view }) => view.selection);
  const clock = useView(({ view }) => view.clock);
  const event = useQuery('event', id ? { clock, id } : undefined).reply;
  const side = useMemo(() => {
    const viewport = currentViewport(session);
    if (!viewport || !event) return 'right';
    const [left, right] = [event.startNs, event.endNs].map((timeNs) => xOfTime(viewport, timeNs));
    const isUnderCard = (event.neverReturned ? left : right) > viewport.frame.widthPx - CARD_REACH_PX;
    return isUnderCard && left > viewport.plot.x + CARD_REACH_PX ? 'left' : 'right';
  }, [session, event]);
  if (!id || !event) return null;
  return (
    <aside className={`card details ${side}`} aria-label="Selected event" data-testid="details">
      <header>
        <h2 className="event-name" aria-live="polite">
          <EventSwatch event={event} />
          <span>{event.name}</span>
        </h2>
        <IconButton
          icon="focus"
          label="Zoom to this event"
          shortcut="F"
          onClick={() => showEvent(session, event, 'fill')}
        />
        <IconButton
          icon="close"
          label="Close the details"
          shortcut="Esc"
          onClick={() => changeView(session, { selection: null })}
        />
      </header>
      <EventFacts event={event} />
      {event.type === 'call' && <PartnerList event={event} />}
    </aside>
  );
}
