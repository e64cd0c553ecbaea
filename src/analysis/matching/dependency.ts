import { Flow } from '../../model/call-semantics.ts';
import { SendMode } from '../../model/ops.ts';
import { callOfRank, lastBelow, lastToStart } from './collectives.ts';
import { type Call, type CollectiveCall, EndState, MessageEnd, type Request } from './requests.ts';

/** No MPI in common use needs the other side's help with a smaller message. */
const MIN_RENDEZVOUS_BYTES = 4096;

/** A rank that is back in MPI sooner than this after posting has held nothing up. */
const MIN_ABSENCE_NS = 100e3;

function startsWithin(other: Call, call: Call): boolean {
  return other.startNs > call.waitFromNs && other.startNs <= call.endNs;
}

/**
 * Which call of another rank had to start before a call could complete one of its requests. These rules are the whole
 * model of waiting: a call waited from its own start until the last of those started. One object serves every request.
 */
export class Dependency {
  /** Null when the request needed nobody. */
  on: Call | null = null;
  /** It needed every member of its collective, of which `on` came last. */
  needsAll = false;
  /** It would hold in every MPI, and not only in this run. */
  isCertain = false;

  constructor(
    /** By lane: the start of the last call that the sweep has seen. */
    private readonly sweptNs: Float64Array,
  ) {}

  /** False when the sweep has yet to see the other side. What is known so far is set all the same. */
  find(call: Call, request: Request): boolean {
    this.on = null;
    this.needsAll = this.isCertain = false;
    return request instanceof MessageEnd ? this.ofMessage(call, request) : this.ofCollective(call, request);
  }

  private ofMessage(call: Call, end: MessageEnd): boolean {
    const { partner } = end;
    if (end.mode === SendMode.buffered) return true;
    if (partner === null) return end.isLost || end.state === EndState.cancelled;
    const { posting, completion } = partner;
    if (end.completion !== call) {
      // The call is a probe, and the receive after it may be for another message.
      if (posting.startNs <= call.endNs) this.on = posting;
      return true;
    }
    this.isCertain = !end.isSend || (end.mode === SendMode.synchronous && partner.isPostingKnown);
    if (this.isCertain || startsWithin(posting, call)) this.on = posting;
    if (Math.max(end.bytes, partner.bytes) < MIN_RENDEZVOUS_BYTES || !partner.hasRequest) return true;
    // Without a progress thread, a large message moves only once the other side is back in MPI.
    if (completion === null) return partner.state !== EndState.pending || this.sweptNs[posting.lane.index] > call.endNs;
    const heldNs = completion.startNs - Math.max(call.waitFromNs, posting.endNs);
    const isAbsent =
      2 * (completion.startNs - completion.idleFromNs) > heldNs && heldNs > call.endNs - completion.startNs;
    if (posting.isEntered && heldNs > MIN_ABSENCE_NS && isAbsent && startsWithin(completion, call)) {
      this.on = completion;
      this.isCertain = false;
    }
    return true;
  }

  private ofCollective(call: Call, joined: CollectiveCall): boolean {
    const { instance, flow, member, posting } = joined;
    if (instance.isMismatched) return true;
    if (joined.rootRank >= 0 && !joined.isRoot) {
      const root = instance.root?.posting;
      if (!root) return instance.isClosed;
      this.isCertain = flow === Flow.fromRoot && joined.synchronises;
      if (this.isCertain || startsWithin(root, call)) this.on = root;
      return true;
    }
    if (!instance.isClosed) return false;
    if (flow === Flow.lowerRanks) {
      const last = lastBelow(instance, posting.rank);
      if (last !== null && last.startNs <= call.endNs) this.on = last;
    } else if (flow === Flow.neighbours && member.sources) {
      for (const rank of member.sources) {
        const other = callOfRank(instance, rank);
        if (other && other.startNs <= call.endNs && other.startNs > (this.on?.startNs ?? -Infinity)) this.on = other;
      }
    } else {
      this.isCertain = joined.synchronises && (flow === Flow.everyone || (flow === Flow.toRoot && joined.isRoot));
      const last = this.isCertain ? instance.last : lastToStart(instance, call.endNs);
      // The root of a broadcast needs nobody, but may be held until its data is taken.
      const needsData = flow !== Flow.fromRoot && flow !== Flow.neighbours;
      this.needsAll = needsData && last === instance.last;
      if (last !== null && (this.needsAll || startsWithin(last, call))) this.on = last;
    }
    return true;
  }
}
