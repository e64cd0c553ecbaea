export interface PlainCall {
  name: string;
  startNs: number;
  durationNs: number;
  depth: number;
}

/** A seeded generator of numbers from 0 to 1. */
export function randomOf(seed: number) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  };
}

const NAMES = ['MPI_Send', 'MPI_Wait', 'MPI_Allreduce', 'solve', 'halo'];

/** Properly nested calls from time 0, in start order, under one `main`. A few pauses are a thousand times the rest. */
export function nestedCalls(seed: number, count: number): PlainCall[] {
  const random = randomOf(seed);
  const calls: PlainCall[] = [];
  let nowNs = 0;
  const pause = () => 1 + Math.floor(random() * (random() < 0.001 ? 300_000 : 300));
  const add = (name: string, depth: number) => {
    const call = { name, startNs: nowNs, durationNs: 0, depth };
    calls.push(call);
    while (calls.length < count && (depth === 0 || (depth < 3 && random() < 0.3))) {
      if (random() < 0.8) nowNs += pause();
      add(NAMES[Math.floor(random() * NAMES.length)], depth + 1);
    }
    nowNs += pause();
    call.durationNs = nowNs - call.startNs;
  };
  add('main', 0);
  return calls;
}
