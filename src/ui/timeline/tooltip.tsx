import type { JSX } from 'react';
import { useStore } from 'zustand';
import { SampleFacts } from '../stacks/frame-list.tsx';
import { useSession } from '../state/session.ts';
import { EventFacts } from './event-facts.tsx';
import { hoverOf } from './hover.ts';
import { screenOf } from './screen.ts';
import { EventSwatch } from './swatch.tsx';

const OFFSET_PX = 14;

export function Tooltip(): JSX.Element | null {
  const session = useSession();
  const { hover } = useStore(hoverOf(session));
  const { widthPx, heightPx } = useStore(screenOf(session));
  if (!hover) return null;
  const { x, y, event, sampled } = hover;
  const style = {
    ...(x < widthPx - 360 ? { left: x + OFFSET_PX } : { right: widthPx - x + OFFSET_PX }),
    ...(y < Math.max(heightPx / 2, heightPx - 220) ? { top: y + OFFSET_PX } : { bottom: heightPx - y + OFFSET_PX }),
  };
  return (
    <div className="card tooltip" role="tooltip" style={style}>
      {event && (
        <>
          <p className="event-name">
            <EventSwatch event={event} />
            <span>{event.name}</span>
          </p>
          <EventFacts event={event} mostFields={5} />
        </>
      )}
      {sampled.length > 0 && <SampleFacts frames={sampled} mostFrames={event ? 2 : 7} />}
    </div>
  );
}
