import { type JSX, useCallback, useSyncExternalStore } from 'react';
import { placeCard } from '../../scene/card-place.ts';
import { boxOfEvent, boxOfPoint } from '../../scene/selection.ts';
import { IconButton } from '../shell/icons.tsx';
import { CallStack } from '../stacks/call-stack.tsx';
import { useSession } from '../state/session.ts';
import { changeView, useView } from '../state/view-store.ts';
import { useQuery } from '../use-query.ts';
import { EventFacts } from './event-facts.tsx';
import { LineUpButtons } from './line-up.tsx';
import { showEvent } from './navigation.ts';
import { PartnerList } from './partner-list.tsx';
import { currentViewport, watchViewport } from './screen.ts';
import { EventSwatch } from './swatch.tsx';

/** The selected event. It floats over the timeline, so that a click does not move the rows under the pointer. */
export function Details(): JSX.Element | null {
  const session = useSession();
  const id = useView(({ view }) => view.selection);
  const clock = useView(({ view }) => view.clock);
  const event = useQuery('event', id ? { clock, id } : undefined).reply;
  const viewport = useSyncExternalStore(
    useCallback((onChange) => watchViewport(session, onChange), [session]),
    () => id && currentViewport(session),
  );
  if (!viewport || !event) return null;
  const box = event.type === 'call' ? boxOfEvent(viewport, event) : boxOfPoint(viewport, event);
  const isKernel = event.type === 'call' && viewport.info.lanes[event.id.lane]?.isGpuStream;
  const place = placeCard(viewport.plot, viewport.frame.heightPx, box);
  return (
    <aside className="card details" style={place} aria-label="Selected event" data-testid="details">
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
      {/* A kernel has so many arguments that its launch would be out of sight below them. */}
      {isKernel && <PartnerList event={event} />}
      <EventFacts event={event} />
      <LineUpButtons event={event} />
      {event.type === 'call' && <CallStack key={`${event.id.lane} ${event.id.row}`} call={event.id} />}
      {event.type === 'call' && !isKernel && <PartnerList event={event} />}
    </aside>
  );
}
