import type { Pacer } from '../base/pacer.ts';
import { rowOf } from '../model/block.ts';
import { type Axis, toAxisNs, toLaneNs } from '../model/clock.ts';
import type { CallId } from '../model/findings.ts';
import { OpKind } from '../model/ops.ts';
import { blockAt, findRow, type Lane } from '../model/trace.ts';
import type { Context } from './base/context.ts';
import type { Member } from './base/groups.ts';
import { type LinkPage, type LinkPageMeta, linksAt } from './matching/link-log.ts';
import type { Matches } from './matching/sweep.ts';
import { OrdinalCursor } from './waits/wait-streams.ts';

export interface PartnerId {
  id: CallId;
  role: 'sender' | 'receiver' | 'member' | 'flow';
  bytes: number;
}

/** How far from a call its later ops, and the postings of its requests, are looked for. */
const SEARCH_BLOCKS = 16;

interface OpAt {
  blockIndex: number;
  op: number;
}

class PartnerFinder {
  readonly found: PartnerId[] = [];

  constructor(
    private readonly context: Context,
    private readonly aligned: Axis,
    private readonly matches: Matches,
    private readonly lane: Lane,
    private readonly pacer: Pacer,
  ) {}

  async find(row: number): Promise<void> {
    const { trace } = this.context;
    const sendingRows = new Map<number, number>();
    for (const place of this.withPostings(this.opsOf(row))) {
      const meta = this.lane.blocks[place.blockIndex];
      const block = blockAt(trace, meta);
      const [kind, call] = [block.ops.kind[place.op], block.ops.call[place.op]];
      if (kind === OpKind.collective) await this.addMembers(place);
      if (call >= 0 && (kind === OpKind.send || kind === OpKind.pairedSend || kind === OpKind.flowOut)) {
        sendingRows.set(rowOf(meta, block, call), block.startNs[call]);
      }
    }
    await this.addSenders(row);
    if (sendingRows.size > 0) await this.addReceivers(sendingRows);
  }

  /** A long call has ops in the later blocks that carry it, too. */
  private opsOf(row: number): OpAt[] {
    const { lane } = this;
    const first = findRow(this.context.trace, lane, row);
    if (!first) return [];
    const places: OpAt[] = [];
    const from = lane.blocks.indexOf(first.meta);
    for (let blockIndex = from; blockIndex < Math.min(lane.blocks.length, from + SEARCH_BLOCKS); blockIndex++) {
      const block = blockAt(this.context.trace, lane.blocks[blockIndex]);
      const call = blockIndex === from ? first.index : block.carriedRow.indexOf(row);
      if (call < 0) break;
      for (let op = 0; op < block.ops.count; op++) if (block.ops.call[op] === call) places.push({ blockIndex, op });
    }
    return places;
  }

  /** Adds the ops that posted the requests which these complete or wait for. */
  private withPostings(places: OpAt[]): OpAt[] {
    const { trace } = this.context;
    const wanted = new Set<number>();
    for (const { blockIndex, op } of places) {
      const { ops } = blockAt(trace, this.lane.blocks[blockIndex]);
      if (ops.kind[op] === OpKind.completed || ops.kind[op] === OpKind.awaited) wanted.add(ops.request[op]);
    }
    const all = [...places];
    for (let back = 0; wanted.size > 0 && back <= Math.min(SEARCH_BLOCKS, places[0].blockIndex); back++) {
      const blockIndex = places[0].blockIndex - back;
      const { ops } = blockAt(trace, this.lane.blocks[blockIndex]);
      for (let op = (back === 0 ? places[0].op : ops.count) - 1; op >= 0; op--) {
        const isPosting =
          ops.kind[op] === OpKind.send || ops.kind[op] === OpKind.collective || ops.kind[op] === OpKind.receivePosted;
        if (isPosting && wanted.delete(ops.request[op])) all.push({ blockIndex, op });
      }
    }
    return all;
  }

  private receiptOf(meta: LinkPageMeta, page: LinkPage, link: number): { row: number; bytes: number } {
    const blockMeta = this.context.trace.lanes[meta.toLane].blocks[meta.baseBlock + page.toBlock[link]];
    const block = blockAt(this.context.trace, blockMeta);
    const call = block.ops.call[page.toOp[link]];
    return { row: call < 0 ? -1 : rowOf(blockMeta, block, call), bytes: block.ops.bytes[page.toOp[link]] };
  }

  /** For the call that completed a receive, and for the one that posted it. */
  private async addSenders(row: number): Promise<void> {
    const { trace } = this.context;
    const place = findRow(trace, this.lane, row);
    const startNs = place?.block.startNs[place.index] ?? Infinity;
    for (const { pagesOfLane } of [this.matches.messages, this.matches.flows]) {
      for (const meta of pagesOfLane[this.lane.index]) {
        if (meta.lastNs < startNs || meta.minPostRow > row) continue;
        const page = linksAt(trace, meta);
        for (let link = 0; link < meta.count; link++) {
          const receipt = this.receiptOf(meta, page, link);
          if (receipt.row !== row && receipt.row - page.postedBefore[link] !== row) continue;
          const id = { lane: meta.baseLane + page.fromLane[link], row: meta.baseRow + page.fromRow[link] };
          this.found.push({ id, role: meta.isFlow ? 'flow' : 'sender', bytes: receipt.bytes });
        }
        if (this.pacer.isDue()) await this.pacer.pause();
      }
    }
  }

  /** `rows` gives each sending call's start. */
  private async addReceivers(rows: Map<number, number>): Promise<void> {
    const { lane, aligned } = this;
    const timesNs = [...rows.values()]
      .map((startNs) => toAxisNs(aligned.maps[lane.index], startNs))
      .sort((a, b) => a - b);
    const logs = [this.matches.messages, this.matches.flows];
    for (const meta of logs.flatMap(({ pagesOfLane }) => pagesOfLane.flat())) {
      if (lane.index < meta.minFromLane || lane.index > meta.maxFromLane) continue;
      const [[shortestNs, longestNs], map] = [meta.flightNs[0], aligned.maps[meta.toLane]];
      if (meta.lastNs + 1 < toLaneNs(map, timesNs[0] + shortestNs)) continue;
      if (meta.baseNs - 1 > toLaneNs(map, timesNs[timesNs.length - 1] + longestNs)) continue;
      const page = linksAt(this.context.trace, meta);
      for (let link = 0; link < meta.count; link++) {
        if (meta.baseLane + page.fromLane[link] !== lane.index || !rows.has(meta.baseRow + page.fromRow[link]))
          continue;
        const { row, bytes } = this.receiptOf(meta, page, link);
        this.found.push({ id: { lane: meta.toLane, row }, role: meta.isFlow ? 'flow' : 'receiver', bytes });
      }
      if (this.pacer.isDue()) await this.pacer.pause();
    }
  }

  /** Walks a block's collective ops until `isWanted` accepts one, and gives that op. */
  private seek(
    lane: Lane,
    blockIndex: number,
    isWanted: (op: number, cursor: OrdinalCursor) => boolean,
  ): (OrdinalCursor & { op: number }) | null {
    const block = blockAt(this.context.trace, lane.blocks[blockIndex]);
    const cursor = new OrdinalCursor(this.context, this.matches.collectives, lane);
    cursor.startBlock(blockIndex);
    for (let op = 0; op < block.ops.count; op++) {
      if (block.ops.kind[op] === OpKind.collective && cursor.take(block, op) && isWanted(op, cursor))
        return Object.assign(cursor, { op });
    }
    return null;
  }

  private async addMembers(place: OpAt): Promise<void> {
    const own = this.seek(this.lane, place.blockIndex, (op) => op === place.op);
    if (!own?.member) return;
    const mismatch = this.matches.collectives.agendas[own.member.group.index]?.mismatch;
    if (mismatch && own.ordinal > mismatch.ordinal) return;
    for (const member of own.member.group.members) {
      const id = member === own.member ? null : this.callOf(member, own.ordinal);
      if (id) this.found.push({ id, role: 'member', bytes: 0 });
      if (this.pacer.isDue()) await this.pacer.pause();
    }
  }

  private callOf(member: Member, ordinal: number): CallId | null {
    const { trace } = this.context;
    const runs = this.matches.collectives.runsOfMember[member.index];
    if (!runs || ordinal >= this.matches.collectives.counts[member.index]) return null;
    let at = 0;
    while (runs[at + 7] <= ordinal) at += 4;
    const [lane, blockIndex] = [trace.lanes[runs[at]], runs[at + 1]];
    const found = this.seek(lane, blockIndex, (_, cursor) => cursor.member === member && cursor.ordinal === ordinal);
    const block = blockAt(trace, lane.blocks[blockIndex]);
    return found && { lane: lane.index, row: rowOf(lane.blocks[blockIndex], block, block.ops.call[found.op]) };
  }
}

/** The calls at the other ends of a call's messages and flows, and the other members' calls of its collective. */
export async function partnersOf(
  context: Context,
  aligned: Axis,
  matches: Matches,
  id: CallId,
  pacer: Pacer,
): Promise<PartnerId[]> {
  const lane = context.trace.lanes[id.lane];
  if (!lane) return [];
  const finder = new PartnerFinder(context, aligned, matches, lane, pacer);
  await finder.find(id.row);
  return finder.found.filter((partner) => partner.id.row >= 0);
}
