import type { Block } from '../../model/block.ts';
import { CallKind } from '../../model/call-kind.ts';
import type { Semantics } from '../../model/call-semantics.ts';
import { OpKind } from '../../model/ops.ts';
import { blockOf } from '../../model/scan.ts';
import type { Name } from '../../model/trace.ts';
import type { CompareQueries, SequenceRequest } from '../../protocol/compare.ts';
import type { Context } from '../base/context.ts';
import { mainLaneOf } from '../base/mpi-span.ts';

const BLOCKS_AT_A_TIME = 16;

function mixed(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** 0 for a call that is left out: one that involves no other rank, or that is repeated until something arrives. */
function signatureOfName({ text, kind }: Name, { verb, isPoll }: Semantics): number {
  const involvesOthers = kind === CallKind.pointToPoint || kind === CallKind.collective || kind === CallKind.waiting;
  const isCollectiveSetup =
    /^(finalize|comm_(i?dup|split|create)\w*|(cart|\w*graph|intercomm|win)_(create|sub|merge|allocate)\w*|file_(open|close|\w+_all))$/.test(
      verb,
    );
  if (!(involvesOthers || isCollectiveSetup) || isPoll || verb === 'waitsome') return 0;
  return [...(verb || text)].reduce((hash, letter) => mixed(hash, letter.charCodeAt(0)), 1) | 1;
}

/** By call: what it asked for. What it got, such as a wildcard's source or a size, may differ between healthy runs. */
function argumentsOf({ ops, count }: Block, completesReceive: (call: number) => boolean): Int32Array {
  const [hashes, hasPosted] = [new Int32Array(count), new Uint8Array(count)];
  for (let op = 0; op < ops.count; op++) {
    const call = ops.call[op];
    let kind = ops.kind[op];
    if (call < 0) continue;
    if (kind === OpKind.receivePosted) hasPosted[call] = 1;
    // A blocking receive that returned, and had no wildcard, is on record only as it was resolved.
    if (kind === OpKind.received && !hasPosted[call] && completesReceive(call)) kind = OpKind.receivePosted;
    if (kind === OpKind.send || kind === OpKind.receivePosted || kind === OpKind.collective) {
      hashes[call] += mixed(mixed(mixed(1, kind), ops.peer[op]), kind === OpKind.collective ? 0 : ops.tag[op]);
    }
  }
  return hashes;
}

export function callSequenceOf(context: Context, request: SequenceRequest): ReturnType<CompareQueries['callSequence']> {
  const { trace, semantics } = context;
  const process = trace.processes[request.process];
  const lane = mainLaneOf(context, process?.lanes ?? []);
  const [rows, signatures]: number[][] = [[], []];
  const known = new Map<number, number>();
  const cutNs = process?.gap?.lanes.find((gap) => gap.lane === lane?.key)?.fromNs ?? Infinity;
  const end = Math.min(lane?.blocks.length ?? 0, request.block + BLOCKS_AT_A_TIME);
  for (let index = request.block; lane && index < end; index++) {
    const [meta, block] = [lane.blocks[index], blockOf(trace, lane, index)];
    const nameOf = (call: number): number => lane.nameIds[block.name[call]];
    const hashes = request.hasArguments ? argumentsOf(block, (call) => semantics[nameOf(call)].blocksOnReceive) : null;
    for (let call = block.carried; call < block.count && block.startNs[call] < cutNs; call++) {
      const name = nameOf(call);
      if (!known.has(name)) known.set(name, signatureOfName(trace.names[name], semantics[name]));
      if (known.get(name) === 0) continue;
      rows.push(meta.firstRow + call - block.carried);
      signatures.push(mixed(known.get(name) as number, hashes?.[call] ?? 0));
    }
  }
  return {
    lane: lane?.index ?? -1,
    rows: Float64Array.from(rows),
    signatures: Int32Array.from(signatures),
    nextBlock: lane && end < lane.blocks.length && lane.blocks[end].fromNs < cutNs ? end : null,
    isCut: cutNs < Infinity,
  };
}
