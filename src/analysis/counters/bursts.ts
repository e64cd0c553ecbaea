// A burst is a stretch in which a thread computes: from the end of one call of MPI, I/O or the runtime to the start
// of the next. It is Paraver's "Running" state. A thread that never calls MPI computes only inside its regions.
import { CallKind } from '../../model/call-kind.ts';
import { isGpuStream } from '../../model/gpu-streams.ts';
import { blockOf, firstBlockIn, type Stretch } from '../../model/scan.ts';
import type { Lane } from '../../model/trace.ts';
import { type Context, countVerbs } from '../base/context.ts';
import { mainLaneOf } from '../base/mpi-span.ts';

/** In time order, and in the lane's own time. */
export interface Bursts {
  startsNs: number[];
  endsNs: number[];
}

class BurstFinder {
  private found: Bursts = { startsNs: [], endsNs: [] };
  /** The calls that are open, outermost first. */
  private readonly endsNs: number[] = [];
  private readonly areUseful: boolean[] = [];
  /** NaN outside a burst. */
  sinceNs = NaN;

  constructor(
    private readonly computesOutside: boolean,
    private nowNs: number,
  ) {
    this.switchTo(computesOutside, nowNs);
  }

  enter(startNs: number, endNs: number, isUseful: boolean): void {
    this.leaveUntil(startNs);
    this.endsNs.push(endNs);
    this.areUseful.push(isUseful);
    this.switchTo(isUseful, startNs);
  }

  leaveUntil(timeNs: number): void {
    const { endsNs, areUseful } = this;
    while (endsNs.length > 0 && endsNs[endsNs.length - 1] <= timeNs) {
      areUseful.pop();
      this.switchTo(areUseful.at(-1) ?? this.computesOutside, endsNs.pop() as number);
    }
  }

  switchTo(isUseful: boolean, timeNs: number): void {
    this.nowNs = Math.max(this.nowNs, timeNs);
    if (isUseful && Number.isNaN(this.sinceNs)) this.sinceNs = this.nowNs;
    if (isUseful) return;
    if (this.nowNs > this.sinceNs) {
      this.found.startsNs.push(this.sinceNs);
      this.found.endsNs.push(this.nowNs);
    }
    this.sinceNs = NaN;
  }

  take(): Bursts {
    const { found } = this;
    this.found = { startsNs: [], endsNs: [] };
    return found;
  }
}

function* walkFrom(context: Context, lane: Lane, first: number, toNs: number): Generator<Bursts> {
  const { trace, semantics } = context;
  const { kinds } = lane.strings;
  const isMain =
    countVerbs([lane], semantics, /./) > 0 || mainLaneOf(context, trace.processes[lane.process].lanes) === lane;
  const finder = new BurstFinder(isMain, first === 0 ? lane.fromNs : lane.blocks[first].fromNs);
  for (let index = first; index < lane.blocks.length; index++) {
    const { startNs, durationNs, name, carried, count } = blockOf(trace, lane, index);
    for (let call = index === first ? 0 : carried; call < count; call++)
      finder.enter(startNs[call], startNs[call] + durationNs[call], kinds[name[call]] === CallKind.region);
    const isLast = index === lane.blocks.length - 1;
    finder.leaveUntil(isLast ? Infinity : lane.blocks[index].toNs);
    if (isLast) finder.switchTo(false, lane.toNs);
    yield finder.take();
    if (lane.blocks[index].toNs > toNs && !(finder.sinceNs <= toNs)) return;
  }
}

/** Whole bursts, a block's worth at a time: all that touch the stretch, and none that do not. */
export function* burstsOf(context: Context, lane: Lane, stretch: Stretch): Generator<Bursts> {
  if (lane.blocks.length === 0 || isGpuStream(lane)) return;
  const wanted = Math.min(lane.blocks.length - 1, firstBlockIn(lane, stretch));
  // A walk from the middle cuts the burst that it starts in. If that is a wanted one, the walk starts again earlier.
  for (let back = 1, isCut = true; isCut; back *= 4) {
    const first = Math.max(0, wanted - back);
    isCut = false;
    for (const { startsNs, endsNs } of walkFrom(context, lane, first, stretch.toNs)) {
      isCut = first > 0 && startsNs[0] === lane.blocks[first].fromNs && endsNs[0] > stretch.fromNs;
      if (isCut) break;
      const from = endsNs.findIndex((ns) => ns > stretch.fromNs);
      const to = startsNs.findLastIndex((ns) => ns < stretch.toNs) + 1;
      if (from < 0 || from >= to) continue;
      // Where a recorder dropped calls, nothing is known of the thread.
      yield withoutGap(
        { startsNs: startsNs.slice(from, to), endsNs: endsNs.slice(from, to) },
        droppedOf(context, lane),
      );
    }
  }
}

function droppedOf({ trace }: Context, lane: Lane): Stretch | undefined {
  return trace.processes[lane.process].gap?.lanes.find((own) => own.lane === lane.key);
}

function withoutGap(bursts: Bursts, gap: Stretch | undefined): Bursts {
  if (!gap) return bursts;
  const isKnown = (_: number, at: number): boolean =>
    bursts.endsNs[at] <= gap.fromNs || bursts.startsNs[at] >= gap.toNs;
  return { startsNs: bursts.startsNs.filter(isKnown), endsNs: bursts.endsNs.filter(isKnown) };
}
