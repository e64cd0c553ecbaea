// The details of one call: whom it exchanged with, and whom it waited for.

import type { Pacer } from '../base/pacer.ts';
import { formatDuration } from '../base/units.ts';
import { type Block, rowOf } from '../model/block.ts';
import { type Axis, toAxisNs, toLaneNs } from '../model/clock.ts';
import type { CallId } from '../model/findings.ts';
import { OpKind } from '../model/ops.ts';
import { blockOf } from '../model/scan.ts';
import { findRow, type Lane, type Trace } from '../model/trace.ts';
import type { Partner, Partners } from '../protocol/analysis.ts';
import type { PlacedCall } from '../protocol/answer.ts';
import { locateId, semanticsOfCall } from './base/context.ts';
import type { WaitModel } from './efficiency/useful-time.ts';
import { Field, flightRange } from './matching/message-log.ts';
import type { Matches } from './matching/sweep.ts';
import { type Wait, WaitKind, waitsIn } from './waits/wait-log.ts';

const MAX_PARTNERS = 4096;
/** How far from a call its later ops, and the postings of its requests, are looked for. */
const SEARCH_BLOCKS = 16;

type PartnerId = Pick<Partner, 'id' | 'role' | 'bytes'>;

interface PlacedOp {
  blockIndex: number;
  block: Block;
  op: number;
}

/** A long call has ops in the later blocks that carry it, too. */
function opsOf(trace: Trace, lane: Lane, row: number): PlacedOp[] {
  const first = findRow(trace, lane, row);
  if (!first) return [];
  const ops: PlacedOp[] = [];
  const from = lane.blocks.indexOf(first.meta);
  for (let blockIndex = from; blockIndex < Math.min(lane.blocks.length, from + SEARCH_BLOCKS); blockIndex++) {
    const block = blockOf(trace, lane, blockIndex);
    const call = blockIndex === from ? first.index : block.carriedRow.indexOf(row);
    if (call < 0) break;
    for (let op = 0; op < block.ops.count; op++) if (block.ops.call[op] === call) ops.push({ blockIndex, block, op });
  }
  return ops;
}

/** Adds the ops that posted the requests which these complete or wait for. */
function withPostings(trace: Trace, lane: Lane, own: PlacedOp[]): PlacedOp[] {
  const ending = own.filter(
    ({ block: { ops }, op }) => ops.kind[op] === OpKind.completed || ops.kind[op] === OpKind.awaited,
  );
  const wanted = new Set(ending.map(({ block, op }) => block.ops.request[op]));
  const all = [...own];
  for (let back = 0; wanted.size > 0 && back <= Math.min(SEARCH_BLOCKS, own[0].blockIndex); back++) {
    const blockIndex = own[0].blockIndex - back;
    const block = blockOf(trace, lane, blockIndex);
    const { kind, request, count } = block.ops;
    for (let op = (back === 0 ? own[0].op : count) - 1; op >= 0; op--) {
      const isPosting = kind[op] === OpKind.send || kind[op] === OpKind.collective || kind[op] === OpKind.receivePosted;
      if (isPosting && wanted.delete(request[op])) all.push({ blockIndex, block, op });
    }
  }
  return all;
}

/** For the call that completed a receive, and for the one that posted it. */
async function sendersOf(matches: Matches, { lane, row }: CallId, startNs: number, pacer: Pacer): Promise<PartnerId[]> {
  const found: PartnerId[] = [];
  for (const log of [matches.messages, matches.flows]) {
    for (const page of log.pagesOfLane[lane]) {
      if (page.max[Field.receivedNs] < startNs - 1 || log.firstPostRow(page) > row) continue;
      for (const { send, receive, postRow, bytes } of log.messagesOn(page, () => true)) {
        if (receive.row !== row && postRow !== row) continue;
        found.push({ id: send, role: log === matches.flows ? 'flow' : 'sender', bytes });
      }
      if (pacer.isDue()) await pacer.pause();
    }
  }
  return found;
}

/** `sends` gives the start of each sending row, on the aligned axis. */
async function receiversOf(
  matches: Matches,
  aligned: Axis,
  lane: number,
  sends: Map<number, number>,
  pacer: Pacer,
): Promise<PartnerId[]> {
  const found: PartnerId[] = [];
  const timesNs = [...sends.values()].sort((a, b) => a - b);
  for (const log of sends.size > 0 ? [matches.messages, matches.flows] : []) {
    for (const page of log.pagesOfLane.flat()) {
      const { min, max } = page;
      if (lane < min[Field.sendLane] || lane > max[Field.sendLane]) continue;
      if (pacer.isDue()) await pacer.pause();
      const [[shortestNs, longestNs], map] = [flightRange(page, aligned), aligned.maps[page.lane]];
      if (max[Field.receivedNs] + 1 < toLaneNs(map, timesNs[0] + shortestNs)) continue;
      if (min[Field.receivedNs] - 1 > toLaneNs(map, timesNs[timesNs.length - 1] + longestNs)) continue;
      const sent = log.messagesOn(
        page,
        (rows, at) => rows.get(Field.sendLane, at) === lane && sends.has(rows.get(Field.sendRow, at)),
      );
      for (const { receive, bytes } of sent)
        found.push({ id: receive, role: log === matches.flows ? 'flow' : 'receiver', bytes });
    }
  }
  return found;
}

async function partnerIds(
  { context: { trace }, aligned }: WaitModel,
  matches: Matches,
  own: PlacedCall,
  pacer: Pacer,
): Promise<PartnerId[]> {
  const lane = trace.lanes[own.id.lane];
  const map = aligned.maps[lane.index];
  const sends = new Map<number, number>();
  const joins = new Map<number, number>();
  for (const { blockIndex, block, op } of withPostings(trace, lane, opsOf(trace, lane, own.id.row))) {
    const [kind, call] = [block.ops.kind[op], block.ops.call[op]];
    const isSend = kind === OpKind.send || kind === OpKind.pairedSend || kind === OpKind.flowOut;
    if (call < 0 || !(isSend || kind === OpKind.collective)) continue;
    (isSend ? sends : joins).set(rowOf(lane.blocks[blockIndex], block, call), toAxisNs(map, block.startNs[call]));
  }
  const fellows = [...joins].flatMap(([row, startNs]) =>
    matches.collectives.fellowsOf({ lane: lane.index, row }, startNs),
  );
  return [
    ...fellows.map((id): PartnerId => ({ id, role: 'member', bytes: 0 })),
    ...(await sendersOf(matches, own.id, toLaneNs(map, own.startNs), pacer)),
    ...(await receiversOf(matches, aligned, lane.index, sends, pacer)),
  ];
}

/** The call's own wait, or that of the run of polls that it is in. */
function waitOf({ context, waits }: WaitModel, own: PlacedCall): Wait | undefined {
  const { isPoll } = semanticsOfCall(context, own.id);
  // A run of polls ends its wait when the message is sent, which is a little before the poll that finds it.
  const range = { fromNs: isPoll ? -Infinity : own.startNs - 1, toNs: own.endNs };
  for (const wait of waitsIn(waits, range, own.id.lane)) {
    if (wait.call.row === own.id.row || (isPoll && wait.call.row > own.id.row && wait.fromNs <= own.startNs + 1))
      return wait;
  }
  return undefined;
}

const DEEDS: Record<WaitKind, string> = {
  [WaitKind.lateSender]: 'to send',
  [WaitKind.lateReceiver]: 'to receive',
  [WaitKind.collective]: 'to enter the collective',
  [WaitKind.oneSided]: 'to open or close its epoch',
  [WaitKind.unreturned]: 'until the trace ended',
};

/** Null when the trace has no such call. Waits are judged on the aligned axis, whichever axis the calls are placed on. */
export async function partnersOf(
  model: WaitModel,
  matches: Matches,
  axis: Axis,
  id: CallId,
  pacer: Pacer,
): Promise<Partners | null> {
  const { trace } = model.context;
  const own = locateId(trace, model.aligned, id);
  if (!own) return null;
  const wait = waitOf(model, own);
  const found = (await partnerIds(model, matches, own, pacer)).filter((partner) => partner.id.row >= 0);
  const last = wait ? locateId(trace, axis, wait.cause) : null;
  const isCause = (other: CallId): boolean => other.lane === wait?.cause.lane;
  if (wait && last && !found.some((partner) => isCause(partner.id))) {
    found.unshift({ id: wait.cause, role: wait.kind === WaitKind.lateSender ? 'sender' : 'member', bytes: 0 });
  }
  const partners = found.slice(0, MAX_PARTNERS).flatMap(({ id: other, ...more }) => {
    const call = locateId(trace, axis, other);
    return call ? [{ ...call, ...more }] : [];
  });
  const listed = { partners, total: found.length };
  if (!wait || !last) {
    const hasPeer = partners.some(({ role }) => role !== 'flow');
    return { ...listed, last: null, waitNs: 0, sentence: hasPeer ? 'This call waited for nobody.' : '' };
  }
  const waitNs = wait.toNs - wait.fromNs;
  const who = wait.pollGapNs > 0 || wait.call.row !== id.row ? 'This run of polls' : 'This call';
  const excuse = 2 * wait.passedNs > waitNs ? ` Rank ${last.rank} had been kept waiting itself.` : '';
  const sentence = `${who} waited ${formatDuration(waitNs)} for rank ${last.rank} ${DEEDS[wait.kind]}.${excuse}`;
  return { ...listed, last, waitNs, sentence };
}
