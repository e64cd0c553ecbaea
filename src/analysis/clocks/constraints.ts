import type { Evidence } from './evidence.ts';

/** Edges by their source, as in a sparse matrix. */
interface Edges {
  first: Int32Array;
  target: Int32Array;
  weightNs: Float64Array;
}

function edgesOf(nodeCount: number, from: number[], to: number[], weightsNs: number[]): Edges {
  const first = new Int32Array(nodeCount + 2);
  for (let edge = 0; edge < from.length; edge++) first[from[edge] + 2]++;
  for (let node = 2; node < first.length; node++) first[node] += first[node - 1];
  const target = new Int32Array(from.length);
  const weightNs = new Float64Array(from.length);
  for (let edge = 0; edge < from.length; edge++) {
    const at = first[from[edge] + 1]++;
    target[at] = to[edge];
    weightNs[at] = weightsNs[edge];
  }
  return { first, target, weightNs };
}

/** A relaxation that visits each edge this often has met a contradiction, or would take too long to be of use. */
const MAX_VISITS_PER_EDGE = 64;

/**
 * Evidence as bounds on differences: an edge from a to b says that `offset[b] - offset[a] <= weight`.
 * The nodes are the processes and then, for each collective, the moment when all were in it.
 */
export class Constraints {
  readonly nodeCount: number;
  private readonly forward: Edges;
  private readonly backward: Edges;

  constructor(
    { collectives, messages }: Evidence,
    readonly processCount: number,
  ) {
    const [from, to, weightsNs]: number[][] = [[], [], []];
    const add = (a: number, b: number, weightNs: number): void => {
      if (weightNs === Infinity) return;
      from.push(a);
      to.push(b);
      weightsNs.push(weightNs);
    };
    for (const [index, spans] of collectives.entries()) {
      for (const { process, startNs, endNs } of spans) {
        add(processCount + index, process, -startNs);
        add(process, processCount + index, endNs);
      }
    }
    for (const { sender, sentNs, receiver, arrivedNs } of messages) add(receiver, sender, arrivedNs - sentNs);
    this.nodeCount = processCount + collectives.length;
    this.forward = edgesOf(this.nodeCount, from, to, weightsNs);
    this.backward = edgesOf(this.nodeCount, to, from, weightsNs);
  }

  /** The first process that the evidence says anything about. */
  firstInvolved(): number {
    const hasEdges = ({ first }: Edges, node: number): boolean => first[node + 1] > first[node];
    for (let node = 0; node < this.processCount; node++) {
      if (hasEdges(this.forward, node) || hasEdges(this.backward, node)) return node;
    }
    return 0;
  }

  /** Each offset's least and greatest value while that of `reference` is 0; null when the evidence contradicts itself. */
  boundsFrom(reference: number, slackNs: number): { lowNs: Float64Array; highNs: Float64Array } | null {
    const start = (): Float64Array => new Float64Array(this.nodeCount).fill(Infinity).fill(0, reference, reference + 1);
    const highNs = this.relax(this.forward, start(), slackNs);
    const lowNs = highNs && this.relax(this.backward, start(), slackNs)?.map((value) => -value);
    return highNs && lowNs ? { lowNs, highNs } : null;
  }

  /** Lowers the offsets as little as it takes to meet every bound. */
  repair(offsetsNs: ArrayLike<number>, slackNs: number): Float64Array | null {
    const values = new Float64Array(this.nodeCount).fill(Infinity);
    values.set(offsetsNs);
    return this.relax(this.forward, values, slackNs);
  }

  /** Bellman-Ford with a queue. */
  private relax({ first, target, weightNs }: Edges, values: Float64Array, slackNs: number): Float64Array | null {
    const isQueued = new Uint8Array(this.nodeCount);
    const causes = new Int32Array(this.nodeCount).fill(-1);
    let queue: number[] = [];
    for (let node = 0; node < this.nodeCount; node++) if (values[node] < Infinity) queue.push(node);
    let visits = 0;
    let checkAt = 2 * (target.length + this.nodeCount);
    while (queue.length > 0) {
      const next: number[] = [];
      for (const node of queue) {
        isQueued[node] = 0;
        visits += first[node + 1] - first[node];
        for (let edge = first[node]; edge < first[node + 1]; edge++) {
          const other = target[edge];
          const value = values[node] + weightNs[edge] + slackNs;
          // Less than half a nanosecond is rounding, which could go round a cycle for ever.
          if (!(value < values[other] - 0.5)) continue;
          values[other] = value;
          causes[other] = node;
          if (!isQueued[other]) next.push(other);
          isQueued[other] = 1;
        }
      }
      queue = next;
      if (visits < checkAt) continue;
      if (hasCycle(causes) || visits > MAX_VISITS_PER_EDGE * target.length + 1e6) return null;
      checkAt = visits + target.length + this.nodeCount;
    }
    return values;
  }
}

function hasCycle(causes: Int32Array): boolean {
  const reachedFrom = new Int32Array(causes.length).fill(-1);
  for (let start = 0; start < causes.length; start++) {
    let node = start;
    for (; node >= 0 && reachedFrom[node] < 0; node = causes[node]) reachedFrom[node] = start;
    if (node >= 0 && reachedFrom[node] === start) return true;
  }
  return false;
}
