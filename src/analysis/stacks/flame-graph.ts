import { entryOf } from '../../base/maps.ts';
import { type CallKind, isMpiKind } from '../../model/call-kind.ts';
import type { Scope } from '../../model/scan.ts';
import { baseName, type Frame, groupOf, programFramesOf, withoutStartup } from '../../model/stacks/frame.ts';
import { hasSamples } from '../../model/stacks/lookup.ts';
import type { Process, Trace } from '../../model/trace.ts';
import type { FlameGraph, FlameNode } from '../../protocol/stacks.ts';
import { callsByStack, samplesByStack } from './tally.ts';

const SMALLEST_SHARE = 0.0002;
/** Deeper frames are left out, as the reply is nested. */
const MAX_DEPTH = 200;

class Branch {
  totalNs = 0;
  private readonly children = new Map<string, Branch>();

  constructor(
    private readonly name: string,
    private readonly origin: string,
    private readonly kind: CallKind | null,
  ) {}

  /** Adds the time to a child, and gives that child. */
  add(timeNs: number, name: string, origin = '', kind: CallKind | null = null): Branch {
    const child = entryOf(this.children, name, () => new Branch(name, origin, kind));
    child.totalNs += timeNs;
    return child;
  }

  addStack(timeNs: number, frames: readonly Frame[]): Branch {
    this.totalNs += timeNs;
    return frames
      .slice(0, MAX_DEPTH)
      .reduce(
        (branch: Branch, frame) => branch.add(timeNs, groupOf(frame), baseName(frame.file || frame.module)),
        this,
      );
  }

  toNode(smallestNs: number): FlameNode {
    const { name, origin, kind, totalNs } = this;
    const children = [...this.children.values()].filter((child) => child.totalNs > smallestNs);
    children.sort((a, b) => (a.name < b.name ? -1 : 1));
    return { name, origin, kind, totalNs, children: children.map((child) => child.toNode(smallestNs)) };
  }
}

/** Where the time of some processes went: their samples, and their traced calls under the stacks that made them. */
export async function flameGraphOf(trace: Trace, scope: Scope, processes: readonly Process[]): Promise<FlameGraph> {
  const isSampled = hasSamples(trace);
  // Other recorders sample inside calls too, whose time would then count twice.
  const usesCalls = !isSampled || trace.format === 'rankline';
  const root = new Branch('', '', null);
  const loads: { rank: number; loadNs: number }[] = [];
  for (const { rank, lanes } of processes) {
    let loadNs = 0;
    for (const lane of lanes) {
      for (const { frames, timeNs } of await samplesByStack(trace, scope, lane))
        root.addStack(timeNs, withoutStartup(frames));
      for (const { frames, name, selfNs, timeNs } of await callsByStack(trace, scope, lane)) {
        if (usesCalls && selfNs > 0)
          root.addStack(selfNs, programFramesOf(frames)).add(selfNs, name.text, '', name.kind);
        // The rank that the others wait for is the one that spends least time in MPI.
        if (isMpiKind(name.kind)) loadNs -= timeNs;
      }
    }
    loads.push({ rank, loadNs });
  }
  loads.sort((a, b) => b.loadNs - a.loadNs);
  const [slowRank, typicalRank] = loads.length > 1 ? [loads[0].rank, loads[loads.length >> 1].rank] : [null, null];
  return { root: root.toNode(SMALLEST_SHARE * root.totalNs), hasSamples: isSampled, slowRank, typicalRank };
}
