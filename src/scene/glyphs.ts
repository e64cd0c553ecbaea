import { perObject } from '../base/maps.ts';
import type { TraceInfo } from '../protocol/info.ts';
import type { NameId } from '../protocol/vocabulary.ts';
import type { Theme } from './theme.ts';

const circle = Array.from({ length: 10 }, (_, i) => [
  Math.cos(i * 0.2 * Math.PI) * 0.85,
  Math.sin(i * 0.2 * Math.PI) * 0.85,
]).flat();

/** Markers differ in outline as well as colour, so they can be told apart in grey. */
const OUTLINES = [
  [0, -1.1, 1.1, 0, 0, 1.1, -1.1, 0],
  circle,
  [-1, -0.85, 1, -0.85, 0, 1],
  [-0.75, -0.75, 0.75, -0.75, 0.75, 0.75, -0.75, 0.75],
  [-1, 0.85, 1, 0.85, 0, -1],
];

/** Numbers a trace's marker names from 0, so that the first few differ the most. */
export const markerOrderOf = perObject((info: TraceInfo): Map<NameId, number> => {
  const ids = info.names.flatMap((name, id) => (name.markers > 0 ? [id] : []));
  return new Map(ids.map((id, place) => [id, place]));
});

export function markerColour(theme: Theme, order: number): string {
  return theme.markers[order % theme.markers.length];
}

export function glyphAt(order: number, x: number, y: number, radiusPx: number): number[] {
  return OUTLINES[order % OUTLINES.length].map((unit, i) => (i % 2 ? y : x) + unit * radiusPx);
}
