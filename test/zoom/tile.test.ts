import { expect, test } from 'vitest';
import { tileOf } from '../../src/engine/views/tile.ts';
import { axisOf } from '../../src/model/clock.ts';
import type { LaneWriter } from '../../src/model/lane-writer.ts';
import type { StringTable } from '../../src/model/strings.ts';
import { STEP_NAME } from '../../src/protocol/tile.ts';
import { buildTrace } from '../support/load.ts';
import { BLUE, pixelAt, RED, tileRequest } from '../support/tiles.ts';

const END_NS = 10_000_000;

function tileOfLanes(
  laneCount: number,
  write: (lane: LaneWriter, strings: StringTable, rank: number) => void,
  more = {},
) {
  const trace = buildTrace((builder) => {
    for (let rank = 0; rank < laneCount; rank++) {
      write(builder.lane(Object.assign(builder.process(`${rank}`), { rank }), 0), builder.strings, rank);
    }
  });
  const lanes = trace.lanes.map(({ index }) => index);
  const request = tileRequest({
    toNs: END_NS,
    bands: [{ lanes, depth: -1, topPx: 0, heightPx: 20 }],
    markerRows: [{ lanes }],
    ...more,
  });
  return { tile: tileOf(trace, axisOf(trace, null), request, 0), request };
}

function busyWithShortWaits(lane: LaneWriter, strings: StringTable) {
  const [send, wait] = ['MPI_Send', 'MPI_Wait'].map((name) => strings.nameOf(name));
  for (let at = 0; at < END_NS; at += 100) {
    lane.call(wait, at, at + 10);
    lane.call(send, at + 10, at + 60);
  }
}

test('many short waits keep their share of a tall row', () => {
  const { tile, request } = tileOfLanes(1, busyWithShortWaits);
  const column = Array.from({ length: 20 }, (_, y) => pixelAt(tile, request, 50, y));
  const count = (colour: number) => column.filter(({ rgb, alpha }) => rgb === colour && alpha === 255).length;
  expect([count(RED), count(BLUE)].map((px, i) => Math.abs(px - [2, 10][i]) <= 1)).toEqual([true, true]);
  expect(column.slice(0, 7).map(({ alpha }) => alpha)).toEqual(new Array(7).fill(0));
});

test('a hidden call leaves the picture, and a highlight dims the others', () => {
  const hidden = tileOfLanes(1, busyWithShortWaits, { hidden: [0] });
  expect(hidden.tile.callsInView).toEqual([1]);
  expect(pixelAt(hidden.tile, hidden.request, 50, 15).alpha).toBe(0);
  const highlighted = tileOfLanes(1, busyWithShortWaits, { highlighted: [1], dimColour: 0x808080 });
  expect([19, 15].map((y) => pixelAt(highlighted.tile, highlighted.request, 50, y).rgb)).toEqual([RED, 0x808080]);
});

test('ranks that share a row of pixels mix their colours by time', () => {
  const lanes = [0, 1, 2, 3];
  const { tile, request } = tileOfLanes(
    4,
    (lane, strings, rank) => lane.call(strings.nameOf(rank ? 'MPI_Send' : 'MPI_Wait'), 0, END_NS),
    {
      bands: [{ lanes, depth: -1, topPx: 3, heightPx: 1 }],
    },
  );
  expect(pixelAt(tile, request, 50, 3)).toEqual({ rgb: 0x4000bf, alpha: 255 });
  expect(pixelAt(tile, request, 50, 4).alpha).toBe(0);
});

test('a lone call of no duration still shows', () => {
  const write = (lane: LaneWriter, strings: StringTable) => {
    lane.marker(strings.idOf('start'), 0);
    lane.call(strings.nameOf('MPI_Wait'), END_NS / 2 + 5, END_NS / 2 + 5);
  };
  expect(tileOfLanes(1, write).tile.bars.count).toBe(1);
  const { tile, request } = tileOfLanes(1, write, { maxBars: 0 });
  expect(pixelAt(tile, request, 50, 19).rgb).toBe(RED);
});

test('a lone marker stays apart from a dense series, whose clusters count every marker', () => {
  const { tile } = tileOfLanes(2, (lane, strings, rank) => {
    for (let at = 0; at < END_NS; at += 500) lane.marker(strings.idOf('dense'), at, 1);
    if (rank === 1) lane.marker(strings.idOf('lone'), 2_500_000, 7);
    lane.step(5_000_000, 1);
  });
  const { name, size, xPx, value, count } = tile.clusters;
  const clusters = Array.from({ length: count }, (_, i) => ({
    name: name[i],
    size: size[i],
    xPx: xPx[i],
    value: value[i],
  }));
  expect(clusters.filter((cluster) => cluster.name === 0).map((cluster) => cluster.size)).toEqual(
    new Array(10).fill(4000),
  );
  expect(clusters.filter((cluster) => cluster.name !== 0)).toEqual(
    expect.arrayContaining([
      { name: 1, size: 1, xPx: 25, value: 7 },
      { name: STEP_NAME, size: 2, xPx: 50, value: 1 },
    ]),
  );
});

test('a value followed by 0 spans its interval, also when both ends are out of view', () => {
  const write = (lane: LaneWriter, strings: StringTable) => {
    for (const [at, value] of [
      [0, 3],
      [1e6, 1],
      [9e6, 0],
      [9.5e6, 2],
    ])
      lane.marker(strings.idOf('80000'), at, value);
  };
  expect(tileOfLanes(1, write).tile.markerSpans).toMatchObject({
    leftPx: new Float32Array([10]),
    rightPx: new Float32Array([90]),
  });
  expect(tileOfLanes(1, write, { fromNs: 4e6, toNs: 5e6 }).tile.markerSpans.count).toBe(1);
});

test('a counter keeps a spike narrower than a pixel, and holds its value between samples', () => {
  const { tile } = tileOfLanes(
    1,
    (lane, strings) => {
      for (let at = 0; at < END_NS / 2; at += 20) lane.counter(strings.idOf('queue'), at, at === 1_234_560 ? 99 : 5);
      lane.reach(END_NS);
    },
    { counterRows: [{ lane: 0, series: 0 }] },
  );
  const [{ low, high, maxValue }] = tile.counters;
  expect([maxValue, [...high].filter((value) => value === 99).length, low[90], high[90]]).toEqual([99, 1, 5, 5]);
});
