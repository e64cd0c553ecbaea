// The sends that matched no receive. The log of matches is by receiver, so they are found by counting: each matched
// message is counted against the call that sent it, and only a call with some of its sends matched needs a closer look.

import { append, entryOf } from '../../../base/maps.ts';
import type { Pacer } from '../../../base/pacer.ts';
import { type Block, type BlockMeta, rowOf } from '../../../model/block.ts';
import { NULL_PEER, OpKind } from '../../../model/ops.ts';
import { blockOf, blocksOf } from '../../../model/scan.ts';
import type { Lane } from '../../../model/trace.ts';
import type { Context } from '../../base/context.ts';
import { worldRankOf } from '../../base/groups.ts';
import { Field, type MessageLog } from '../../matching/message-log.ts';

export interface Send {
  /** -1 outside any call. */
  row: number;
  /** In its lane's time. */
  sentNs: number;
  /** NaN where the trace does not say. */
  receiver: number;
  tag: number;
  bytes: number;
}

function* sendsIn({ groups }: Context, lane: Lane, meta: BlockMeta, block: Block): Generator<Send> {
  const { ops } = block;
  for (let op = 0; op < ops.count; op++) {
    if ((ops.kind[op] !== OpKind.send && ops.kind[op] !== OpKind.pairedSend) || ops.peer[op] === NULL_PEER) continue;
    const call = ops.call[op];
    const receiver = worldRankOf(groups.memberOf(lane.process, ops.comm[op]), ops.peer[op]);
    yield {
      row: call < 0 ? -1 : rowOf(meta, block, call),
      sentNs: call < 0 ? ops.timeNs[op] : block.startNs[call],
      receiver: receiver < 0 ? NaN : receiver,
      tag: ops.tag[op],
      bytes: ops.bytes[op],
    };
  }
}

async function forEachMatch(log: MessageLog, pacer: Pacer, visit: (lane: number, row: number) => void): Promise<void> {
  for (const page of log.pagesOfLane.flat()) {
    const rows = page.log.read(page);
    for (let at = 0; at < page.count; at++) visit(rows.get(Field.sendLane, at), rows.get(Field.sendRow, at));
    if (pacer.isDue()) await pacer.pause();
  }
}

export class UnreceivedSends {
  /** For the lanes that have any, by row + 1: how many of that call's sends were matched. */
  private readonly matched = new Map<number, Uint32Array>();
  /** By lane and row, for calls with matched and unmatched sends: which of their sends are the unmatched ones. */
  private readonly mixed = new Map<string, Map<number, Send[]>>();

  private constructor(private readonly context: Context) {}

  static async of(context: Context, log: MessageLog, pacer: Pacer): Promise<UnreceivedSends> {
    const found = new UnreceivedSends(context);
    const { lanes } = context.trace;
    if (lanes.reduce((sum, { sentMessages }) => sum + sentMessages, 0) <= log.count) return found;
    const counts = new Float64Array(lanes.length);
    await forEachMatch(log, pacer, (lane) => counts[lane]++);
    for (const { index, sentMessages, callCount } of lanes) {
      if (sentMessages > counts[index]) found.matched.set(index, new Uint32Array(callCount + 1));
    }
    await forEachMatch(log, pacer, (lane, row) => {
      const matched = found.matched.get(lane);
      if (matched) matched[row + 1]++;
    });
    await found.sortOutMixed(log, pacer);
    return found;
  }

  has(lane: Lane): boolean {
    return this.matched.has(lane.index);
  }

  /** Those whose op is in this block. */
  in(lane: Lane, index: number): Send[] {
    const matched = this.matched.get(lane.index) as Uint32Array;
    const meta = lane.blocks[index];
    const sends = [...sendsIn(this.context, lane, meta, blockOf(this.context.trace, lane, index))];
    const mixed = [...new Set(sends.map(({ row }) => row))].flatMap(
      (row) => this.mixed.get(`${lane.index} ${row}`)?.get(index) ?? [],
    );
    return [...sends.filter(({ row }) => matched[row + 1] === 0), ...mixed];
  }

  private async sortOutMixed(log: MessageLog, pacer: Pacer): Promise<void> {
    const { trace } = this.context;
    for (const [index, matched] of this.matched) {
      const lane = trace.lanes[index];
      const left = matched.slice();
      const mixedRows = new Set<number>();
      for (const { meta, block } of blocksOf(trace, lane)) {
        for (const { row } of sendsIn(this.context, lane, meta, block)) {
          if (left[row + 1] > 0) left[row + 1]--;
          else if (matched[row + 1] > 0) mixedRows.add(row);
        }
        if (pacer.isDue()) await pacer.pause();
      }
      for (const { meta, block, index: at } of mixedRows.size > 0 ? blocksOf(trace, lane) : []) {
        for (const send of sendsIn(this.context, lane, meta, block)) {
          if (!mixedRows.has(send.row)) continue;
          append(
            entryOf(this.mixed, `${index} ${send.row}`, () => new Map<number, Send[]>()),
            at,
            send,
          );
        }
      }
    }
    for (const page of this.mixed.size > 0 ? log.pagesOfLane.flat() : []) {
      const { rank } = trace.processes[trace.lanes[page.lane].process];
      const isMixed: Parameters<MessageLog['messagesOn']>[1] = (rows, at) =>
        this.mixed.has(`${rows.get(Field.sendLane, at)} ${rows.get(Field.sendRow, at)}`);
      for (const { send, tag } of log.messagesOn(page, isMixed)) {
        // Messages to one rank with one tag do not overtake each other, so the matched one is the earliest.
        for (const sends of this.mixed.get(`${send.lane} ${send.row}`)?.values() ?? []) {
          const at = sends.findIndex((one) => one.receiver === rank && one.tag === tag);
          if (at < 0) continue;
          sends.splice(at, 1);
          break;
        }
      }
      if (pacer.isDue()) await pacer.pause();
    }
  }
}
