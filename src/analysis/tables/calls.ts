import type { Block } from '../../model/block.ts';
import { CallKind } from '../../model/call-kind.ts';
import { isFileOp, NULL_PEER, OpKind } from '../../model/ops.ts';
import { isOpIn, overlapNs, type Stretch, scan } from '../../model/scan.ts';
import type { Lane, NameId, Process, Trace } from '../../model/trace.ts';
import type { CallRow } from '../../protocol/tables.ts';
import type { TableScope } from './scope.ts';

/** By `OpKind`: its bytes were really moved, unlike the room that a posted receive offers. */
const MOVES_BYTES = Object.values(OpKind).map(
  (kind) =>
    isFileOp(kind) ||
    kind === OpKind.send ||
    kind === OpKind.received ||
    (kind >= OpKind.collective && kind <= OpKind.pairedReceive),
);

/**
 * Calls `add` with each stretch of time in the block and the name of the innermost call then. A call's time is
 * added whole where it starts, and taken from the call around it, so some amounts are negative.
 */
export function addExclusive(
  block: Block,
  stretch: Stretch,
  isFirst: boolean,
  add: (name: number, ns: number) => void,
): void {
  const { startNs, durationNs, name, enclosing } = block;
  for (let call = isFirst ? 0 : block.carried; call < block.count; call++) {
    const endNs = startNs[call] + durationNs[call];
    add(name[call], overlapNs(stretch, startNs[call], endNs));
    // Where calls overlap without nesting, a call outlasts the one around it and goes on in the next one out.
    for (
      let outer = enclosing[call] - 1, fromNs = startNs[call];
      outer >= 0 && fromNs < endNs;
      outer = enclosing[outer] - 1
    ) {
      const toNs = Math.min(endNs, startNs[outer] + durationNs[outer]);
      add(name[outer], -overlapNs(stretch, fromNs, toNs));
      fromNs = Math.max(fromNs, toNs);
    }
  }
}

class CallTally {
  private readonly rows = new Map<NameId, CallRow & { rankCount: number; firstWithout: number }>();
  // By `NameId`, for the process in hand.
  private readonly count: Float64Array;
  private readonly bytes: Float64Array;
  private readonly inclusiveNs: Float64Array;
  private readonly exclusiveNs: Float64Array;
  /** For the lane in hand: the latest end of a call of that name. */
  private readonly countedToNs: Float64Array;

  constructor(
    private readonly trace: Trace,
    private readonly processes: readonly Process[],
  ) {
    const byName = (): Float64Array => new Float64Array(trace.names.length);
    [this.count, this.bytes, this.inclusiveNs, this.exclusiveNs] = [byName(), byName(), byName(), byName()];
    this.countedToNs = byName();
  }

  addBlock({ nameIds, totals }: Lane, block: Block, stretch: Stretch, isFirst: boolean): void {
    const { startNs, durationNs, name, repeats, ops } = block;
    const { count, bytes, inclusiveNs, exclusiveNs, countedToNs } = this;
    if (isFirst) for (const { name } of totals) countedToNs[nameIds[name]] = -Infinity;
    for (let call = isFirst ? 0 : block.carried; call < block.count; call++) {
      const id = nameIds[name[call]];
      if (startNs[call] >= stretch.fromNs && startNs[call] < stretch.toNs) count[id] += 1 + repeats[call];
      const endNs = startNs[call] + durationNs[call];
      // A recursive call's time is already in that of the call around it.
      if (endNs <= countedToNs[id]) continue;
      countedToNs[id] = endNs;
      inclusiveNs[id] += overlapNs(stretch, startNs[call], endNs);
    }
    addExclusive(block, stretch, isFirst, (local, ns) => {
      exclusiveNs[nameIds[local]] += ns;
    });
    for (let op = 0; op < ops.count; op++) {
      if (ops.call[op] < 0 || !MOVES_BYTES[ops.kind[op]] || ops.peer[op] === NULL_PEER) continue;
      if (isOpIn(stretch, block, op)) bytes[nameIds[name[ops.call[op]]]] += ops.bytes[op];
    }
  }

  /** Over the whole run, calls that were dropped, or have no usable time, count too. */
  countAll(lanes: Lane[]): void {
    for (const { totals, nameIds } of lanes) for (const { name } of totals) this.count[nameIds[name]] = 0;
    for (const { totals, nameIds, strings } of lanes) {
      for (const { name, count, droppedNs = 0 } of totals) {
        this.count[nameIds[name]] += count;
        this.inclusiveNs[nameIds[name]] += droppedNs;
        // How much of a dropped region lay in other calls is not known.
        if (strings.kinds[name] !== CallKind.region) this.exclusiveNs[nameIds[name]] += droppedNs;
      }
    }
  }

  endProcess(process: number): void {
    const { rank, lanes } = this.processes[process];
    for (const { totals, nameIds } of lanes)
      for (const { name, isRestated } of totals) if (isRestated) this.clear(nameIds[name]);
    for (const name of lanes.flatMap(({ totals, nameIds }) => totals.map((total) => nameIds[total.name]))) {
      const timeNs = this.inclusiveNs[name];
      if (this.count[name] === 0 && timeNs === 0) continue;
      const row = this.rowOf(name);
      row.count += this.count[name];
      row.bytes += this.bytes[name];
      row.inclusiveNs += timeNs;
      row.exclusiveNs += this.exclusiveNs[name];
      if (timeNs < row.minNs) Object.assign(row, { minNs: timeNs, minRank: rank });
      if (timeNs > row.maxNs) Object.assign(row, { maxNs: timeNs, maxRank: rank });
      if (row.firstWithout === process) row.firstWithout++;
      row.rankCount++;
      this.clear(name);
    }
  }

  finish(): CallRow[] {
    const { processes } = this;
    const rows = [...this.rows.values()].map(({ rankCount, firstWithout, ...row }) => ({
      ...row,
      exclusiveNs: Math.max(0, row.exclusiveNs),
      meanNs: row.inclusiveNs / processes.length,
      ...(rankCount < processes.length && { minNs: 0, minRank: processes[firstWithout].rank }),
    }));
    return rows.sort((a, b) => b.inclusiveNs - a.inclusiveNs || a.name - b.name);
  }

  private clear(name: NameId): void {
    this.count[name] = this.bytes[name] = this.inclusiveNs[name] = this.exclusiveNs[name] = 0;
  }

  private rowOf(name: NameId): CallRow & { rankCount: number; firstWithout: number } {
    let row = this.rows.get(name);
    if (!row) {
      const { text, kind } = this.trace.names[name];
      const sums = { count: 0, bytes: 0, inclusiveNs: 0, exclusiveNs: 0, rankCount: 0, firstWithout: 0 };
      row = { name, text, kind, ...sums, minNs: Infinity, meanNs: 0, maxNs: -1, minRank: 0, maxRank: 0 };
      this.rows.set(name, row);
    }
    return row;
  }
}

/** The most inclusive time first. */
export async function callTotals(trace: Trace, scope: TableScope): Promise<CallRow[]> {
  const tally = new CallTally(trace, scope.processes);
  for (const [index, { lanes }] of scope.processes.entries()) {
    for (const lane of lanes) {
      await scan(trace, { ...scope, lanes: [lane] }, ({ block, stretch, isFirst }) =>
        tally.addBlock(lane, block, stretch, isFirst),
      );
    }
    if (scope.toNs - scope.fromNs === Infinity) tally.countAll(lanes);
    tally.endProcess(index);
  }
  return tally.finish();
}
