import { rowOf } from '../../model/block.ts';
import type { CallId } from '../../model/findings.ts';
import { isFileOp, OpKind } from '../../model/ops.ts';
import { isOpIn, overlapNs, scan } from '../../model/scan.ts';
import type { Trace } from '../../model/trace.ts';
import { countOps } from '../base/op-walker.ts';
import type { TableScope } from './scope.ts';

export const FILE_OPS = [OpKind.fileRead, OpKind.fileWrite, OpKind.fileOther];

export class FileTotals {
  calls = 0;
  readBytes = 0;
  writtenBytes = 0;
  timeNs = 0;
  rankCount = 0;
  longest: CallId | null = null;
  longestNs = -1;
  lastProcess = -1;

  constructor(readonly path: string) {}
}

/** The most time first. */
export async function fileTotals(trace: Trace, scope: TableScope): Promise<FileTotals[]> {
  const files = new Map<string, FileTotals>();
  for (const lane of scope.lanes) {
    if (countOps([lane], ...FILE_OPS) === 0) continue;
    await scan(trace, { ...scope, lanes: [lane] }, ({ block, meta, stretch }) => {
      const { ops, startNs, durationNs, repeats } = block;
      for (let op = 0; op < ops.count; op++) {
        const call = ops.call[op];
        if (!isFileOp(ops.kind[op]) || call < 0) continue;
        const timeNs = overlapNs(stretch, startNs[call], startNs[call] + durationNs[call]);
        const startsHere = isOpIn(stretch, block, op);
        if (!startsHere && timeNs === 0) continue;
        const path = lane.strings.texts[ops.comm[op]] || '(unnamed)';
        const file = files.get(path) ?? new FileTotals(path);
        if (file.lastProcess < 0) files.set(path, file);
        if (file.lastProcess !== lane.process) file.rankCount++;
        file.lastProcess = lane.process;
        file.timeNs += timeNs;
        if (timeNs > file.longestNs) {
          file.longestNs = timeNs;
          file.longest = { lane: lane.index, row: rowOf(meta, block, call) };
        }
        if (!startsHere) continue;
        file.calls += 1 + repeats[call];
        if (ops.kind[op] === OpKind.fileRead) file.readBytes += ops.bytes[op];
        if (ops.kind[op] === OpKind.fileWrite) file.writtenBytes += ops.bytes[op];
      }
    });
  }
  return [...files.values()].sort((a, b) => b.timeNs - a.timeNs);
}
