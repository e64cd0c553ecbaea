import type { JSX } from 'react';
import type { EventInfo } from '../../protocol/events.ts';
import type { NameId } from '../../protocol/vocabulary.ts';
import { glyphAt, markerColour, markerOrderOf } from '../../scene/glyphs.ts';
import { colourOfFunction } from '../../scene/samples.ts';
import { useTheme } from '../shell/theme-choice.ts';
import { useTrace, useTraceInfo } from '../state/session.ts';

/** A call's colour or a marker's glyph, as the timeline draws it. */
export function Swatch({ name, isMarker = false }: { name: NameId; isMarker?: boolean }): JSX.Element {
  const info = useTraceInfo();
  const { theme } = useTheme();
  const order = markerOrderOf(info).get(name) ?? 0;
  return (
    <svg className="swatch" width="12" height="12" aria-hidden="true">
      {isMarker ? (
        <polygon points={glyphAt(order, 6, 6, 5).join(' ')} fill={markerColour(theme, order)} />
      ) : (
        <rect width="12" height="12" rx="2.5" fill={theme.shades[info.names[name]?.shade ?? 0]} />
      )}
    </svg>
  );
}

export function SampledSwatch(): JSX.Element {
  const { theme } = useTheme();
  return (
    <svg className="swatch" width="12" height="12" aria-hidden="true">
      {['one', 'two', 'three'].map((name, place) => (
        <rect key={name} x={4 * place} width="4" height="12" fill={colourOfFunction(theme, name)} />
      ))}
    </svg>
  );
}

export function EventSwatch({ event }: { event: EventInfo }): JSX.Element | null {
  const name = useTrace(({ info }) => info?.names.findIndex(({ text }) => text === event.name) ?? -1);
  const hasSwatch = name >= 0 && (event.type === 'call' || event.type === 'marker');
  return hasSwatch ? <Swatch name={name} isMarker={event.type === 'marker'} /> : null;
}
