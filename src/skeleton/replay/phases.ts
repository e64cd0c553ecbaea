// Cuts each rank's actions into the start, the steps and the end, and finds the steps that can be repeated or skipped.

import type { StepStarts } from '../../analysis/steps/steps.ts';
import { lowerBound } from '../../model/columns.ts';
import { type Action, placeIn, type RankReplay } from './actions.ts';
import { channelOf, isReal } from './partners.ts';

export interface Phases {
  /** By rank: the start, then each step, then the end. */
  byRank: Action[][][];
  stepCount: number;
  /** By step: no message, request, collective or communicator reaches into it or out of it. */
  isRepeatable: boolean[];
}

function cut(actions: Action[], { timesNs, endNs }: StepStarts, stepCount: number): Action[][] {
  const phases = Array.from({ length: stepCount + 2 }, (): Action[] => []);
  let phase = 0;
  for (const action of actions) {
    // A call belongs to the step in which its middle lies, since a step's edge is where a call starts or ends.
    const atNs = action.startNs + action.durationNs / 2;
    phase = Math.max(
      phase,
      action.verb === 'finish' || atNs > endNs ? stepCount + 1 : lowerBound(timesNs, atNs + 0.25),
    );
    phases[phase].push(action);
  }
  return phases;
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

export function phasesOf(ranks: RankReplay[], stepsOf: (rank: number) => StepStarts): Phases {
  const stepCount = ranks.reduce((most, { rank }) => Math.max(most, stepsOf(rank).timesNs.length), 0);
  const byRank = ranks.map(({ rank, actions }) => cut(actions, stepsOf(rank), stepCount));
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
