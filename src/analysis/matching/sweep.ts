import { clamp } from '../../base/numbers.ts';
import { type Axis, toAxisNs } from '../../model/clock.ts';
import { OpKind, SendMode } from '../../model/ops.ts';
import type { Lane } from '../../model/trace.ts';
import { type Context, countVerbs, FINALIZE_VERBS, ranToItsEnd } from '../base/context.ts';
import { countOps, mpiLanesOf, OpWalker, startOf } from '../base/op-walker.ts';
import { TimeQueue } from '../base/time-queue.ts';
import { Collectives } from './collectives.ts';
import { Epochs } from './epochs.ts';
import { type Leftovers, settleLeftovers } from './leftovers.ts';
import { type ChannelTest, findBalancedChannels, MatchQueues, PostedReceives } from './match-queues.ts';
import { Matcher, type MatchObserver } from './matcher.ts';
import { MessageLog } from './message-log.ts';
import { Replay, type ReplayListener, type Stall } from './replay.ts';
import { type Call, MessageEnd } from './requests.ts';
import { ProcessState, ThreadState } from './thread-state.ts';

/** What lasts after the sweep, for queries. */
export interface Matches {
  messages: MessageLog;
  flows: MessageLog;
  collectives: Collectives;
}

/** The state in which the run ended, for findings. */
export interface Ending extends Leftovers {
  processes: ProcessState[];
  /** The largest standard send that completed before its receive was posted; -1 for none. */
  largestBufferedBytes: number;
  /** Cycles that the run would have stopped in without buffering. */
  unsafeCycles: Stall[][];
}

/** Threads of one process whose ops are taken in one order. */
interface Walk {
  walker: OpWalker;
  threads: ThreadState[];
  isMpi: boolean;
}

/** About this many ops, over all lanes, are ahead of the slowest lane. Few enough, and they die young. */
const OPS_AHEAD = 1 << 10;
const MIN_TURN_OPS = 16;
const MAX_TURN_OPS = 256;
const TURNS_BETWEEN_PAUSES = 64;
/** A list of held receives that is no longer than this is gone through after every turn, since senders may be waiting. */
const SHORT_LIST = 256;

function canCheckSends(context: Context): boolean {
  const { facts, processes } = context.trace;
  const isWhole = facts.sends && facts.receives && context.gapReason === null;
  return isWhole && processes.every((process) => ranToItsEnd(context, process));
}

/** One pass over all ops, roughly in time order, so that only what is in flight is in memory. */
class Sweep {
  private readonly processes: ProcessState[];
  private readonly threads: ThreadState[];
  private readonly walks: Walk[];
  private readonly matches: Matches;
  private readonly queues: MatchQueues;
  private readonly replay: Replay;
  private readonly epochs: Epochs | null;
  private readonly matcher: Matcher;
  /** Messages and flows that the trace itself pairs, by their id, until the other end turns up. */
  private readonly unpaired = [new Map<number, MessageEnd>(), new Map<number, MessageEnd>()];
  private largestBufferedBytes = -1;

  constructor(
    private readonly context: Context,
    aligned: Axis,
    isComplete: ChannelTest | null,
    listener: ReplayListener,
    private readonly observer: MatchObserver | null,
  ) {
    const { trace, groups } = context;
    const queues = new MatchQueues(groups, this.pair, isComplete);
    this.queues = queues;
    this.processes = trace.processes.map((process) => new ProcessState(context, process, new PostedReceives(queues)));
    this.threads = trace.lanes.map(
      (lane) => new ThreadState(context, lane, this.processes[lane.process], aligned.maps[lane.index]),
    );
    this.walks = this.processes.flatMap((process) => this.walksOf(process));
    const checksSends = canCheckSends(context);
    const replay = new Replay(
      this.threads.map(({ owner }) => checksSends && owner.mpiThreads.length === 1),
      {
        enter: (call) => listener.enter(call),
        complete: (call, request, dependency) => listener.complete(call, request, dependency),
        leave: (call) => {
          listener.leave(call);
          this.logReceives(call);
        },
      },
    );
    this.replay = replay;
    const collectives = new Collectives(trace.store, groups, (instance) => {
      observer?.closed(instance);
      replay.wakeWaiters(instance);
    });
    this.matches = { messages: new MessageLog(trace, aligned), flows: new MessageLog(trace, aligned), collectives };
    const hasTransfers = countOps(trace.lanes, OpKind.put, OpKind.get) > 0;
    const epochs = hasTransfers ? new Epochs(trace.processes.length, (end) => replay.review(end)) : null;
    this.epochs = epochs;
    const { addPaired, noteBuffering: completedSend } = this;
    this.matcher = new Matcher(context, { queues, collectives, replay, epochs, observer, addPaired, completedSend });
  }

  async run(): Promise<{ matches: Matches; ending: Ending }> {
    const { processes, walks, matches, replay, matcher } = this;
    const { pacer } = this.context;
    const turnOps = clamp(Math.floor(OPS_AHEAD / walks.length), MIN_TURN_OPS, MAX_TURN_OPS);
    for (const { process } of processes)
      if (mpiLanesOf(process).length === 0) matches.collectives.endProcess(process.index);
    const queue = new TimeQueue(walks.length);
    for (let index = 0; index < walks.length; index++) queue.add(index, -Number.MAX_VALUE);
    for (let turn = 1; queue.size > 0; turn++) {
      const walk = walks[queue.first];
      const run = walk.walker.nextRun(turnOps);
      const thread = run === null ? walk.threads[0] : this.threads[run.lane.index];
      if (run === null) this.endWalk(walk);
      else matcher.take(thread, run);
      thread.owner.posted.review(run === null ? Infinity : SHORT_LIST);
      queue.moveFirst(toAxisNs(thread.map, walk.walker.nextNs - thread.lane.shiftNs));
      this.epochs?.advance(queue.firstNs);
      replay.advance(queue.firstNs);
      if (turn % TURNS_BETWEEN_PAUSES === 0 && pacer.isDue()) await pacer.pause();
    }
    const posted = processes.map((process) => process.posted);
    const leftovers = settleLeftovers(this.queues, posted, this.pair);
    matches.collectives.finish();
    replay.finish();
    for (const sends of leftovers.sendsTo.values()) sends.forEach(this.noteBuffering);
    for (const lane of this.threads.keys()) {
      matches.messages.close(lane);
      matches.flows.close(lane);
      if (lane % 16 === 0 && pacer.isDue()) await pacer.pause();
    }
    const { largestBufferedBytes } = this;
    return { matches, ending: { ...leftovers, processes, largestBufferedBytes, unsafeCycles: replay.cycles } };
  }

  /** The first walk of a process has the threads that MPI's ordering rules apply to, and may have no ops. */
  private walksOf(owner: ProcessState): Walk[] {
    const { trace, semantics } = this.context;
    const { pairedSend, pairedReceive, flowOut, flowIn } = OpKind;
    const { lanes } = owner.process;
    const mpiLanes = mpiLanesOf(owner.process);
    const talkers = lanes.filter((lane) => mpiLanes.includes(lane) || countOps([lane], pairedSend, pairedReceive) > 0);
    const threadsOf = (list: Lane[]): ThreadState[] => list.map(({ index }) => this.threads[index]);
    owner.mpiThreads = threadsOf(talkers);
    const hasWalk = (lane: Lane): boolean =>
      countOps([lane], pairedSend, pairedReceive, flowOut, flowIn, OpKind.put, OpKind.get) +
        countVerbs([lane], semantics, FINALIZE_VERBS) >
      0;
    const others = lanes.filter((lane) => !mpiLanes.includes(lane) && hasWalk(lane)).map((lane) => [lane]);
    const lists = mpiLanes.length > 0 ? [mpiLanes, ...others] : others;
    return lists.map((list) => ({
      walker: new OpWalker(trace, list.map(startOf)),
      threads: threadsOf(list),
      isMpi: list === mpiLanes,
    }));
  }

  private endWalk({ threads, isMpi }: Walk): void {
    for (const thread of threads) this.matcher.endThread(thread);
    if (isMpi) this.matches.collectives.endProcess(threads[0].lane.process);
  }

  private readonly pair = (send: MessageEnd, receive: MessageEnd): void => {
    send.partner = receive;
    receive.partner = send;
    this.noteBuffering(send);
    this.observer?.matched(send, receive);
    this.replay.review(send);
    this.replay.review(receive);
    if (receive.isReplayed) this.log(send, receive);
  };

  private readonly noteBuffering = ({ bytes, mode, completion, partner }: MessageEnd): void => {
    if (bytes <= this.largestBufferedBytes || mode !== SendMode.standard || completion === null) return;
    if (partner === null || completion.endNs < partner.posting.startNs) this.largestBufferedBytes = bytes;
  };

  private readonly addPaired = (id: number, end: MessageEnd, isFlow: boolean): void => {
    const unpaired = this.unpaired[Number(isFlow)];
    const other = unpaired.get(id);
    if (other === undefined || other.isSend === end.isSend) {
      if (other) other.isLost = true;
      unpaired.set(id, end);
      return;
    }
    unpaired.delete(id);
    const [send, receive] = end.isSend ? [end, other] : [other, end];
    send.peerRank = receive.posting.rank;
    receive.peerRank = send.posting.rank;
    if (isFlow) this.matches.flows.add(send, receive, receive.posting, receive.posting.startNs);
    else this.pair(send, receive);
  };

  /** A message is logged once its wait is known. */
  private logReceives(call: Call): void {
    if (call.completes === null) return;
    for (const request of call.completes) {
      if (!(request instanceof MessageEnd) || request.isSend || request.completion !== call) continue;
      request.isReplayed = true;
      if (request.partner !== null) this.log(request.partner, request);
    }
  }

  private log(send: MessageEnd, receive: MessageEnd): void {
    const completion = receive.completion as Call;
    this.matches.messages.add(send, receive, completion, completion.endNs);
  }
}

/** Matches every message and collective, and replays the run for the listener. */
export async function sweep(
  context: Context,
  aligned: Axis,
  listener: ReplayListener,
  observer: MatchObserver | null = null,
): Promise<{ matches: Matches; ending: Ending }> {
  const { facts } = context.trace;
  const isComplete = facts.sends && facts.receives ? null : await findBalancedChannels(context);
  return new Sweep(context, aligned, isComplete, listener, observer).run();
}
