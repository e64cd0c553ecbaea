import type { Axis } from '../../model/clock.ts';
import { OpKind } from '../../model/ops.ts';
import type { Lane, Process } from '../../model/trace.ts';
import { type Context, ranToItsEnd } from '../base/context.ts';
import { countOps, mpiLanesOf, OpWalker, startOf } from '../base/op-walker.ts';
import { BLOCKING_SEND_VERBS, countVerbs } from '../base/roles.ts';
import { TimeQueue } from '../base/time-queue.ts';
import { findBalancedChannels } from './balanced-channels.ts';
import { Collectives } from './collectives.ts';
import { Ledger } from './ledger.ts';
import { type Leftovers, settleLeftovers } from './leftovers.ts';
import type { LinkLog } from './link-log.ts';
import { Mailroom } from './mailroom.ts';
import { Matcher } from './matcher.ts';
import { EndPool, type MessageEnd } from './message-end.ts';
import { Replay, type Stall } from './replay.ts';
import { RunOrder } from './run-order.ts';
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

export function openMpiRow({ roles, trace }: Context, lane: Lane): number | undefined {
  if (!trace.facts.openCalls) return undefined;
  return lane.openCalls.findLast(({ name }) => roles[lane.nameIds[name]].isMpi)?.row;
}

function endpointOf({ trace, roles }: Context, process: Process): Endpoint {
  // Only a format that keeps calls that never returned keeps their wildcards too. A probe hides one as well.
  const hidesWildcards = !trace.facts.openCalls || countVerbs(process.lanes, roles, /probe$/) > 0;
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

/**
 * Whether to try `RunOrder` first. Where it fails the work so far is lost, and it nearly always does with blocking sends,
 * which return early, and with receives whose posting is not on file.
 */
function mayHaveRunUnbuffered({ trace: { lanes }, roles }: Context): boolean {
  const { receivePosted, received, pairedReceive } = OpKind;
  const blockingReceives = countVerbs(lanes, roles, /^recv$/);
  const isEveryPostSeen = countOps(lanes, receivePosted) + blockingReceives >= countOps(lanes, received, pairedReceive);
  return isEveryPostSeen && countVerbs(lanes, roles, BLOCKING_SEND_VERBS) === 0;
}

export async function sweep(context: Context, axes: readonly Axis[]): Promise<Sweep> {
  const isReplayable = canReplay(context);
  const order = isReplayable && mayHaveRunUnbuffered(context) ? new RunOrder(context.trace.lanes.length) : null;
  const spared = order && (await sweepOnce(context, axes, false, order));
  return spared ?? ((await sweepOnce(context, axes, isReplayable, null)) as Sweep);
}

/** One pass over all ops, roughly in time order, so that only what is in flight is in memory. Null if `order` fails. */
async function sweepOnce(
  context: Context,
  axes: readonly Axis[],
  replays: boolean,
  order: RunOrder | null,
): Promise<Sweep | null> {
  const { trace, groups, pacer } = context;
  const endpoints = trace.processes.map((process) => endpointOf(context, process));
  const tracks = trace.lanes.map(
    (lane) => new Track(lane, endpoints[lane.process], axes[0].maps[lane.index], openMpiRow(context, lane)),
  );
  const walks = walksOf(context, endpoints, tracks);
  const pool = new EndPool();
  const replay = replays ? new Replay(tracks, endpoints, groups.seatCount, pool) : null;
  const ledger = new Ledger(trace, axes, replay, order, pool);
  const isComplete = trace.facts.sends && trace.facts.receives ? null : await findBalancedChannels(context);
  const mailroom = new Mailroom(groups, ledger, isComplete);
  const collectives = new Collectives(trace.store, groups, (process) => endpoints[process].isSwept, tracks.length);
  const matcher = new Matcher(context, mailroom, collectives, ledger, replay, order, pool);
  const isHopeless = (receive: MessageEnd): boolean =>
    receive.mailbox !== null && endpoints[groups.processOf(receive.peerRank)].isSwept && mailroom.isStarved(receive);

  const turnOps = Math.max(MIN_TURN_OPS, Math.min(MAX_TURN_OPS, Math.floor(OPS_AHEAD / walks.length)));
  const queue = new TimeQueue(walks.length);
  for (let index = 0; index < walks.length; index++) queue.add(index, -Number.MAX_VALUE);
  for (let turn = 1; queue.size > 0; turn++) {
    const walk = walks[queue.first];
    const run = walk.walker.nextRun(turnOps);
    const track = run ? tracks[run.lane.index] : walk.tracks[0];
    if (run) {
      matcher.take(track, run);
      track.endpoint.receiveOrder.reviewIfShort(mailroom);
      ledger.logReceipts(track, isHopeless);
    } else {
      for (const ended of walk.tracks) matcher.endCall(ended);
      track.endpoint.receiveOrder.review(mailroom);
      track.endpoint.isSwept ||= walk.isMpi;
    }
    replay?.advance();
    if (order?.isBroken) return null;
    queue.moveFirst((walk.walker.nextNs - track.lane.shiftNs) * track.map.scale + track.map.shiftNs);
    if (turn % 16 === 0 && pacer.isDue()) await pacer.pause();
  }

  const leftovers = settleLeftovers(mailroom, endpoints, (send, receive) => ledger.matched(send, receive));
  if (order && !order.isProven) return null;
  for (const sends of leftovers.sendsTo.values()) for (const send of sends) ledger.noteBuffering(send, null);
  for (const track of tracks) {
    ledger.logReceipts(track, () => true);
    ledger.messages.close(track.lane.index);
    ledger.flows.close(track.lane.index);
    if (track.lane.index % 16 === 0 && pacer.isDue()) await pacer.pause();
  }
  collectives.close();
  replay?.finish();
  const { messages, flows, largestBufferedBytes } = ledger;
  return {
    matches: { messages, flows, collectives },
    ending: { ...leftovers, endpoints, largestBufferedBytes, unsafeCycles: replay?.cycles ?? [] },
  };
}
