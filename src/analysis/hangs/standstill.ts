import { Flow } from '../../model/call-semantics.ts';
import { ANY_SOURCE } from '../../model/ops.ts';
import { type Context, countVerbs, hasFinalized } from '../base/context.ts';
import { ABSENT } from '../base/groups.ts';
import { type Collectives, callOfRank, neededRanks } from '../matching/collectives.ts';
import { type CollectiveCall, MessageEnd, type Request } from '../matching/requests.ts';
import type { Ending } from '../matching/sweep.ts';
import type { ProcessState } from '../matching/thread-state.ts';
import { isMismatched, NeedFinder, type OpenWait } from './needs.ts';
import { WaitGraph } from './wait-graph.ts';

export type RankState = 'deadlocked' | 'stopped' | 'blocked' | 'in-flight' | 'finished' | 'unknown';

/** The ranks that a request waits for. Many requests share one, so that no list is made per waiting rank. */
export interface Targets {
  ranks: number[];
  /** One of them would do. */
  isAny: boolean;
  /** How many of them have not gone on to finalize. */
  activeCount: number;
}

/** Where every process was when the trace ended, and who is to blame. All lists go by process. */
export class Standstill {
  readonly states: RankState[];
  readonly waits: OpenWait[][];
  /** Each set of processes that wait for each other. */
  readonly knots: number[][] = [];
  /** Those that wait for a rank that has gone on to finalize, and those inside collectives that do not match. */
  readonly awaitingFinalized: number[] = [];
  readonly mismatched: number[] = [];
  readonly behindDeadlock: number[] = [];
  readonly behindMismatch: number[] = [];
  readonly behindStopped: number[] = [];
  /** When the last rank was last seen alive, on the aligned axis. */
  readonly endNs: number;
  private readonly isFinalized: boolean[];
  private readonly targetsByKey = new Map<unknown, Targets>();

  constructor(
    private readonly context: Context,
    ending: Ending,
    collectives: Collectives,
    isMismatchProven: (call: CollectiveCall) => boolean,
  ) {
    const finder = new NeedFinder(context, ending, collectives);
    const doubted = doubtedRanks(context);
    this.endNs = finder.endNs;
    this.isFinalized = context.trace.processes.map((process) => hasFinalized(context, process));
    this.states = ending.processes.map((owner) => this.firstStateOf(owner, doubted));
    this.waits = ending.processes.map(({ threads }, process) =>
      this.states[process] === 'stopped' ? threads.flatMap((thread) => finder.waitOf(thread) ?? []) : [],
    );
    for (const [process, waits] of this.waits.entries()) {
      const calls = waits.flatMap(({ needs }) => needs.map(({ request }) => request)).filter(isCollective);
      if (calls.some((call) => isMismatched(collectives, call) && isMismatchProven(call)))
        this.mismatched.push(process);
    }
    this.findDeadlocks(ending.processes, doubted);
    this.findBlocked();
  }

  targetsOf(request: Request): Targets {
    if (request instanceof MessageEnd) {
      const { member, partner } = request;
      const rank = partner ? partner.posting.rank : request.peerRank;
      if (rank !== ANY_SOURCE) return this.shared(rank, false, () => (rank < 0 ? [] : [rank]));
      return this.shared(member?.group.isInter ? member.peers : member?.group, true, () =>
        Array.from(member?.peers ?? []),
      );
    }
    const { instance } = request;
    const absent = this.shared(instance, false, () => {
      const present = new Set(instance.calls.map((call) => call?.posting.rank));
      const ranks = instance.group.ranks ?? instance.group.members.map(({ process }) => process.rank);
      return Array.from(ranks).filter((rank) => !present.has(rank));
    });
    const needed = neededRanks(request);
    if (needed === 'members') return absent;
    const own = this.shared(request, false, () =>
      Array.from(needed ?? []).filter((rank) => !callOfRank(instance, rank)),
    );
    // Where its data has come, the call may still be passing it on; but a neighbourhood call involves nobody else.
    return own.ranks.length > 0 || request.flow === Flow.neighbours ? own : absent;
  }

  hasFinalized(rank: number): boolean {
    return this.isFinalized[this.context.groups.processOf(rank)] ?? false;
  }

  private shared(key: unknown, isAny: boolean, list: () => number[]): Targets {
    let targets = this.targetsByKey.get(key);
    if (!targets) {
      const ranks = list();
      targets = { ranks, isAny, activeCount: ranks.filter((rank) => !this.hasFinalized(rank)).length };
      this.targetsByKey.set(key, targets);
    }
    return targets;
  }

  private firstStateOf({ process }: ProcessState, doubted: Set<number>): RankState {
    const { trace, semantics } = this.context;
    if (this.isFinalized[process.index]) return 'finished';
    if (process.isForeign) return 'unknown';
    const isProvable = trace.facts.finalize && trace.facts.openCalls && !doubted.has(process.rank);
    if (isProvable && countVerbs(process.lanes, semantics, /^(init(_thread)?|session_init)$/) > 0) return 'stopped';
    return process.ending === 'closed' && !doubted.has(process.rank) ? 'finished' : 'unknown';
  }

  /** Nodes for the processes, in their order, and a way to get a node for what a request waits for. */
  private newGraph(needsAny: (process: number) => boolean): [WaitGraph, (request: Request) => number] {
    const graph = new WaitGraph();
    for (const process of this.states.keys()) graph.addNode(needsAny(process));
    const unknown = graph.addNode(false);
    const nodes = new Map<Targets, number>();
    const nodeOf = (request: Request): number => {
      const targets = this.targetsOf(request);
      let node = nodes.get(targets);
      if (node === undefined) {
        node = graph.addNode(targets.isAny && targets.ranks.length > 0);
        nodes.set(targets, node);
        for (const rank of targets.ranks) {
          const process = this.context.groups.processOf(rank);
          graph.addEdge(node, process === ABSENT ? unknown : process);
        }
      }
      return node;
    };
    return [graph, nodeOf];
  }

  /** The graph of certain waits alone, in which a process can go on if any of its MPI threads can. */
  private findDeadlocks(processes: ProcessState[], doubted: Set<number>): void {
    const mismatched = new Set(this.mismatched);
    const isWaiting = ({ process: { index }, mpiThreads }: ProcessState): boolean =>
      this.waits[index].length > 0 &&
      !mismatched.has(index) &&
      mpiThreads.every((thread) => this.waits[index].some((wait) => wait.thread === thread));
    const isGone = ({ process }: ProcessState): boolean =>
      this.isFinalized[process.index] && !doubted.has(process.rank);
    const [graph, nodeOf] = this.newGraph((process) => isWaiting(processes[process]) || isGone(processes[process]));
    const waiting = processes.filter(isWaiting).map(({ process }) => process.index);
    for (const process of waiting) {
      for (const wait of this.waits[process]) {
        const needs = certainNeedsOf(wait);
        const node = graph.addNode(wait.semantics.completesSome && needs.length > 0);
        graph.addEdge(process, node);
        for (const request of needs) graph.addEdge(node, nodeOf(request));
      }
    }
    const { isFree, free } = graph.reduce();
    const components = graph.components(isFree);
    const stuck = waiting.filter((process) => !isFree[process]);
    for (const process of stuck)
      if (this.waits[process].every((wait) => this.awaitsFinalized(wait))) this.awaitingFinalized.push(process);
    free(this.awaitingFinalized);
    for (const nodes of components) {
      const knot = nodes.filter((node) => node < this.states.length && !isFree[node] && !this.isFinalized[node]);
      if (knot.length > 0) this.knots.push(knot.sort((a, b) => a - b));
      free(knot);
    }
    this.knots.sort((a, b) => a[0] - b[0]);
  }

  private awaitsFinalized(wait: OpenWait): boolean {
    const isNeverMet = (request: Request): boolean => {
      const { ranks, isAny, activeCount } = this.targetsOf(request);
      const includesSelf = isAny && request instanceof MessageEnd && !request.member?.group.isInter;
      return activeCount < ranks.length && (!isAny || activeCount <= Number(includesSelf));
    };
    const needs = certainNeedsOf(wait);
    return wait.semantics.completesSome ? needs.every(isNeverMet) : needs.some(isNeverMet);
  }

  /** The graph of all waits, likely ones too, says who is stuck behind whom. */
  private findBlocked(): void {
    const { states, waits } = this;
    const [graph, nodeOf] = this.newGraph(() => false);
    for (const [process, list] of waits.entries()) {
      for (const { needs } of list) for (const { request } of needs) graph.addEdge(process, nodeOf(request));
      if (list.length > 0) states[process] = 'in-flight';
    }
    const deadlocked = [...this.knots.flat(), ...this.awaitingFinalized];
    for (const process of [...deadlocked, ...this.mismatched]) states[process] = 'deadlocked';
    const isMarked = new Uint8Array(graph.children.length);
    for (const [process, state] of states.entries()) isMarked[process] = Number(state !== 'in-flight');
    const block = (culprits: number[], into: number[]): void => {
      for (const process of graph.markWaiters(culprits, isMarked).filter((node) => node < states.length)) {
        states[process] = 'blocked';
        into.push(process);
      }
    };
    const withState = (state: RankState): number[] => [...states.keys()].filter((process) => states[process] === state);
    block(this.mismatched, this.behindMismatch);
    block(deadlocked, this.behindDeadlock);
    block(withState('stopped'), this.behindStopped);
    const waitsForNobody = (process: number): boolean =>
      graph.children[process].every((node) => graph.children[node].length === 0);
    const isPolling = (process: number): boolean => waits[process].some(({ semantics }) => semantics.isPoll);
    const isUnproven = (process: number): boolean => waits[process].every((wait) => certainNeedsOf(wait).length === 0);
    // Of ranks that may or may not wait for each other, those with the weakest reason to wait are the likely cause.
    for (const isCause of [waitsForNobody, isPolling, isUnproven]) {
      block(withState('in-flight').filter(isCause), this.behindStopped);
    }
  }
}

export function isCollective(request: Request): request is CollectiveCall {
  return !(request instanceof MessageEnd);
}

/** None for a call that returns on any one request, unless all of them are certain to wait. */
export function certainNeedsOf({ needs, semantics }: OpenWait): Request[] {
  const certain = needs.filter(({ isCertain }) => isCertain).map(({ request }) => request);
  return semantics.completesSome && certain.length < needs.length ? [] : certain;
}

const DAMAGE = new Set(['truncated-file', 'skipped-records', 'dropped-events', 'duplicate-rank', 'ranks-collapsed']);

/** Ranks whose files may lack calls that they made. */
export function doubtedRanks({ trace }: Context): Set<number> {
  const everyone = trace.processes.map(({ rank }) => rank);
  const damage = trace.findings.filter(({ kind }) => DAMAGE.has(kind));
  return new Set(damage.flatMap(({ ranks }) => (ranks.length > 0 ? ranks : everyone)));
}
