// Cuts each rank's actions into the start, the steps and the end, and finds the steps that can be repeated or skipped.

import type { StepStarts } from '../../analysis/steps/steps.ts';
import { lowerBound } from '../../base/search.ts';
import { type Action, placeIn, type RankReplay } from './actions.ts';
import { cleanCuts } from './clean-cuts.ts';
import { channelOf, isReal } from './partners.ts';

export interface Phases {
  /** By rank: the start, then each step, then the end. */
  byRank: Action[][][];
  stepCount: number;
  /** By step: no message, request, collective or communicator reaches into it or out of it. */
  isRepeatable: boolean[];
}

/** For the start of each step and the end of the last: the number of actions before it. */
function cutsOf(actions: Action[], { timesNs, endNs }: StepStarts, stepCount: number): number[] {
  const cuts: number[] = [];
  for (const [at, { verb, startNs, durationNs }] of actions.entries()) {
    // A call belongs to the step in which its middle lies, since a step's edge is where a call starts or ends.
    const atNs = startNs + durationNs / 2;
    const phase = verb === 'finish' || atNs > endNs ? stepCount + 1 : lowerBound(timesNs, atNs + 0.25);
    while (cuts.length < phase) cuts.push(at);
  }
  return cuts;
}

/** Counts what is begun and not ended, by kind of thing. */
class Balance {
  private readonly counts = new Map<unknown, number>();

  get isEven(): boolean {
    return this.counts.size === 0;
  }

  add(key: unknown, change: number): void {
    const count = (this.counts.get(key) ?? 0) + change;
    if (count === 0) this.counts.delete(key);
    else this.counts.set(key, count);
  }
}

function phasesAt(ranks: RankReplay[], cuts: number[][]): Phases {
  const stepCount = cuts.length - 1;
  const byRank = ranks.map(({ actions }, rank) =>
    Array.from({ length: stepCount + 2 }, (_, phase) => actions.slice(cuts[phase - 1]?.[rank], cuts[phase]?.[rank])),
  );
  const underWay = new Balance();
  const isRepeatable: boolean[] = [];
  for (let phase = 0; phase <= stepCount; phase++) {
    const wasEven = underWay.isEven;
    const handles = new Balance();
    for (const [rank, phases] of byRank.entries()) {
      for (const { verb, ends = [], request, completes = [], collective, group, creation, file } of phases[phase]) {
        for (const end of ends) {
          if (isReal(end) && end.group) underWay.add(channelOf(end, placeIn(end.group, rank)), end.isSend ? 1 : -1);
          if (end.request?.maker) underWay.add(end.request, 1);
        }
        if (request?.maker) handles.add(request, 1);
        else if (request?.isCompleted && verb !== 'Cancel') underWay.add(request, 1);
        for (const done of completes) (done.maker && verb === 'Request_free' ? handles : underWay).add(done, -1);
        if (collective && group) {
          // Even when each member has made as many calls as the next.
          const [place, size] = [placeIn(group, rank), group.members.length];
          underWay.add(`${collective.sequence} member ${place}`, 1);
          underWay.add(`${collective.sequence} member ${(place + 1) % size}`, -1);
        }
        if (creation?.made || verb === 'Comm_free')
          handles.add(`${rank} ${(creation?.made ?? group)?.index}`, creation ? 1 : -1);
        if (/^File_(open|close)$/.test(verb)) handles.add(`${rank} file ${file?.id}`, verb === 'File_open' ? 1 : -1);
      }
    }
    if (phase > 0) isRepeatable.push(wasEven && underWay.isEven && handles.isEven);
  }
  return { byRank, stepCount, isRepeatable };
}

export function phasesOf(ranks: RankReplay[], stepsOf: (rank: number) => StepStarts): Phases {
  const stepCount = ranks.reduce((most, { rank }) => Math.max(most, stepsOf(rank).timesNs.length), 0);
  const own = ranks.map(({ rank, actions }) => cutsOf(actions, stepsOf(rank), stepCount));
  const cuts = Array.from({ length: stepCount + 1 }, (_, edge) => own.map((counts) => counts[edge]));
  const phases = phasesAt(ranks, cuts);
  if (phases.isRepeatable.every(Boolean)) return phases;
  cleanCuts(ranks, cuts);
  return phasesAt(ranks, cuts);
}
