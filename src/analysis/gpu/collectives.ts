// Matches NCCL's and RCCL's collectives across ranks.

import { append, entryOf } from '../../base/maps.ts';
import { median } from '../../base/numbers.ts';
import type { Trace } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';
import { type CollectiveKernel, collectiveKernelsOf } from './collective-kernels.ts';
import { pairKernels } from './pairing.ts';

export interface GpuCollective {
  /** By ascending process. A kernel that found no partner is alone. */
  members: CollectiveKernel[];
  /** How far apart the members end, once the typical difference of their clocks is taken away. */
  endSpreadNs: number;
}

/** Members of one collective end within this of each other, or within this share of its length, for all their clocks tell. */
const LEAST_SPREAD_NS = 100e3;
const SPREAD_SHARE = 0.02;
/** Where groups are not recorded, ranks that share fewer of their collectives are taken to be in different groups. */
const LEAST_SHARED = 0.3;
const MOST_STAYS = 1 << 16;

const matched = new WeakMap<Trace, Promise<GpuCollective[]>>();

/** Each rank is paired with the one that has the most. Those that share nothing with it may be a group of their own. */
function matchGroup(byProcess: CollectiveKernel[][]): GpuCollective[] {
  const collectives: GpuCollective[] = [];
  for (let left = byProcess.toSorted((a, b) => b.length - a.length); left.length > 0; ) {
    const [leader, ...others] = left;
    const instances = new Map(leader.map((kernel) => [kernel, { members: [kernel], endsNs: [kernel.endNs] }]));
    left = [];
    for (const other of others) {
      const { pairs, offsetNs } = pairKernels(leader, other);
      if (leader[0].group === '' && pairs.length < LEAST_SHARED * other.length) {
        left.push(other);
        continue;
      }
      for (const [own, partner] of pairs) {
        instances.get(own)?.members.push(partner);
        instances.get(own)?.endsNs.push(partner.endNs + offsetNs);
      }
      const paired = new Set(pairs.map(([, partner]) => partner));
      for (const kernel of other) if (!paired.has(kernel)) collectives.push({ members: [kernel], endSpreadNs: 0 });
    }
    for (const { members, endsNs } of instances.values()) {
      const endSpreadNs = endsNs.reduce((a, b) => Math.max(a, b)) - endsNs.reduce((a, b) => Math.min(a, b));
      collectives.push({ members: members.sort((a, b) => a.process - b.process), endSpreadNs });
    }
  }
  return collectives;
}

async function matchAll(context: Context): Promise<GpuCollective[]> {
  const { trace, pacer } = context;
  const groups = new Map<string, Map<number, CollectiveKernel[]>>();
  const isTwice = new Set(trace.findings.flatMap(({ kind, ranks }) => (kind === 'duplicate-rank' ? ranks : [])));
  for (const process of trace.processes) {
    for (const kernel of await collectiveKernelsOf(context, process)) {
      // Nothing says which copy of a rank ran with the others.
      const key =
        isTwice.has(process.rank) || kernel.groupSize === 1 ? `alone ${process.index}` : `group ${kernel.group}`;
      const group = entryOf(groups, key, () => new Map<number, CollectiveKernel[]>());
      append(group, process.index, kernel);
    }
  }
  let collectives: GpuCollective[] = [];
  for (const group of groups.values()) {
    collectives = collectives.concat(matchGroup([...group.values()]));
    if (pacer.isDue()) await pacer.pause();
  }
  return collectives;
}

/** Worked out once for a trace, in recorded time. Empty for a trace without GPUs. */
export function gpuCollectivesOf(context: Context): Promise<GpuCollective[]> {
  return entryOf(matched, context.trace, () => matchAll(context));
}

/**
 * Evidence for the clocks: intervals that all share a moment. A transfer can take far longer than the clocks differ,
 * which would leave a fast clock looking like a late rank. So each interval is cut down to the end of its kernel.
 */
export async function gpuGatherings(
  context: Context,
): Promise<{ process: number; startNs: number; endNs: number }[][]> {
  const barriers = (await gpuCollectivesOf(context)).filter(
    ({ members }) => members.length > 1 && members[0].operation.isBarrier,
  );
  const typicalNs = barriers.length < 3 ? Infinity : 3 * median(barriers.map(({ endSpreadNs }) => endSpreadNs));
  const stride = Math.ceil(barriers.reduce((sum, { members }) => sum + members.length, 0) / MOST_STAYS);
  return barriers
    .filter((_, at) => at % stride === 0)
    .map(({ members, endSpreadNs }) => {
      const shortestNs = members.reduce((least, { startNs, endNs }) => Math.min(least, endNs - startNs), Infinity);
      const keptNs = Math.max(LEAST_SPREAD_NS, SPREAD_SHARE * shortestNs, typicalNs, 2 * endSpreadNs);
      return members.map(({ process, startNs, endNs }) => ({
        process,
        // A GPU's clock wanders by more than its shortest collectives take.
        startNs: Math.min(Math.max(startNs, endNs - keptNs), endNs - endSpreadNs),
        endNs,
      }));
    });
}
