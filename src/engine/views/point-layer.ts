import { type Axis, toAxisNs, toLaneNs } from '../../model/clock.ts';
import { counterMeans, isCounting } from '../../model/counters.ts';
import type { Series } from '../../model/records.ts';
import type { Lane, NameId, Trace } from '../../model/trace.ts';
import { type CounterRow, type CounterTrace, STEP_NAME, type Tile, type TileRequest } from '../../protocol/tile.ts';
import { counterExtremes, forEachCluster, forEachInterval } from '../../zoom/points.ts';

const MIN_SPAN_PX = 2;

interface LaneSeries {
  lane: Lane;
  series: Series;
}

/** Draws the markers, steps and counters of one tile. */
export class PointLayer {
  private readonly clusters = {
    row: [] as number[],
    name: [] as number[],
    xPx: [] as number[],
    value: [] as number[],
    size: [] as number[],
  };
  private readonly spans = {
    row: [] as number[],
    name: [] as number[],
    leftPx: [] as number[],
    rightPx: [] as number[],
  };
  private readonly inView = new Set<NameId>();
  private readonly hidden: Set<NameId>;
  private readonly pxPerNs: number;
  private readonly cellNs: number;
  /** Each cell's latest cluster. It is the current name's and row's if it is not before their first. */
  private readonly clusterOfCell: Int32Array;

  constructor(
    private readonly trace: Trace,
    private readonly axis: Axis,
    private readonly request: TileRequest,
  ) {
    const clusterPx = Math.max(1, request.clusterPx);
    this.hidden = new Set(request.hidden);
    this.pxPerNs = request.widthPx / (request.toNs - request.fromNs);
    this.cellNs = clusterPx / this.pxPerNs;
    this.clusterOfCell = new Int32Array(Math.ceil(request.widthPx / clusterPx) + 3).fill(-1);
  }

  draw(): Pick<Tile, 'clusters' | 'markerSpans' | 'markersInView' | 'counters'> {
    for (const [row, { lanes }] of this.request.markerRows.entries()) {
      for (const [name, all] of this.seriesByName(lanes)) {
        this.addClusters(row, name, all);
        if (name !== STEP_NAME) this.addSpans(row, name, all);
      }
    }
    const { clusters, spans } = this;
    return {
      clusters: {
        count: clusters.row.length,
        row: new Int32Array(clusters.row),
        name: new Int32Array(clusters.name),
        xPx: new Float32Array(clusters.xPx),
        value: new Float64Array(clusters.value),
        size: new Int32Array(clusters.size),
      },
      markerSpans: {
        count: spans.row.length,
        row: new Int32Array(spans.row),
        name: new Int32Array(spans.name),
        leftPx: new Float32Array(spans.leftPx),
        rightPx: new Float32Array(spans.rightPx),
      },
      markersInView: [...this.inView].filter((name) => name !== STEP_NAME).sort((a, b) => a - b),
      counters: this.request.counterRows.map((row) => this.counterOf(row)),
    };
  }

  private seriesByName(lanes: number[]): Map<NameId, LaneSeries[]> {
    const byName = new Map<NameId, LaneSeries[]>();
    for (const index of lanes) {
      const lane = this.trace.lanes[index];
      for (const series of lane?.series ?? []) {
        const name = series.kind === 'step' ? STEP_NAME : lane.nameIds[series.name];
        if (series.kind === 'counter' || this.hidden.has(name)) continue;
        if (!byName.has(name)) byName.set(name, []);
        byName.get(name)?.push({ lane, series });
      }
    }
    return byName;
  }

  private rangeOf(lane: Lane): { fromNs: number; toNs: number } {
    const map = this.axis.maps[lane.index];
    // Rounding must not lose a point on the very edge.
    const slackNs = Math.min(0.5, 0.25 / this.pxPerNs);
    return { fromNs: toLaneNs(map, this.request.fromNs) - slackNs, toNs: toLaneNs(map, this.request.toNs) + slackNs };
  }

  private pxOf(lane: Lane, timeNs: number): number {
    return (toAxisNs(this.axis.maps[lane.index], timeNs) - this.request.fromNs) * this.pxPerNs;
  }

  private addClusters(row: number, name: NameId, all: LaneSeries[]): void {
    const { clusters, clusterOfCell } = this;
    const firstCluster = clusters.row.length;
    const firstCell = Math.floor(this.request.fromNs / this.cellNs) - 1;
    for (const { lane, series } of all) {
      const map = this.axis.maps[lane.index];
      const range = { ...this.rangeOf(lane), originNs: toLaneNs(map, 0), cellNs: this.cellNs / map.scale };
      forEachCluster(this.trace, series, range, (cell, firstNs, value, size) => {
        const xPx = this.pxOf(lane, firstNs);
        const known = clusterOfCell[cell - firstCell];
        if (known >= firstCluster) {
          clusters.size[known] += size;
          if (xPx < clusters.xPx[known]) [clusters.xPx[known], clusters.value[known]] = [xPx, value];
          return;
        }
        clusterOfCell[cell - firstCell] = clusters.row.push(row) - 1;
        clusters.name.push(name);
        clusters.xPx.push(xPx);
        clusters.value.push(value);
        clusters.size.push(size);
      });
    }
    if (clusters.row.length > firstCluster) this.inView.add(name);
  }

  private addSpans(row: number, name: NameId, all: LaneSeries[]): void {
    const { spans } = this;
    // Lanes that share a row would paint over each other, so the first that has any speaks for them.
    const spansBefore = spans.row.length;
    for (const { lane, series } of all) {
      if (spans.row.length > spansBefore && lane.process !== all[0].lane.process) break;
      forEachInterval(
        this.trace,
        series,
        { ...this.rangeOf(lane), leastNs: MIN_SPAN_PX / this.pxPerNs },
        (startNs, endNs) => {
          spans.row.push(row);
          spans.name.push(name);
          spans.leftPx.push(Math.max(-MIN_SPAN_PX, this.pxOf(lane, startNs)));
          spans.rightPx.push(Math.min(this.request.widthPx + MIN_SPAN_PX, this.pxOf(lane, endNs)));
        },
      );
    }
    if (spans.row.length > spansBefore) this.inView.add(name);
  }

  private counterOf(row: CounterRow): CounterTrace {
    const lane = this.trace.lanes[row.lane];
    const series = lane?.series[row.series];
    const { widthPx } = this.request;
    if (!series) {
      const nothing = (): Float32Array => new Float32Array(widthPx).fill(NaN);
      return { low: nothing(), high: nothing(), minValue: 0, maxValue: 0 };
    }
    if (series.mode !== undefined) {
      const means = counterMeans(this.trace, series, this.rangeOf(lane), widthPx);
      const known = means.filter((mean) => !Number.isNaN(mean));
      const [minValue, maxValue] = [Math.min, Math.max].map((extreme) => known.reduce((a, b) => extreme(a, b), 0));
      return { low: means, high: means, minValue, maxValue, isRate: isCounting(series.mode) };
    }
    return {
      ...counterExtremes(
        this.trace,
        series,
        { ...this.rangeOf(lane), lastNs: toLaneNs(this.axis.maps[lane.index], this.axis.durationNs) },
        widthPx,
      ),
      minValue: series.blocks.reduce((least, { minValue }) => Math.min(least, minValue), Infinity),
      maxValue: series.blocks.reduce((greatest, { maxValue }) => Math.max(greatest, maxValue), -Infinity),
    };
  }
}
