import { type JSX, useMemo, useState } from 'react';
import { countOf, formatCount, formatDuration } from '../../base/units.ts';
import type { TraceInfo } from '../../protocol/info.ts';
import { CallKind, type NameId } from '../../protocol/vocabulary.ts';
import { KIND_LABELS } from '../../scene/theme.ts';
import { useSession, useTraceInfo } from '../state/session.ts';
import { changeView, toggled, useView } from '../state/view-store.ts';
import { SampledSwatch, Swatch } from './swatch.tsx';

const NAMES_IN_A_LINE = 24;
const NAMES_AT_MOST = 300;
const LEADING_MARKERS = 4;

interface Entry {
  id: NameId;
  text: string;
  isMarker: boolean;
  hint: string;
}

const GPU_KINDS = [CallKind.gpuCompute, CallKind.gpuCommunication, CallKind.gpuCopy];

/** A few markers, then calls by their time with the runtime's states last, then the other markers. */
function entriesOf(info: TraceInfo): Entry[] {
  const names = info.names.map((name, id) => ({ ...name, id }));
  // On a GPU job, the longest kernel of each kind says what the colours of the streams mean.
  const byTime = names.toSorted((a, b) => b.timeNs - a.timeNs);
  const leading = GPU_KINDS.map((kind) => byTime.find((name) => name.kind === kind));
  const tierOf = (name: (typeof names)[number]): number =>
    leading.includes(name) ? -1 : Number(name.kind === CallKind.runtime);
  const calls = names
    .filter((name) => name.calls > 0)
    .sort((a, b) => tierOf(a) - tierOf(b) || b.timeNs - a.timeNs)
    .map(({ id, text, kind, calls: count, timeNs }) => {
      const hint = `${KIND_LABELS[kind]}: ${countOf(count, 'call')}, ${formatDuration(timeNs)}`;
      return { id, text, isMarker: false, hint };
    });
  const markers = names
    .filter((name) => name.markers > 0)
    .map(({ id, text, markers: count }) => ({ id, text, isMarker: true, hint: countOf(count, 'marker') }));
  return [...markers.slice(0, LEADING_MARKERS), ...calls, ...markers.slice(LEADING_MARKERS)];
}

export function Legend(): JSX.Element {
  const session = useSession();
  const info = useTraceInfo();
  const hidden = useView(({ view }) => view.hidden);
  const highlighted = useView(({ view }) => view.highlighted);
  const [isExpanded, setExpanded] = useState(false);
  const [filter, setFilter] = useState('');
  const entries = useMemo(() => entriesOf(info), [info]);
  const matching = isExpanded
    ? entries.filter(({ text }) => text.toLowerCase().includes(filter.toLowerCase()))
    : entries;
  const shown = matching.slice(0, isExpanded ? NAMES_AT_MOST : NAMES_IN_A_LINE);
  return (
    <section className={isExpanded ? 'legend expanded' : 'legend'} aria-label="Legend">
      <ul>
        {info.hasSamples && (
          <li className="sampled" title="Each function has a pale colour of its own. Point at one to see its name.">
            <SampledSwatch />
            Sampled functions
          </li>
        )}
        {shown.map(({ id, text, isMarker, hint }) => (
          <li key={`${isMarker} ${text}`} className={hidden.includes(text) ? 'is-hidden' : undefined}>
            <button
              type="button"
              className="key"
              aria-label={`Hide ${text}`}
              aria-pressed={hidden.includes(text)}
              title={hidden.includes(text) ? 'Show' : 'Hide'}
              onClick={() => changeView(session, { hidden: toggled(hidden, text) })}
            >
              <Swatch name={id} isMarker={isMarker} />
            </button>
            <button
              type="button"
              className="name"
              aria-label={`Highlight ${text}`}
              aria-pressed={highlighted.includes(text)}
              title={`${text}\n${hint}\nClick to highlight`}
              onClick={() => changeView(session, { highlighted: toggled(highlighted, text) })}
            >
              {text}
            </button>
          </li>
        ))}
        {isExpanded && matching.length > shown.length && (
          <li className="quiet">and {formatCount(matching.length - shown.length)} more</li>
        )}
      </ul>
      <div className="actions">
        {hidden.length + highlighted.length > 0 && (
          <button type="button" className="link" onClick={() => changeView(session, { hidden: [], highlighted: [] })}>
            Reset
          </button>
        )}
        {isExpanded && (
          <input
            type="search"
            aria-label="Filter the legend"
            placeholder="Filter"
            value={filter}
            onChange={(event) => setFilter(event.target.value)}
          />
        )}
        <button type="button" className="link" aria-expanded={isExpanded} onClick={() => setExpanded(!isExpanded)}>
          {isExpanded ? 'Fewer' : `All ${formatCount(entries.length)}`}
        </button>
      </div>
    </section>
  );
}
