// A thread's calls as a sequence of symbols, in which loops show as repetitions.
import { perKey } from '../../base/maps.ts';
import { CallKind } from '../../model/call-kind.ts';
import { isFileOp, OpKind } from '../../model/ops.ts';
import { blocksOf } from '../../model/scan.ts';
import type { Lane } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';
import type { CallSiteNumbers } from './call-sites.ts';

/** Times are the lane's own. Sums run up to the start of each call, and have one more entry for the lane's end. */
export interface LaneCalls {
  symbols: Int32Array;
  startNs: Float64Array;
  endNs: Float64Array;
  /** The sum of the time outside MPI and file I/O. */
  workNs: Float64Array;
  writtenBytes: Float64Array;
  /** By symbol. */
  names: string[];
}

/** The computation before the call at a place. */
export function burstNs({ workNs }: LaneCalls, place: number): number {
  return workNs[place] - (place > 0 ? workNs[place - 1] : 0);
}

/** These say nothing of a program's course, or come in numbers that depend on timing. */
const PASSED_OVER =
  /^(init|finalize|file_|test|im?probe|request_|wtime|get_|type_|comm_(rank|size)|cart_(shift|rank|coords))/;

/** Which names count: communication; or without any, file I/O; or else whatever the thread has. */
function countedNames({ trace, semantics }: Context, lane: Lane): (name: number) => boolean {
  const tests = [
    (name: number) => semantics[name].isCommunication && !PASSED_OVER.test(semantics[name].verb),
    (name: number) => trace.names[name].kind === CallKind.fileIo,
  ];
  const callsOf = (test: (name: number) => boolean): number =>
    lane.totals.reduce((sum, { name, count }) => sum + (test(lane.nameIds[name]) ? count : 0), 0);
  return tests.find((test) => callsOf(test) >= 3) ?? ((name) => !semantics[name].isCommunication);
}

/** A call's symbol is its name and site. Without a site, the region round it and its peer tell such calls apart. */
export async function laneCallsOf(context: Context, lane: Lane, sites: CallSiteNumbers): Promise<LaneCalls> {
  const { trace, semantics, pacer } = context;
  const isCountedName = countedNames(context, lane);
  const counted = new Set(lane.totals.map(({ name }) => name).filter((name) => isCountedName(lane.nameIds[name])));
  const symbols = new Int32Array(lane.callCount);
  const [startNs, endNs, workNs, writtenBytes] = [0, 1, 2, 3].map(() => new Float64Array(lane.callCount + 1));
  const symbolsOfName = perKey((_name: number) => new Map<number, number>());
  const names: string[] = [];
  let [count, busyNs, busyUntilNs, written] = [0, 0, lane.fromNs, 0];
  for (const { block } of blocksOf(trace, lane)) {
    const { ops } = block;
    const [partners, writes] = [new Int32Array(block.count), new Float64Array(block.count)];
    for (let op = 0; op < ops.count; op++) {
      const [kind, call] = [ops.kind[op], ops.call[op]];
      if (call < 0) continue;
      if (kind === OpKind.fileWrite) writes[call] += ops.bytes[op];
      if (isFileOp(kind)) continue;
      if (kind === OpKind.send || kind === OpKind.pairedSend) partners[call] = ops.peer[op] + 4;
      else if (kind === OpKind.collective) partners[call] = ops.comm[op] + 4;
    }
    for (let call = block.carried; call < block.count; call++) {
      const [name, fromNs] = [block.name[call], block.startNs[call]];
      const toNs = fromNs + block.durationNs[call];
      if (counted.has(name)) {
        const site = sites.of(lane.stacks, block.stack[call]);
        const region = block.enclosing[call] > 0 ? block.name[block.enclosing[call] - 1] + 1 : 0;
        const key = site > 0 ? -site : region * 2 ** 24 + partners[call];
        const known = symbolsOfName(name);
        if (!known.has(key)) known.set(key, names.push(lane.strings.texts[name]) - 1);
        symbols[count] = known.get(key) as number;
        [startNs[count], endNs[count], writtenBytes[count]] = [fromNs, toNs, written];
        workNs[count++] = Math.max(fromNs, busyUntilNs) - lane.fromNs - busyNs;
      }
      written += writes[call];
      const nameId = lane.nameIds[name];
      if (toNs > busyUntilNs && (semantics[nameId].isCommunication || trace.names[nameId].kind === CallKind.fileIo)) {
        busyNs += toNs - Math.max(fromNs, busyUntilNs);
        busyUntilNs = toNs;
      }
    }
    if (pacer.isDue()) await pacer.pause();
  }
  [workNs[count], writtenBytes[count]] = [lane.toNs - lane.fromNs - busyNs, written];
  return { symbols: symbols.subarray(0, count), startNs, endNs, workNs, writtenBytes, names };
}
