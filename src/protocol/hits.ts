// The calls and markers that pass a filter on the columns of the `events` table.
import type { ClockChoice } from './info.ts';
import type { PageCursor } from './rows/paged-tables.ts';
import type { Bars, TileRequest } from './tile.ts';

export interface HitCountRequest {
  clock: ClockChoice;
  ranks: string;
  filter: string;
  cursor: PageCursor;
}

/** Of one stretch of the work, which goes on at `next`. */
export interface HitCount {
  count: number;
  next: PageCursor | null;
  progress: number;
}

export interface HitMarksRequest extends TileRequest {
  filter: string;
}

/** As in a `Tile`, but of the hits alone. */
export interface HitMarks {
  raster: Uint8ClampedArray<ArrayBuffer>;
  bars: Bars;
}

export interface HitQueries {
  hitCount(request: HitCountRequest): HitCount;
  hitMarks(request: HitMarksRequest): HitMarks;
}
