// What is said of ranks that have not finalized and are in no proven deadlock: whether they live, and what they await.
import { capitalised, formatDuration, nameRanks } from '../../base/units.ts';
import { toAxisNs } from '../../model/clock.ts';
import { type Finding, finding } from '../../model/findings.ts';
import { findRow } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';
import { MessageEnd } from '../matching/requests.ts';
import type { Ending } from '../matching/sweep.ts';
import type { ProcessState } from '../matching/thread-state.ts';
import { ascending, nearMiss } from './message-findings.ts';
import { heartbeatNs, type OpenWait, PATIENCE_NS } from './needs.ts';
import { type LikeRanks, sentencesOf } from './rank-groups.ts';
import { certainNeedsOf, type Standstill } from './standstill.ts';
import { agree, describeWait, joined, limited, MAX_EVIDENCE } from './words.ts';

/** A live job that has been still for less than this is not said to be. */
const NOTABLE_PAUSE_NS = 1e9;

export class Liveness {
  /** By process: it lived until the trace ended, and long after it was last seen to enter or leave a call. */
  readonly isAlive: boolean[];
  /** By process, on the aligned axis: when it last entered or left a call, and when it was last alive. */
  private readonly activeNs: number[];
  private readonly aliveNs: number[];

  constructor(
    private readonly context: Context,
    private readonly ending: Ending,
    private readonly standstill: Standstill,
  ) {
    const { processes } = ending;
    const latest = (timesNs: number[]): number => timesNs.reduce((a, b) => Math.max(a, b), -Infinity);
    const isOver = (index: number): boolean => ['finished', 'unknown'].includes(standstill.states[index]);
    this.aliveNs = processes.map(({ threads }) => latest(threads.map(({ map, lane }) => toAxisNs(map, lane.toNs))));
    this.activeNs = processes.map((owner, index) => (isOver(index) ? -Infinity : latest(this.lastActsOf(owner))));
    this.isAlive = processes.map(({ process }, index) => {
      if (isOver(index) || process.ending === 'closed') return false;
      const hasLasted = standstill.endNs - this.aliveNs[index] <= 2 * heartbeatNs(process.lanes[0]);
      return process.ending === 'running' || (hasLasted && this.aliveNs[index] - this.activeNs[index] >= PATIENCE_NS);
    });
  }

  /** With `hasProof`, an error has been proven elsewhere in the job. */
  findings(groups: LikeRanks[], hasProof: boolean): Finding[] {
    const { processes } = this.context.trace;
    const loose = groups.filter(({ state }) => state === 'stopped' || state === 'in-flight');
    const isRunning = (process: number): boolean => processes[process].ending === 'running';
    if (!processes.some(({ index }) => isRunning(index))) return this.unfinished(groups, loose);
    const dead = loose.filter((group) => !group.processes.some(isRunning));
    const silent = groups.filter(({ state, processes: [first] }) => state === 'blocked' && !isRunning(first));
    if (dead.length + silent.length > 0) return this.unfinished(groups, [...dead, ...silent]);
    if (hasProof || loose.length === 0) return [];
    // Ranks that all wait for messages that were sent with another tag will not move again.
    const isStuck = (process: number): boolean => this.nearMisses(this.standstill.waits[process]).length > 0;
    const isStill = this.pauseNs() >= NOTABLE_PAUSE_NS && loose.every((group) => group.processes.every(isStuck));
    return isStill ? this.unfinished(groups, loose) : [this.stillRunning(groups)];
  }

  private lastActsOf({ threads, process }: ProcessState): number[] {
    return threads.map((thread) => {
      const { lane, map } = thread;
      const polling = this.standstill.waits[process.index].find((wait) => wait.thread === thread);
      const last = findRow(this.context.trace, lane, lane.callCount - 1);
      if (polling || !last) return polling?.fromNs ?? -Infinity;
      const isOpen = lane.openCalls.some(({ row }) => row === lane.callCount - 1);
      return toAxisNs(map, last.block.startNs[last.index] + (isOpen ? 0 : last.block.durationNs[last.index]));
    });
  }

  /** For how long no rank has entered or left a call. */
  private pauseNs(): number {
    return Math.max(0, this.standstill.endNs - this.activeNs.reduce((a, b) => Math.max(a, b)));
  }

  private nearMisses(waits: OpenWait[]): string[] {
    return waits
      .flatMap(certainNeedsOf)
      .slice(0, MAX_EVIDENCE)
      .flatMap((end) => (end instanceof MessageEnd && !end.isSend ? nearMiss(this.context, this.ending, end) : []));
  }

  /** Thread, call, peer, tag and time, for the first few waits of these processes. */
  private describeWaits(processes: number[]): string[] {
    const waits = processes
      .flatMap((process) => this.standstill.waits[process])
      .filter(({ needs }) => needs.length > 0);
    const shown = waits.slice(0, MAX_EVIDENCE);
    const lines = shown.map(({ thread: { lane, map, owner }, call, fromNs, needs }) => {
      const who = `rank ${owner.process.rank}${owner.threads.length > 1 ? `, ${lane.label},` : ''}`;
      const waitedNs = toAxisNs(map, lane.toNs) - fromNs;
      return `${who} ${waitedNs < 1 ? 'had just entered' : `has been for ${formatDuration(waitedNs)} in`} ${describeWait(this.context.trace, call, needs[0].request)}`;
    });
    return [...limited(lines, waits.length), ...this.nearMisses(shown)];
  }

  private stillRunning(groups: LikeRanks[]): Finding {
    const pauseNs = this.pauseNs();
    const isPaused = pauseNs >= NOTABLE_PAUSE_NS;
    const places = groups.filter(({ state }) => state !== 'finished').map(({ sentence }) => sentence);
    const message = isPaused
      ? `The job is still running, and every rank is alive, but none has entered or left a call for ${formatDuration(pauseNs)}. ${joined(places)}`
      : 'The job is still running, and making progress.';
    return finding('still-running', [], message, {
      waitNs: Math.round(pauseNs),
      ...(isPaused && {
        evidence: this.describeWaits(groups.flatMap((group) => group.processes)),
        advice:
          'If that is longer than the program ever computes, a debugger attached to a rank outside MPI shows where it is.',
      }),
    });
  }

  private unfinished(all: LikeRanks[], groups: LikeRanks[]): Finding[] {
    if (groups.length === 0) return [];
    const { standstill, context } = this;
    const culprits = groups.flatMap((group) => group.processes);
    const isCulprit = new Set(culprits);
    const behind = standstill.behindStopped.filter((process) => !isCulprit.has(process));
    const rankOf = (process: number): number => context.trace.processes[process].rank;
    const ranks = ascending(culprits.map(rankOf));
    const [own, waiting] = [groups.map(({ sentence }) => sentence), sentencesOf(all, behind)];
    const places = joined([...own.slice(0, 2), ...waiting.slice(0, 1), ...own.slice(2), ...waiting.slice(1)]);
    const { opening, fate, advice } = this.fateOf(culprits, ranks);
    const hasNearMiss = this.nearMisses(culprits.flatMap((process) => standstill.waits[process])).length > 0;
    return [
      finding('unfinished-rank', ranks, `${opening} ${places}`, {
        evidence: [
          ...(own.length + waiting.length > 3 ? limited([...own, ...waiting]) : []),
          ...this.describeWaits([...culprits, ...behind]),
          fate,
        ],
        advice: hasNearMiss ? 'Make the tag and the communicator of the receive agree with those of the send.' : advice,
        blocked: ascending(behind.map(rankOf)),
        calls: groups.slice(0, MAX_EVIDENCE).flatMap(({ call }) => call ?? []),
      }),
    ];
  }

  private fateOf(culprits: number[], ranks: number[]): { opening: string; fate: string; advice: string } {
    const { processes } = this.context.trace;
    const opening = `${capitalised(agree(ranks, 'has', 'have'))} not reached MPI_Finalize.`;
    const least = (measure: (process: number) => number): string =>
      formatDuration(
        Math.max(
          0,
          culprits.reduce((ns, process) => Math.min(ns, measure(process)), Infinity),
        ),
      );
    if (culprits.every((process) => this.isAlive[process])) {
      const quiet = least((process) => this.aliveNs[process] - this.activeNs[process]);
      return {
        opening,
        fate: `${agree(ranks, 'was', 'were')} alive when the trace ended, and had entered or left no call for ${quiet}`,
        advice:
          "Look at the code after the call that was seen last, for a lock, a loop or long work. The job's output says what ended it.",
      };
    }
    if (processes.some(({ ending }) => ending === 'running')) {
      const silent = least((process) => processes[process].silentNs ?? this.standstill.endNs - this.aliveNs[process]);
      return {
        opening: `The heartbeat of ${nameRanks(ranks)} stopped ${silent} ago, while the rest of the job runs.`,
        fate: 'the process has ended or is suspended, or its node or file system does not answer',
        advice: "Check on its node whether the process still exists, and look in the job's error output.",
      };
    }
    return {
      opening,
      fate: 'They may have crashed, exited, been killed or still be computing; the trace proves no deadlock among them.',
      advice:
        "Look in the job's error output and exit status for a crash, an abort or a time limit, and at the code after the call that was seen last.",
    };
  }
}
