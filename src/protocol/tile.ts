import type { NameId } from '../model/trace.ts';
import type { ClockChoice } from './info.ts';

/** As a band's depth: the innermost call at each time. */
export const ALL_DEPTHS = -1;

/** A strip of the picture that shows calls. Its pixels are whole, and bands do not overlap. */
export interface CallBand {
  /** Several lanes, for ranks that share a row of pixels, are averaged. */
  lanes: number[];
  depth: number;
  topPx: number;
  heightPx: number;
}

/** A row whose markers and steps are wanted, over all of these lanes. */
export interface MarkerRow {
  lanes: number[];
}

export interface CounterRow {
  lane: number;
  /** An index into the lane's series. */
  series: number;
}

/** One picture of the timeline. Pixels are the raster's own, so scale them for a dense screen or a large figure. */
export interface TileRequest {
  clock: ClockChoice;
  fromNs: number;
  toNs: number;
  widthPx: number;
  heightPx: number;
  bands: CallBand[];
  markerRows: MarkerRow[];
  counterRows: CounterRow[];
  /** Markers of one name within a cell this wide become one cluster. Cells are fixed in time, so panning keeps them. */
  clusterPx: number;
  /** 0xRRGGBB for each `Name.shade`. */
  palette: number[];
  /** When any names are highlighted, all others take this colour. */
  dimColour: number;
  /** Calls and markers. */
  hidden: NameId[];
  highlighted: NameId[];
  /** At most this many bars; the rest goes into the raster. 0 gives a raster alone, as for the overview strip. */
  maxBars: number;
}

/** Stretches of one call that are wide or sparse enough to be shapes. They are not in the raster. */
export interface Bars {
  count: number;
  band: Int32Array;
  name: Int32Array;
  /** Clipped to just outside the picture. A call of no duration has no width: give it a hairline. */
  leftPx: Float32Array;
  rightPx: Float32Array;
}

/** A call that never returned, to be hatched from here to the right edge, over the raster and the bars. */
export interface OpenBar {
  band: number;
  name: NameId;
  leftPx: number;
}

/** The stretch that the recorder dropped from a band's lane, clipped to the picture. */
export interface DroppedBar {
  band: number;
  lane: number;
  leftPx: number;
  rightPx: number;
  callCount: number;
}

export interface Clusters {
  count: number;
  /** An index into `markerRows`. */
  row: Int32Array;
  /** `STEP_NAME` for step boundaries. */
  name: Int32Array;
  /** Where the cluster's first marker is, and that marker's value (NaN for none). */
  xPx: Float32Array;
  value: Float64Array;
  size: Int32Array;
}

export const STEP_NAME = -1;

/** Intervals from a marker's value to its closing 0, those at least 2 px wide. */
export interface MarkerSpans {
  count: number;
  row: Int32Array;
  name: Int32Array;
  leftPx: Float32Array;
  rightPx: Float32Array;
}

/** The least and the greatest value in each column of pixels; NaN before the first sample. */
export interface CounterTrace {
  low: Float32Array;
  high: Float32Array;
  /** Over the whole series; for a counter with a mode, over the picture. */
  minValue: number;
  maxValue: number;
  /** Its values are per second. */
  isRate?: boolean;
}

export interface Tile {
  /** `Status.traceRevision` when it was drawn. */
  traceRevision: number;
  /**
   * RGBA, not premultiplied, `widthPx` by `heightPx`; clear outside calls; null when all is in `bars`. In a tall band
   * a column stacks its calls from the bottom by their share of its time; in a thin one it mixes their colours.
   */
  raster: Uint8ClampedArray<ArrayBuffer> | null;
  bars: Bars;
  openBars: OpenBar[];
  droppedBars: DroppedBar[];
  clusters: Clusters;
  markerSpans: MarkerSpans;
  /** One for each of `counterRows`. */
  counters: CounterTrace[];
  /** For a legend: the calls in view, those with the most time first, and the markers in view. */
  callsInView: NameId[];
  markersInView: NameId[];
}
