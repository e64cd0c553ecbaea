// Waiting in one-sided communication, other than in a fence, which is a collective.
//
// Traces name neither the group of an epoch nor the holder of a lock. So the partner of such a call is found by time:
// among the ranks that its transfers tie it to, the last to make a releasing call while it waited.
import { firstWhere } from '../../base/search.ts';
import { type Call, EndState, MessageEnd } from './requests.ts';

/** `return`: a rank comes back to MPI, without which many MPIs cannot serve a passive target. */
type Release = 'post' | 'complete' | 'unlock' | 'return';

const RELEASES = new Map<string, Release>([
  ['win_post', 'post'],
  ['win_complete', 'complete'],
  ['win_unlock', 'unlock'],
  ['win_unlock_all', 'unlock'],
]);

function awaitedBy(verb: string): Release[] {
  if (verb === 'win_post') return [];
  if (verb === 'win_wait') return ['complete'];
  return verb === 'win_start' || verb === 'win_complete' ? ['post', 'return'] : ['unlock', 'return'];
}

interface Releasing {
  call: Call;
  release: Release;
  /** The process that its own last transfer went to. */
  target: number;
}

const MIN_ABSENCE_NS = 100e3;
const BATCH_CALLS = 512;
/** How many releasing calls are looked at for one wait. */
const MAX_CANDIDATES = 256;

export class Epochs {
  private releases: Releasing[] = [];
  /** Stand-ins for the waits that have no partner yet, which the replay treats as it does sends. */
  private waiting: MessageEnd[] = [];
  private settleAt = BATCH_CALLS;
  /** By process. */
  private readonly targets: Set<number>[];
  private readonly lastTargets: Int32Array;

  constructor(
    processCount: number,
    private readonly settled: (end: MessageEnd) => void,
  ) {
    this.targets = Array.from({ length: processCount }, () => new Set());
    this.lastTargets = new Int32Array(processCount).fill(-1);
  }

  transfer(origin: number, target: number): void {
    this.targets[origin].add(target);
    this.lastTargets[origin] = target;
  }

  /** Takes every call, before the replay does. */
  add(call: Call): void {
    const { verb, isEpochCall, isCommunication } = call.semantics;
    const target = this.lastTargets[call.lane.process];
    if (isCommunication && call.startNs - call.idleFromNs > MIN_ABSENCE_NS)
      this.releases.push({ call, release: 'return', target });
    if (!isEpochCall) return;
    const release = RELEASES.get(verb);
    if (release) this.releases.push({ call, release, target });
    if (awaitedBy(verb).length === 0) return;
    const end = new MessageEnd(true, call);
    end.state = EndState.complete;
    end.completion = call;
    call.completes = [...(call.completes ?? []), end];
    this.waiting.push(end);
  }

  /** The sweep has seen all that happened before `sweptNs`. */
  advance(sweptNs: number): void {
    if (this.waiting.length + this.releases.length < this.settleAt && sweptNs < Infinity) return;
    this.releases.sort((a, b) => a.call.startNs - b.call.startNs);
    for (const end of this.waiting) if (end.posting.endNs < sweptNs) this.settle(end);
    this.waiting = this.waiting.filter(({ posting }) => posting.endNs >= sweptNs);
    const neededNs = this.waiting.reduce((least, { posting }) => Math.min(least, posting.startNs), sweptNs);
    this.releases = this.releases.filter(({ call }) => call.startNs >= neededNs);
    this.settleAt = 2 * (this.waiting.length + this.releases.length) + BATCH_CALLS;
  }

  private settle(end: MessageEnd): void {
    const { lane, startNs, endNs, semantics } = end.posting;
    const wanted = awaitedBy(semantics.verb);
    const own = this.targets[lane.process];
    const last = firstWhere(this.releases, ({ call }) => call.startNs > endNs) - 1;
    // A release explains a wait only if the call returned soon after it.
    const earliestNs = (startNs + endNs) / 2;
    for (let at = last; at >= Math.max(0, last - MAX_CANDIDATES) && this.releases[at].call.startNs > earliestNs; at--) {
      const { call, release, target } = this.releases[at];
      const other = call.lane.process;
      const isTied =
        release === 'complete' ? this.targets[other].has(lane.process) : own.has(release === 'unlock' ? target : other);
      const isAbsent = release !== 'return' || call.idleFromNs < earliestNs;
      if (other === lane.process || !isTied || !isAbsent || !wanted.includes(release)) continue;
      end.partner = new MessageEnd(false, call);
      break;
    }
    end.isLost = end.partner === null;
    this.settled(end);
  }
}
