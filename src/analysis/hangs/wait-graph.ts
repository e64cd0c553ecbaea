/** Who waits for whom. A node needs all of its children, or with `needsAny` one of them. */
export class WaitGraph {
  readonly children: number[][] = [];
  private readonly needsAny: boolean[] = [];
  private readonly parents: number[][] = [];

  /** A node that needs all of no children can go on; one that needs any of none never can. */
  addNode(needsAny: boolean): number {
    this.needsAny.push(needsAny);
    this.parents.push([]);
    return this.children.push([]) - 1;
  }

  addEdge(from: number, to: number): void {
    this.children[from].push(to);
    this.parents[to].push(from);
  }

  /** Marks all that wait for one of these nodes, directly or not, and gives those that had no mark yet. */
  markWaiters(nodes: number[], isMarked: Uint8Array): number[] {
    const found = [...nodes];
    for (const node of nodes) isMarked[node] = 1;
    for (const node of found) {
      for (const parent of this.parents[node]) {
        if (!isMarked[parent]) found.push(parent);
        isMarked[parent] = 1;
      }
    }
    return found.slice(nodes.length);
  }

  /** Works out which nodes can go on. `free` then supposes that some more could. */
  reduce(): { isFree: Uint8Array; free(nodes: number[]): void } {
    const isFree = new Uint8Array(this.children.length);
    const lacking = this.children.map((children, node) => (this.needsAny[node] ? 1 : children.length));
    const free = (nodes: number[]): void => {
      const pending = [...nodes];
      for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
        if (isFree[node]) continue;
        isFree[node] = 1;
        for (const parent of this.parents[node]) if (--lacking[parent] === 0) pending.push(parent);
      }
    };
    free(lacking.flatMap((count, node) => (count === 0 ? [node] : [])));
    return { isFree, free };
  }

  /** The strongly connected parts among the nodes that are not left out, each after all that it waits for (Tarjan). */
  components(isLeftOut: Uint8Array): number[][] {
    const count = this.children.length;
    const [order, lowest, nextChild] = [new Int32Array(count), new Int32Array(count), new Int32Array(count)];
    const isPlaced = Uint8Array.from(isLeftOut);
    const components: number[][] = [];
    const unplaced: number[] = [];
    let visited = 0;
    for (let root = 0; root < count; root++) {
      const path = isPlaced[root] ? [] : [root];
      while (path.length > 0) {
        const node = path[path.length - 1];
        if (order[node] === 0) {
          order[node] = lowest[node] = ++visited;
          unplaced.push(node);
        }
        const child = this.children[node][nextChild[node]];
        if (child === undefined) {
          path.pop();
          if (lowest[node] < order[node]) continue;
          components.push(unplaced.splice(unplaced.lastIndexOf(node)));
          for (const member of components[components.length - 1]) isPlaced[member] = 1;
        } else if (!isPlaced[child] && order[child] === 0) {
          path.push(child);
        } else {
          if (!isPlaced[child]) lowest[node] = Math.min(lowest[node], lowest[child]);
          nextChild[node]++;
        }
      }
    }
    return components;
  }
}
