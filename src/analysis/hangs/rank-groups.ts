import { append } from '../../base/maps.ts';
import { nameRanks } from '../../base/units.ts';
import { Flow } from '../../model/call-semantics.ts';
import type { CallId } from '../../model/findings.ts';
import { type Context, nameOfCall } from '../base/context.ts';
import type { OpenWait } from './needs.ts';
import { certainNeedsOf, isCollective, type RankState, type Standstill, type Targets } from './standstill.ts';
import { agree, lastSighting, type Sighting } from './words.ts';

/** Ranks that ended in the same kind of place, for the same reason. */
export interface LikeRanks {
  processes: number[];
  ranks: number[];
  state: RankState;
  sentence: string;
  call: CallId | null;
  /** Indices of the groups that it waits for. */
  waitsFor: number[];
}

const ORDER: RankState[] = ['deadlocked', 'stopped', 'blocked', 'in-flight', 'unknown', 'finished'];

class Grouper {
  private readonly sightings: (Sighting | null)[];

  constructor(
    private readonly context: Context,
    private readonly standstill: Standstill,
    private readonly isAlive: boolean[],
  ) {
    // Of the ranks that finished, only the first is shown, and there may be very many.
    const firstFinished = standstill.states.indexOf('finished');
    this.sightings = context.trace.processes.map((process, index) =>
      standstill.states[index] === 'finished' && index !== firstFinished ? null : lastSighting(context, process),
    );
  }

  groups(): LikeRanks[] {
    const { states } = this.standstill;
    const byKey = new Map<string, number[]>();
    for (const process of states.keys()) append(byKey, this.keyOf(process), process);
    const lists = [...byKey.values()].sort((a, b) => ORDER.indexOf(states[a[0]]) - ORDER.indexOf(states[b[0]]));
    const groupOfRank = new Map(lists.flatMap((list, index) => this.ranksOf(list).map((rank) => [rank, index])));
    return lists.map((processes) => {
      const awaited = this.awaitedBy(processes);
      const wait = this.waitOf(processes[0]);
      return {
        processes,
        ranks: this.ranksOf(processes),
        state: states[processes[0]],
        sentence: this.sentenceOf(processes, awaited),
        call: wait ? wait.call : (this.sightings[processes[0]]?.call ?? null),
        waitsFor: [...new Set(awaited.flatMap((rank) => groupOfRank.get(rank) ?? []))],
      };
    });
  }

  private ranksOf(processes: number[]): number[] {
    return processes.map((process) => this.context.trace.processes[process].rank);
  }

  private hasExited(process: number): boolean {
    return this.standstill.states[process] === 'stopped' && this.context.trace.processes[process].ending === 'closed';
  }

  private waitOf(process: number): OpenWait | undefined {
    return this.standstill.waits[process].find(({ needs }) => needs.length > 0);
  }

  private keyOf(process: number): string {
    const state = this.standstill.states[process];
    const wait = this.waitOf(process);
    const sighting = this.sightings[process];
    if (state === 'finished') return `${state} ${this.standstill.hasFinalized(this.ranksOf([process])[0])}`;
    if (!wait)
      return `${state} ${this.hasExited(process)} ${this.isAlive[process]} ${this.context.trace.processes[process].ending} ${sighting?.place} ${sighting?.region}`;
    const { request } = wait.needs[0];
    const subject = isCollective(request) ? `${request.instance.group.index} ${request.instance.ordinal}` : '';
    return `${state} ${wait.semantics.verb} ${subject} ${this.standstill.targetsOf(request).isAny}`;
  }

  private awaitedBy(processes: number[]): number[] {
    const targets = new Set<Targets>();
    for (const process of processes) {
      for (const { needs } of this.standstill.waits[process]) {
        for (const { request } of needs) targets.add(this.standstill.targetsOf(request));
      }
    }
    const isAlone = ({ isAny }: Targets, rank: number): boolean =>
      isAny && processes.length === 1 && rank === this.ranksOf(processes)[0];
    return [...new Set([...targets].flatMap((target) => target.ranks.filter((rank) => !isAlone(target, rank))))];
  }

  private sentenceOf(processes: number[], awaited: number[]): string {
    const { standstill } = this;
    const ranks = this.ranksOf(processes);
    const wait = this.waitOf(processes[0]);
    if (standstill.states[processes[0]] === 'finished') {
      return `${nameRanks(ranks)} ${standstill.hasFinalized(ranks[0]) ? 'reached MPI_Finalize' : 'ran to the end'}`;
    }
    if (!wait) {
      const sighting = this.sightings[processes[0]];
      if (!sighting) return `${nameRanks(ranks)} recorded no call`;
      const file = processes.every((process) => this.sightings[process]?.file === sighting.file) ? sighting.file : '';
      if (this.isAlive[processes[0]] && !sighting.isOpen) {
        const verb =
          this.context.trace.processes[processes[0]].ending === 'running'
            ? agree(ranks, 'is', 'are')
            : agree(ranks, 'was', 'were');
        return `${verb} alive, outside MPI, ${sighting.place}${file}${sighting.region}`;
      }
      const fate = this.hasExited(processes[0])
        ? `${nameRanks(ranks)} exited`
        : `${agree(ranks, 'was', 'were')} last seen`;
      return `${fate} ${sighting.place}${file}${sighting.region}`;
    }
    const doing = wait.semantics.isPoll ? agree(ranks, 'polls with', 'poll with') : agree(ranks, 'waits in', 'wait in');
    const name = nameOfCall(this.context.trace, wait.call);
    // Nothing shows that such a call was stuck, so saying that it waits for someone would suggest a deadlock.
    const isInFlight = standstill.states[processes[0]] === 'in-flight';
    const { lane, owner } = wait.thread;
    if (isInFlight && owner.mpiThreads.length > 1 && certainNeedsOf(wait).length > 0) {
      return `${doing} ${name} on ${lane.label}${this.forWhom(ranks, awaited, wait)}, but not on every thread`;
    }
    if (isInFlight) return `${agree(ranks, 'was', 'were')} last seen in ${name}`;
    return `${doing} ${name}${this.forWhom(ranks, awaited, wait)}`;
  }

  private forWhom(ranks: number[], awaited: number[], wait: OpenWait): string {
    if (awaited.length === 0) return '';
    const own = new Set(ranks);
    if (awaited.every((rank) => own.has(rank))) return ranks.length === 1 ? ' for itself' : ' for each other';
    const isAny = awaited.length > 1 && this.standstill.targetsOf(wait.needs[0].request).isAny;
    const has = awaited.length === 1 ? 'has' : 'have';
    const isGone = awaited.every((rank) => this.standstill.hasFinalized(rank));
    const isMissing = awaited.every((rank) => this.context.groups.processOf(rank) < 0);
    const remark = isGone ? `, which ${has} gone on to finalize` : isMissing ? `, which ${has} no file here` : '';
    const { request } = wait.needs[0];
    const isLocal = ranks.length > 1 && awaited.length > 1 && isCollective(request) && request.flow === Flow.neighbours;
    return ` for ${isAny ? 'any of ' : isLocal ? 'their neighbours among ' : ''}${nameRanks(awaited)}${remark}`;
  }
}

/** Culprits first. `isAlive` says by process that it lived on to the end of the trace, long after its last call began. */
export function groupLikeRanks(context: Context, standstill: Standstill, isAlive: boolean[]): LikeRanks[] {
  return new Grouper(context, standstill, isAlive).groups();
}

/** What is said of the groups that hold these processes. */
export function sentencesOf(groups: LikeRanks[], processes: number[]): string[] {
  const wanted = new Set(processes);
  return groups
    .filter((group) => group.processes.some((process) => wanted.has(process)))
    .map(({ sentence }) => sentence);
}
