// What a skeleton does, call by call, before it is written as C.

import type { Group } from '../../analysis/base/groups.ts';
import { addTo, perObject } from '../../base/maps.ts';
import { countOf } from '../../base/units.ts';
import type { Frame } from '../../model/stacks/frame.ts';

/** One end of a message. `peer` is a rank of `group`, `NULL_PEER`, or in a run that hung `ANY_SOURCE`. */
export interface End {
  isSend: boolean;
  /** Null until the trace says; an end that is never resolved is left out. */
  group: Group | null;
  peer: number;
  tag: number;
  /** For a receive, the room that it has. */
  bytes: number;
  isSynchronous?: boolean;
  request?: Request;
  /** It is cancelled, and so never has a partner. */
  isCancelled?: boolean;
  isLeftOut?: boolean;
  /** On a grid of ranks: the way to the peer, -1, 0 or 1 in each dimension. */
  offset?: number[];
}

export interface Request {
  /** Its place in the program's table; -1 for one that no call of the trace completes. */
  slot: number;
  /** Of a persistent request: the call that made it. */
  maker?: Action;
  isCompleted?: boolean;
  isLeftOut?: boolean;
}

/** One member's part in a collective. Sizes are in bytes, as the call's own arguments count them. */
export interface Collective {
  /** Calls of one sequence are matched in order: those on a communicator, or those on a file. */
  sequence: string;
  /** As MPI spells the blocking form, such as `Allreduce`. */
  pattern: string;
  root: number;
  bytes: number;
  /** By peer, for the calls that take such lists. */
  sends?: number[];
  receives?: number[];
  operation?: string;
}

export interface Creation {
  /** Null where this rank gets no communicator. */
  made: Group | null;
  dims?: number[];
  /** For a Cartesian grid: which dimensions wrap round, or which remain. */
  flags?: number[];
}

export interface FileUse {
  id: number;
  bytes: number;
  /** The recorder folds runs of small calls. */
  calls: number;
  isWrite: boolean;
}

export interface Action {
  /** An MPI function without its prefix, a file call in lower case, or `finish`. */
  verb: string;
  site: number;
  frame?: Frame;
  /** In recorded time. */
  startNs: number;
  durationNs: number;
  /** The computation before it. */
  gapNs: number;
  group?: Group;
  /** The place of `group`, and of a communicator that it makes, in the program's table. */
  comm?: number;
  newComm?: number;
  /** The messages that it sends or receives; for a probe or a persistent request's maker, `named` has the one meant. */
  ends?: End[];
  named?: End;
  /** The request that it starts, and those that it completes or frees. */
  request?: Request;
  completes?: Request[];
  collective?: Collective;
  creation?: Creation;
  file?: FileUse;
  isLeftOut?: boolean;
}

export interface RankReplay {
  rank: number;
  actions: Action[];
  /** In a run that hung, it never reached `MPI_Finalize`. */
  staysForever: boolean;
}

/** What a skeleton leaves out or does otherwise. These sentences hold none of the application's text. */
export class Departures {
  private readonly callsBySentence = new Map<string, number>();

  add(sentence: string, calls = 1): void {
    addTo(this.callsBySentence, sentence, calls);
  }

  get sentences(): string[] {
    return [...this.callsBySentence].map(([text, calls]) =>
      calls > 0 ? `${text} (${countOf(calls, 'call')}).` : `${text}.`,
    );
  }
}

const placesOf = perObject((group: Group) => new Map(Array.from(ranksOf(group), (member, place) => [member, place])));

/** A world rank's number in a communicator; -1 for one that is no member. */
export function placeIn(group: Group, rank: number): number {
  return placesOf(group).get(rank) ?? -1;
}

/** Only communicators whose ranks are known are replayed. */
export function ranksOf(group: Group): Int32Array {
  return group.ranks as Int32Array;
}
