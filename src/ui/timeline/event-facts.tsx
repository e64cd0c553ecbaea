import { Fragment, type JSX } from 'react';
import { formatDuration, formatTime } from '../../base/units.ts';
import type { EventInfo } from '../../protocol/events.ts';
import { useTraceInfo } from '../state/session.ts';

/** Where and when an event was, and its arguments. */
export function EventFacts({ event, mostFields = Infinity }: { event: EventInfo; mostFields?: number }): JSX.Element {
  const info = useTraceInfo();
  const lane = info.lanes[event.id.lane];
  const process = lane && info.processes[lane.process];
  const place = [event.rank, process && process.laneCount > 1 && lane.label, process?.host].filter(
    (part) => part || part === 0,
  );
  const length = formatDuration(event.endNs - event.startNs);
  const facts = [
    { key: 'rank', value: place.join(' · ') },
    { key: event.type === 'call' ? 'start' : 'time', value: formatTime(event.startNs).replace(/( 000)+(?= \D)/, '') },
  ];
  if (event.neverReturned) facts.push({ key: 'duration', value: 'never returned' });
  else if (event.type === 'call' || event.endNs > event.startNs) facts.push({ key: 'duration', value: length });
  return (
    <dl className="facts">
      {[...facts, ...event.fields.slice(0, mostFields)].map(({ key, value }, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a trace may give one key twice
        <Fragment key={place}>
          <dt>{key}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
