import { type Axis, toAxisNs } from '../../model/clock.ts';
import { OpKind } from '../../model/ops.ts';
import type { Lane, Process } from '../../model/trace.ts';
import { type Context, countVerbs, ranToItsEnd } from '../base/context.ts';
import { countOps, mpiLanesOf, OpWalker, startOf } from '../base/op-walker.ts';
import { TimeQueue } from '../base/time-queue.ts';
import { findBalancedChannels } from './balanced-channels.ts';
import { Collectives } from './collectives.ts';
import { type Hope, Ledger } from './ledger.ts';
import { type Leftovers, settleLeftovers } from './leftovers.ts';
import type { LinkLog } from './link-log.ts';
import { type ChannelTest, Mailroom } from './mailroom.ts';
import { Matcher } from './matcher.ts';
import { EndPool, type MessageEnd } from './message-end.ts';
import { Replay, type Replayer, type Stall } from './replay.ts';
import { Endpoint, Track } from './track.ts';

/** What lasts after the sweep, for queries. */
export interface Matches {
  messages: LinkLog;
  flows: LinkLog;
  collectives: Collectives;
}

/** The state in which the run ended, for findings. */
export interface Ending extends Leftovers {
  endpoints: Endpoint[];
  largestBufferedBytes: number;
  /** Cycles that the run would have stopped in without buffering. */
  unsafeCycles: Stall[][];
}

interface Sweep {
  matches: Matches;
  ending: Ending;
}

/** Lanes whose ops are taken in one order. */
interface Walk {
  walker: OpWalker;
  tracks: Track[];
  isMpi: boolean;
}

/** About this many ops, over all lanes, are ahead of the slowest lane. Few enough, and they die young. */
const OPS_AHEAD = 1 << 11;
const MIN_TURN_OPS = 48;
const MAX_TURN_OPS = 1024;
const TURNS_BETWEEN_PAUSES = 64;

export function openMpiRow({ semantics, trace }: Context, lane: Lane): number | undefined {
  if (!trace.facts.openCalls) return undefined;
  return lane.openCalls.findLast(({ name }) => semantics[lane.nameIds[name]].isCommunication)?.row;
}

function endpointOf({ trace, semantics }: Context, process: Process): Endpoint {
  // Only a format that keeps calls that never returned keeps their wildcards too. A probe hides one as well.
  const hidesWildcards = !trace.facts.openCalls || countVerbs(process.lanes, semantics, /probe$/) > 0;
  const { cancelled, completed, released } = OpKind;
  const endsRequests = trace.facts.openCalls || countOps(process.lanes, cancelled, completed, released) > 0;
  return new Endpoint(process, countOps(process.lanes, cancelled) > 0, endsRequests, hidesWildcards);
}

function walksOf({ trace }: Context, endpoints: Endpoint[], tracks: Track[]): Walk[] {
  const walkOver = (lanes: Lane[], isMpi: boolean): Walk => ({
    walker: new OpWalker(trace, lanes.map(startOf)),
    tracks: lanes.map((lane) => tracks[lane.index]),
    isMpi,
  });
  const { pairedSend, pairedReceive, flowOut, flowIn } = OpKind;
  return endpoints.flatMap((endpoint) => {
    const mpiLanes = new Set(mpiLanesOf(endpoint.process));
    const others = endpoint.process.lanes.filter(
      (lane) => !mpiLanes.has(lane) && countOps([lane], pairedSend, pairedReceive, flowOut, flowIn) > 0,
    );
    const talkers = [...mpiLanes, ...others.filter((lane) => countOps([lane], pairedSend, pairedReceive) > 0)];
    endpoint.mpiTracks = talkers.map((lane) => tracks[lane.index]);
    endpoint.isSwept = mpiLanes.size === 0;
    const walks = others.map((lane) => walkOver([lane], false));
    return mpiLanes.size > 0 ? [walkOver([...mpiLanes], true), ...walks] : walks;
  });
}

function canReplay(context: Context): boolean {
  const { facts, processes, lanes } = context.trace;
  return (
    facts.sends &&
    facts.receives &&
    context.gapReason === null &&
    countOps(lanes, OpKind.send, OpKind.pairedSend) > 0 &&
    processes.every((process) => ranToItsEnd(context, process))
  );
}

type Way = 'none' | 'replay';

/** One pass over all ops, roughly in time order, so that only what is in flight is in memory. */
class Sweeper implements Hope {
  private readonly endpoints: Endpoint[];
  private readonly tracks: Track[];
  private readonly walks: Walk[];
  private readonly replay: Replayer | null = null;
  private readonly ledger: Ledger;
  private readonly mailroom: Mailroom;
  private readonly collectives: Collectives;
  private readonly matcher: Matcher;
  private readonly queue: TimeQueue;
  private readonly turnOps: number;
  private isOver = false;

  constructor(
    private readonly context: Context,
    axes: readonly Axis[],
    isComplete: ChannelTest | null,
    way: Way,
  ) {
    const { trace, groups } = context;
    const endpoints = trace.processes.map((process) => endpointOf(context, process));
    const tracks = trace.lanes.map(
      (lane) => new Track(lane, endpoints[lane.process], axes[0].maps[lane.index], openMpiRow(context, lane)),
    );
    const pool = new EndPool();
    this.endpoints = endpoints;
    this.tracks = tracks;
    this.walks = walksOf(context, endpoints, tracks);
    if (way === 'replay') this.replay = new Replay(tracks, endpoints, groups.memberCount, pool);
    this.ledger = new Ledger(trace, axes, this.replay, pool);
    this.mailroom = new Mailroom(groups, this.ledger, isComplete);
    this.collectives = new Collectives(trace.store, groups, endpoints, tracks.length);
    this.matcher = new Matcher(context, this.mailroom, this.collectives, this.ledger, this.replay, pool);
    this.turnOps = Math.max(MIN_TURN_OPS, Math.min(MAX_TURN_OPS, Math.floor(OPS_AHEAD / this.walks.length)));
    this.queue = new TimeQueue(this.walks.length);
    for (let index = 0; index < this.walks.length; index++) this.queue.add(index, -Number.MAX_VALUE);
  }

  /** Null if the replayer gets stuck. */
  async run(): Promise<Sweep | null> {
    const { endpoints, replay, ledger, mailroom, collectives, queue } = this;
    const { pacer } = this.context;
    while (queue.size > 0) {
      this.takeTurns();
      if (replay?.isStuck) return null;
      if (pacer.isDue()) await pacer.pause();
    }
    const leftovers = settleLeftovers(mailroom, endpoints, (send, receive) => ledger.matched(send, receive));
    replay?.finish();
    if (replay?.isStuck) return null;
    for (const sends of leftovers.sendsTo.values()) for (const send of sends) ledger.noteBuffering(send, null);
    this.isOver = true;
    for (const track of this.tracks) {
      ledger.logReceipts(track, this);
      ledger.messages.close(track.index);
      ledger.flows.close(track.index);
      if (track.index % 16 === 0 && pacer.isDue()) await pacer.pause();
    }
    collectives.close();
    const { messages, flows, largestBufferedBytes } = ledger;
    return {
      matches: { messages, flows, collectives },
      ending: { ...leftovers, endpoints, largestBufferedBytes, unsafeCycles: replay?.cycles ?? [] },
    };
  }

  mayGetSend(receive: MessageEnd): boolean {
    if (this.isOver) return false;
    if (receive.mailbox === null) return true;
    const sender = this.endpoints[this.context.groups.processOf(receive.peerRank)];
    return !sender.isSwept || !this.mailroom.isStarved(receive);
  }

  private takeTurns(): void {
    const { queue, matcher } = this;
    for (let turn = 0; turn < TURNS_BETWEEN_PAUSES && queue.size > 0; turn++) {
      const walk = this.walks[queue.first];
      const run = walk.walker.nextRun(this.turnOps);
      const track = run === null ? this.endWalk(walk) : this.tracks[run.lane.index];
      if (run !== null) {
        matcher.take(track, run);
        track.endpoint.receiveOrder.reviewIfShort(this.mailroom);
        this.ledger.logReceipts(track, this);
      }
      this.replay?.advance();
      queue.moveFirst(toAxisNs(track.map, walk.walker.nextNs - track.lane.shiftNs));
    }
  }

  private endWalk({ tracks, isMpi }: Walk): Track {
    const { endpoint } = tracks[0];
    for (const track of tracks) this.matcher.endCall(track);
    endpoint.receiveOrder.review(this.mailroom);
    endpoint.isSwept ||= isMpi;
    return tracks[0];
  }
}

export async function sweep(context: Context, axes: readonly Axis[]): Promise<Sweep> {
  const { facts } = context.trace;
  const isComplete = facts.sends && facts.receives ? null : await findBalancedChannels(context);
  const run = (way: Way): Promise<Sweep | null> => new Sweeper(context, axes, isComplete, way).run();
  return (await run(canReplay(context) ? 'replay' : 'none')) as Sweep;
}
