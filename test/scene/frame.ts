import { createCanvas } from '@napi-rs/canvas';
import type { TraceInfo } from '../../src/protocol/info.ts';
import type { Graphic } from '../../src/scene/graphics.ts';
import { measurerOf } from '../../src/scene/paint.ts';
import { THEMES } from '../../src/scene/theme.ts';
import type { Frame } from '../../src/scene/viewport.ts';

export const FRAME: Frame = {
  widthPx: 1200,
  heightPx: 700,
  pixelRatio: 1,
  theme: THEMES.light,
  measureText: measurerOf(createCanvas(1, 1).getContext('2d')),
  figure: null,
};

export function flatten(graphics: Graphic[]): Graphic[] {
  return graphics.flatMap((graphic) => (graphic.type === 'group' ? flatten(graphic.graphics) : [graphic]));
}

export function textsOf(graphics: Graphic[]) {
  return flatten(graphics).flatMap((graphic) => (graphic.type === 'text' ? [graphic.text] : []));
}

/** As much of a trace's description as a layout reads: ranks with the same threads, each as deep as given. */
export function infoOf(rankCount: number, depths = [1]) {
  const ranks = Array.from({ length: rankCount }, (_, rank) => rank);
  return {
    durationNs: { aligned: 1e9, raw: 1e9 },
    processes: ranks.map((rank) => ({ rank, firstLane: rank * depths.length, laneCount: depths.length })),
    lanes: ranks.flatMap((process) =>
      depths.map((depthCount, thread) => ({ process, label: `thread ${thread}`, depthCount, series: [] })),
    ),
    missingRanks: [],
    names: [],
  } as unknown as TraceInfo;
}
