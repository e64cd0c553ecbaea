import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Otf2File, UNDEFINED } from './otf2-file.ts';
import { type Call, forEachCall, stepCount } from './workload.ts';

const REGIONS = ['MPI_Irecv', 'MPI_Isend', 'MPI_Waitall', 'MPI_Allreduce', 'MPI_Bcast', 'MPI_Barrier', 'write'];
const OPERATIONS = new Map([
  ['MPI_Barrier', 0],
  ['MPI_Bcast', 1],
  ['MPI_Allreduce', 11],
]);
const MPI = { byte: 4 };
/** Like a processor's cycle counter: no round rate, and readings beyond what a double holds. */
const TICKS_PER_US = 2100n;
const START_TICKS = 2n ** 53n + 12345n;

/** Each rank's clock is off by days and drifts. Its ids for regions are shifted too, as Score-P's are. */
const offsetOf = (rank: number) => BigInt(rank % 5) * -1_000_000_000_000_001n;
const localRegionOf = (rank: number, name: string) => (REGIONS.indexOf(name) + rank) % REGIONS.length;

function writeCall(file: Otf2File, rank: number, call: Call) {
  const ticksAt = (timeUs: number) => START_TICKS - offsetOf(rank) + BigInt(timeUs) * TICKS_PER_US;
  const [start, end] = [ticksAt(call.startUs), ticksAt(call.startUs + call.durationUs)];
  file.event(start, 12, localRegionOf(rank, call.name));
  if (call.kind === 'irecv') file.event(start, 17, call.request);
  if (call.kind === 'isend') file.event(start, 15, call.peer, 0, call.tag, call.bytes, call.request);
  if (call.kind === 'waitall') {
    for (const { peer, tag, bytes, request } of call.received) file.event(end, 19, peer, 0, tag, bytes, request);
    for (const request of [3, 4]) file.event(end, 16, request);
  }
  if (call.kind === 'collective') {
    file.event(start, 22);
    const root = call.root < 0 ? UNDEFINED : call.root;
    file.event(end, 23, { byte: OPERATIONS.get(call.name) as number }, 0, root, call.bytes, call.bytes);
  }
  file.event(end, 13, localRegionOf(rank, call.name));
}

function localDefinitions(rank: number, endUs: number, isBigEndian: boolean) {
  const file = new Otf2File(isBigEndian);
  const pairs = REGIONS.map((name, id) => [localRegionOf(rank, name), id]).sort((a, b) => a[0] - b[0]);
  const isSparse = rank % 2 === 1;
  file.definition(
    5,
    { byte: 3 },
    pairs.length,
    { byte: Number(isSparse) },
    ...(isSparse ? pairs.flat() : pairs.map(([, id]) => id)),
  );
  for (const [part, driftTicks] of [0n, 70n, -30n].entries()) {
    const ticks = START_TICKS - offsetOf(rank) + (BigInt(part * endUs) * TICKS_PER_US) / 2n;
    file.definition(6, { full: ticks }, offsetOf(rank) + driftTicks * BigInt(rank % 3), { full: 0 });
  }
  return file.bytes();
}

function globalDefinitions(eventCounts: number[], endUs: number, isBigEndian: boolean) {
  const file = new Otf2File(isBigEndian);
  const ranks = eventCounts.map((_, rank) => rank);
  const texts = ['', 'node', 'Master thread', 'MPI_COMM_WORLD', ...REGIONS, ...ranks.map((rank) => `MPI Rank ${rank}`)];
  const firstRegion = texts.indexOf(REGIONS[0]);
  file.definition(5, TICKS_PER_US * 1_000_000n, START_TICKS, BigInt(endUs) * TICKS_PER_US, UNDEFINED);
  for (const [id, text] of texts.entries()) file.definition(10, id, text);
  file.definition(12, 0, 1, 1, UNDEFINED);
  for (const rank of ranks) file.definition(13, rank, firstRegion + REGIONS.length + rank, { byte: 1 }, 0, UNDEFINED);
  for (const rank of ranks) file.definition(14, rank, 2, { byte: 1 }, eventCounts[rank], rank);
  for (const [id, name] of REGIONS.entries()) {
    const role = { byte: name === 'write' ? 27 : 1 };
    file.definition(15, id, firstRegion + id, 0, { byte: 0 }, 0, 0, 0, firstRegion + id, role, MPI, 0);
  }
  file.definition(18, 0, 0, { byte: 6 }, ranks.length, ...ranks, { byte: 4 }, MPI, 0);
  file.definition(18, 1, 0, { byte: 4 }, ranks.length, ...ranks, { byte: 5 }, MPI, 0);
  file.definition(22, 0, 3, 1, UNDEFINED, 0);
  return file;
}

export function generate(ranks: number, events: number, folder: string, isBigEndian = false) {
  mkdirSync(join(folder, 'traces'), { recursive: true });
  const endUs = stepCount(ranks, events) * 1000;
  const eventCounts = Array.from({ length: ranks }, (_, rank) => {
    const file = new Otf2File(isBigEndian);
    forEachCall(rank, ranks, events, (call) => writeCall(file, rank, call));
    writeFileSync(join(folder, 'traces', `${rank}.evt`), file.bytes());
    writeFileSync(join(folder, 'traces', `${rank}.def`), localDefinitions(rank, endUs, isBigEndian));
    return file.records;
  });
  const definitions = globalDefinitions(eventCounts, endUs, isBigEndian);
  writeFileSync(join(folder, 'traces.def'), definitions.bytes());
  writeFileSync(join(folder, 'traces.otf2'), definitions.anchor(ranks, definitions.records));
}
