// The benchmarks' program: a ring halo exchange with collectives, a checkpoint now and then, and uneven compute.
// It is a correct MPI program with consistent times, in whole microseconds, so that every format can hold it.

export interface Call {
  name: string;
  kind: 'irecv' | 'isend' | 'waitall' | 'collective' | 'write';
  startUs: number;
  durationUs: number;
  bytes: number;
  /** For irecv and isend; for waitall, `received` has them. */
  peer: number;
  tag: number;
  request: number;
  /** -1 for a collective without one. */
  root: number;
  path: string;
  /** For waitall, which also completes the sends with requests 3 and 4. */
  received: { peer: number; tag: number; bytes: number; request: number }[];
}

export const EPOCH_US = 1_700_000_000_000_000;
export const CALLS_PER_STEP = 8;
const STEP_US = 1000;

/** From 0 to 1, and the same for the same arguments, so that a rank can know its neighbours' times. */
function noise(a: number, b: number, c: number) {
  let hash = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b) ^ Math.imul(c + 1, 0xc2b2ae35);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  hash = Math.imul(hash ^ (hash >>> 12), 0x297a2d39);
  return ((hash ^ (hash >>> 15)) >>> 0) / 2 ** 32;
}

export function stepCount(ranks: number, events: number) {
  return Math.max(1, Math.round(events / ranks / CALLS_PER_STEP));
}

/** Gives one rank's calls in time order. The call object is used again for the next. */
export function forEachCall(rank: number, ranks: number, events: number, visit: (call: Call, step: number) => void) {
  const [left, right] = [(rank + ranks - 1) % ranks, (rank + 1) % ranks];
  const steps = stepCount(ranks, events);
  const call: Call = {
    name: '',
    kind: 'irecv',
    startUs: 0,
    durationUs: 0,
    bytes: 0,
    peer: 0,
    tag: 0,
    request: 0,
    root: -1,
    path: '',
    received: [],
  };
  // A slow wave over ranks and time makes the picture worth looking at.
  const computeUs = (who: number, step: number) =>
    Math.round(150 + 60 * noise(who, step, 0) + 140 * (1 + Math.sin((6.283 * who) / ranks + (9 * step) / steps)));
  const sizeOf = (who: number, step: number, tag: number) => 8 * Math.round(512 + 4096 * noise(who, step, tag));
  for (let step = 0; step < steps; step++) {
    const stepUs = step * STEP_US;
    let nowUs = stepUs + computeUs(rank, step);
    const emit = (name: string, kind: Call['kind'], endUs: number, bytes: number, peer = 0, tag = 0, request = 0) => {
      call.name = name;
      call.kind = kind;
      call.startUs = nowUs;
      call.durationUs = endUs - nowUs;
      call.bytes = bytes;
      call.peer = peer;
      call.tag = tag;
      call.request = request;
      visit(call, step);
      nowUs = endUs + 2;
    };
    const jitter = (salt: number, mostUs: number) => 1 + Math.floor(mostUs * noise(rank, step, salt));
    emit('MPI_Irecv', 'irecv', nowUs + jitter(3, 3), 40_960, left, 1, 1);
    emit('MPI_Irecv', 'irecv', nowUs + jitter(4, 3), 40_960, right, 2, 2);
    emit('MPI_Isend', 'isend', nowUs + jitter(5, 12), sizeOf(rank, step, 1), right, 1, 3);
    emit('MPI_Isend', 'isend', nowUs + jitter(6, 12), sizeOf(rank, step, 2), left, 2, 4);
    call.received = [
      { peer: left, tag: 1, bytes: sizeOf(left, step, 1), request: 1 },
      { peer: right, tag: 2, bytes: sizeOf(right, step, 2), request: 2 },
    ];
    const arrivedUs = stepUs + Math.max(computeUs(left, step), computeUs(right, step)) + 40;
    emit('MPI_Waitall', 'waitall', Math.max(nowUs, arrivedUs) + jitter(7, 40), 0);
    nowUs += 100;
    call.root = -1;
    emit('MPI_Allreduce', 'collective', stepUs + 700 + jitter(8, 30), 8);
    nowUs = stepUs + 760;
    call.root = 0;
    emit('MPI_Bcast', 'collective', nowUs + jitter(9, 30), 256);
    call.root = -1;
    call.path = `checkpoint/rank${rank}.h5`;
    if (step % 4 === 3) emit('write', 'write', nowUs + 60 + jitter(10, 120), 65_536 + 4096 * jitter(11, 16));
    else emit('MPI_Barrier', 'collective', stepUs + 820 + jitter(12, 10), 0);
  }
}
