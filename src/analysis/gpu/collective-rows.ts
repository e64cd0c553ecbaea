import type { Trace } from '../../model/trace.ts';
import type { GpuCollectiveRow } from '../../protocol/gpu.ts';
import { type TimedCollective, waitNsOf } from './waits.ts';

/** The last member waited for nobody in the trace, so its kernel's length is the time of the transfer. */
export function collectiveRowOf({ processes, worldSize }: Trace, collective: TimedCollective): GpuCollectiveRow {
  const { members, first, last } = collective;
  const { operation, groupName, step } = last;
  // Without a recorded group, only the whole world is sure to be one.
  const groupSize = last.groupSize ?? (members.length === worldSize ? worldSize : null);
  const bytes = members.reduce((most, member) => Math.max(most, member.bytes), 0) || null;
  const transferNs = last.endNs - last.startNs;
  const sizeFactor = operation.sizeFactor ? groupSize && operation.sizeFactor(groupSize) : 1;
  const bytesPerSecond = bytes && sizeFactor && transferNs > 0 ? (1e9 * bytes * sizeFactor) / transferNs : null;
  const busFactor = groupSize && operation.busFactor?.(groupSize);
  return {
    operation: operation.name,
    group: groupName,
    step,
    ranks: members.map(({ process }) => processes[process].rank),
    startNs: first.startNs,
    lastRank: members.length > 1 ? processes[last.process].rank : null,
    waitNs: members.length > 1 ? waitNsOf(collective, first) : null,
    transferNs,
    bytes,
    bytesPerSecond,
    busBytesPerSecond: bytesPerSecond && busFactor ? bytesPerSecond * busFactor : null,
  };
}
