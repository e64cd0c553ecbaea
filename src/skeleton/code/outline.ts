// Finds one nest of loops and branches of which many sequences of statements are all instances.
//
// Each distinct statement is a node of a graph, with an edge to each that ever follows it. The strongly connected
// components, in topological order, are the nest's top level: a component with a cycle is a loop, and taking away the
// edges to its first statement gives its body in the same way (Bourdoncle's weak topological order). So each statement
// stands once in the code, however often it runs, and what ran when is left to the data.

/** Deeper loops are left flat, which bounds the time. */
const MAX_DEPTH = 6;

export interface Loop {
  body: Part[];
  members: Set<number>;
}

/** A statement's number, or a loop. */
export type Part = number | Loop;

type Graph = Map<number, Set<number>>;

/** Tarjan's algorithm, without recursion. `nodes` are in the order of their first use, and so is each component. */
function componentsOf(nodes: number[], successorsOf: (node: number) => number[]): number[][] {
  const order = new Map(nodes.map((node, place) => [node, place]));
  const [index, low] = [new Map<number, number>(), new Map<number, number>()];
  const [open, components]: [number[], number[][]] = [[], []];
  const lower = (node: number, value: number): unknown => low.set(node, Math.min(low.get(node) as number, value));
  for (const root of nodes.toReversed()) {
    const path: { node: number; ahead: number[] }[] = [];
    const enter = (node: number): void => {
      low.set(node, index.size);
      index.set(node, index.size);
      open.push(node);
      path.push({ node, ahead: successorsOf(node) });
    };
    if (!index.has(root)) enter(root);
    while (path.length > 0) {
      const { node, ahead } = path[path.length - 1];
      const next = ahead.pop();
      if (next !== undefined) {
        if (index.has(next)) lower(node, index.get(next) as number);
        else enter(next);
        continue;
      }
      path.pop();
      if (path.length > 0) lower(path[path.length - 1].node, low.get(node) as number);
      if (low.get(node) !== index.get(node)) continue;
      const component = open.splice(open.lastIndexOf(node));
      for (const member of component) index.set(member, Infinity);
      components.push(component.sort((a, b) => (order.get(a) as number) - (order.get(b) as number)));
    }
  }
  return components.reverse();
}

function partsOf(graph: Graph, nodes: number[], head: number | null, depth: number): Part[] {
  if (depth > MAX_DEPTH) return nodes;
  const inside = new Set(nodes);
  const successorsOf = (node: number): number[] =>
    [...(graph.get(node) ?? [])].filter((next) => next !== head && inside.has(next));
  return componentsOf(nodes, successorsOf).map((members) =>
    members.length === 1 && !successorsOf(members[0]).includes(members[0])
      ? members[0]
      : { body: partsOf(graph, members, members[0], depth + 1), members: new Set(members) },
  );
}

export function outlineOf(sequences: Iterable<Int32Array>): Part[] {
  const graph: Graph = new Map();
  for (const sequence of sequences) {
    for (const [at, statement] of sequence.entries()) {
      if (!graph.has(statement)) graph.set(statement, new Set());
      if (at > 0) graph.get(sequence[at - 1])?.add(statement);
    }
  }
  return partsOf(graph, [...graph.keys()], null, 0);
}

/** What became of one part in one pass: for a statement its place in the sequence, for a loop each of its passes. */
export type Outcome = number | Outcome[][] | null;

/** Reads a sequence as one pass through the parts. Null stands for a part that did not run. */
export function follow(parts: Part[], sequence: Int32Array, place = { at: 0 }): Outcome[] {
  return parts.map((part) => {
    if (typeof part === 'number') return sequence[place.at] === part ? place.at++ : null;
    const passes: Outcome[][] = [];
    while (part.members.has(sequence[place.at])) passes.push(follow(part.body, sequence, place));
    return passes.length > 0 ? passes : null;
  });
}
