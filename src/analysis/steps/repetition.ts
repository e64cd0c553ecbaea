// The loops of every rank, the ranks that behave alike, and the steps on which they agree.

import { addTo } from '../../base/maps.ts';
import { clamp, median } from '../../base/numbers.ts';
import { lowerBound } from '../../base/search.ts';
import { nameRanks } from '../../base/units.ts';
import { type Axis, toAxisNs } from '../../model/clock.ts';
import type { Process } from '../../model/trace.ts';
import type { LoopRow } from '../../protocol/steps.ts';
import type { Context } from '../base/context.ts';
import { mainLaneOf } from '../base/mpi-span.ts';
import { CallSiteNumbers } from './call-sites.ts';
import { type LaneCalls, laneCallsOf } from './lane-calls.ts';
import { callsIn, findLoops, innerLoopsOf, iterationsOf, type Loop, type Loops } from './loops.ts';
import { type StepCut, stepCutsOf, timeIn } from './step-loop.ts';

const MAX_LISTED_LOOPS = 30;
const MAX_NAMED_CALLS = 8;
/** A shorter loop that most ranks do not share is chance. */
const LEAST_STEPS_OF_A_FEW = 5;
const LEAST_UNREMARKED_COVER = 0.6;
const LASTING_STEPS = 7;
const LEAST_SLIP_STEPS = 0.9;
/** Left to itself, a rank with under half of the work would take under half of the time for a step. */
const LEAST_HELD_PACE = 0.75;

export interface Repetition {
  loops: LoopRow[];
  /** For the ranks that agree on the steps, the clearest first: their edges, in recorded time. */
  edgesNs: Map<Process, Float64Array>;
  explanation: string;
}

function bodyText({ names }: LaneCalls, loops: Loops, loop: Loop): string {
  const calls: string[] = [];
  for (const symbol of callsIn(loops, loop.body)) {
    if (calls.length === MAX_NAMED_CALLS) return `${calls.join(', ')}, …`;
    calls.push(names[symbol]);
  }
  return calls.join(', ');
}

/** The longest loops, each before those inside it. */
function loopRowsOf(sequence: LaneCalls, loops: Loops, rank: number): LoopRow[] {
  const timed = loops.bySymbol.flatMap((loop) =>
    loop && iterationsOf(loop) > 2 ? { loop, timeNs: timeIn(sequence, loop) } : [],
  );
  const longest = new Map(
    timed
      .sort((a, b) => b.timeNs - a.timeNs)
      .slice(0, MAX_LISTED_LOOPS)
      .map(({ loop, timeNs }) => [loop, timeNs]),
  );
  const rows: LoopRow[] = [];
  const list = (loop: Loop, depth: number): void => {
    const timeNs = longest.get(loop);
    if (timeNs === undefined) return;
    longest.delete(loop);
    rows.push({
      ranks: [rank],
      depth,
      calls: bodyText(sequence, loops, loop),
      runs: loop.runs.length,
      iterations: iterationsOf(loop),
      timeNs,
    });
    for (const inner of innerLoopsOf(loops, loop)) list(inner, depth + 1);
  };
  const inner = new Set([...longest.keys()].flatMap((loop) => innerLoopsOf(loops, loop)));
  const byStart = [...longest.keys()].sort((a, b) => a.runs[0].edges[0] - b.runs[0].edges[0]);
  for (const loop of byStart) if (!inner.has(loop)) list(loop, 0);
  return rows;
}

/** The number of steps that the ranks with most work find likeliest, unless some rank sees checkpoints between its steps. */
function agreedEdgeCount(cuts: StepCut[][]): number {
  const votes = new Map<number, number>();
  const likeliest = cuts.flatMap((own) => own.slice(-1));
  const allWorkNs = likeliest.reduce((sum, { workNs }) => sum + workNs, 0);
  for (const { edgesNs, workNs, hasCheckpoints } of likeliest)
    addTo(votes, edgesNs.length, hasCheckpoints ? allWorkNs : workNs);
  const [edgeCount = 0] = [...votes].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  const agreeing = cuts.filter((own) => own.some(({ edgesNs }) => edgesNs.length === edgeCount));
  return edgeCount > LEAST_STEPS_OF_A_FEW || 2 * agreeing.length >= cuts.length ? edgeCount : 0;
}

/**
 * A rank with little work has no computation to check its steps by, and may have the right count by chance. If it keeps
 * pace with the model, it is held by it, so a lasting change in its lead means that its numbers have slipped.
 */
function slipsAgainst(modelNs: Float64Array, ownNs: Float64Array): boolean {
  const leads = ownNs.map((ns, edge) => {
    const step = clamp(lowerBound(modelNs, ns) - 1, 0, modelNs.length - 2);
    return step + (ns - modelNs[step]) / (modelNs[step + 1] - modelNs[step]) - edge;
  });
  const pace = 1 + median(leads.subarray(1).map((lead, step) => lead - leads[step]));
  let [least, most] = [Infinity, -Infinity];
  for (let from = 0; from + LASTING_STEPS <= leads.length; from += LASTING_STEPS) {
    const lead = median(leads.subarray(from, from + LASTING_STEPS));
    [least, most] = [Math.min(least, lead), Math.max(most, lead)];
  }
  return pace > LEAST_HELD_PACE && most - least > LEAST_SLIP_STEPS;
}

export async function findRepetition(context: Context, { maps }: Axis): Promise<Repetition> {
  const { processes } = context.trace;
  const sites = new CallSiteNumbers();
  const alike = new Map<string, LoopRow[]>();
  const cuts = processes.map((): StepCut[] => []);
  for (const { index, rank, lanes } of processes) {
    const lane = mainLaneOf(context, lanes);
    if (!lane) continue;
    const sequence = await laneCallsOf(context, lane, sites);
    const loops = await findLoops(sequence.symbols, sequence.names.length, context.pacer);
    cuts[index] = stepCutsOf(sequence, loops).map((cut) => ({
      ...cut,
      edgesNs: cut.edgesNs.map((ns) => ns + lane.shiftNs),
    }));
    const rows = loopRowsOf(sequence, loops, rank);
    const key = JSON.stringify(rows.map(({ depth, calls, iterations }) => [depth, calls, iterations]));
    for (const [i, row] of alike.get(key)?.entries() ?? [])
      row.timeNs += (rows[i].timeNs - row.timeNs) / row.ranks.push(rank);
    if (!alike.has(key)) alike.set(key, rows);
  }
  const edgeCount = agreedEdgeCount(cuts);
  const counting = processes.flatMap((process) => {
    const cut = cuts[process.index].find(({ edgesNs }) => edgesNs.length === edgeCount);
    const [lane] = process.lanes;
    return cut ? { process, cut, axisNs: cut.edgesNs.map((ns) => toAxisNs(maps[lane.index], ns - lane.shiftNs)) } : [];
  });
  // The rank with most work has the clearest steps, so it is the model for the others.
  const [model] = counting.sort((a, b) => b.cut.workNs - a.cut.workNs);
  const agreeing = counting.filter(
    ({ cut, axisNs }) => cut.isUniform || 2 * cut.workNs > model.cut.workNs || !slipsAgainst(model.axisNs, axisNs),
  );
  const edgesNs = new Map(agreeing.map(({ process, cut }) => [process, cut.edgesNs]));
  const others = processes.filter((process) => !edgesNs.has(process)).map(({ rank }) => rank);
  const cover = agreeing[0]?.cut.cover;
  const explanation =
    agreeing.length === 0
      ? 'The calls of this run do not repeat, so it has no time steps. To mark them yourself, call rankline_step().'
      : `These steps were found from the repetition of the calls; the first call of each is usually ${agreeing[0].cut.firstCall}.` +
        (cover < LEAST_UNREMARKED_COVER
          ? ` They cover only ${Math.round(100 * cover)}% of the run, so they may be the loop of one phase.`
          : '') +
        (others.length > 0
          ? ` On ${nameRanks(others)} the calls repeat differently, so the times of rank ${agreeing[0].process.rank}'s steps stand in.`
          : '');
  return { loops: [...alike.values()].flat(), edgesNs, explanation };
}
