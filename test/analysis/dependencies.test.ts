// What a line of simulated calls cannot say. Times are in milliseconds.
import { expect, test } from 'vitest';
import { CallKind } from '../../src/model/call-kind.ts';
import { Flow } from '../../src/model/call-semantics.ts';
import { OpKind } from '../../src/model/ops.ts';
import { buildTrace } from '../support/load.ts';
import { ALL_FACTS, engineOf, told, verdicts } from './support/mpi-text.ts';
import { MS, waitsOf } from './support/waits.ts';

/** Kind, peer, bytes, request and mode, on communicator 2, which has every rank. */
type Op = [OpKind, number?, number?, number?, number?];
type Call = [name: string, fromMs: number, toMs: number, ...ops: Op[]];

function engineFor(ranks: Call[][], sources?: number[][], cpuShare = 1) {
  const isHung = ranks.flat().some(([, , toMs]) => toMs === Infinity);
  const members = Int32Array.from(ranks.keys());
  const trace = buildTrace(
    (builder) => {
      for (const [rank, calls] of ranks.entries()) {
        const process = Object.assign(builder.process(String(rank)), { rank, ending: isHung ? 'cut' : 'closed' });
        process.communicators.set(2, { label: 'all', members, sources: sources && Int32Array.from(sources[rank]) });
        process.cpuReadings = [0, 200 * MS].map((timeNs) => ({
          timeNs,
          cpuNs: cpuShare * timeNs,
          runningNs: null,
          readyNs: null,
        }));
        const lane = builder.lane(process, 0);
        lane.call(builder.strings.nameOf('MPI_Init'), 0, 0);
        if (isHung) lane.reach(2000 * MS);
        for (const [name, fromMs, toMs, ...ops] of calls) {
          const kind = name.startsWith('nccl') ? CallKind.collective : CallKind.region;
          lane.call(builder.strings.nameOf(name, kind), fromMs * MS, toMs * MS);
          for (const [op, peer = -1, bytes = 8, request = 0, mode = 0] of ops)
            lane.op(op, peer, 0, 2, bytes, request, mode);
        }
      }
    },
    { facts: { ...ALL_FACTS, finalize: isHung }, worldSize: ranks.length },
  );
  return engineOf(trace);
}

const { send, received, receivePosted, completed, collective, put } = OpKind;
const each = (name: string, spans: number[][], op: Op) =>
  spans.map(([fromMs, toMs]): Call[] => [[name, fromMs, toMs, op]]);
const polls = (everyMs: number) =>
  Array.from({ length: 100 / everyMs }, (_, n): Call => ['MPI_Test', 1 + n * everyMs, 1 + n * everyMs]);
const polled = (everyMs: number): Call[][] => [
  [['MPI_Send', 101, 101, [send, 1]]],
  [['MPI_Irecv', 0, 0, [receivePosted, 0, 8, 1]], ...polls(everyMs), ['MPI_Test', 101, 101, [received, 0, 8, 1]]],
];

// Each row is a rank's caused and lost time.
test.each<[string, Call[][], number[][]]>([
  [
    'polls with a short sleep between them are one wait',
    polled(1),
    [
      [100, 0],
      [0, 100],
    ],
  ],
  [
    'polls with work between them are no wait',
    polled(10),
    [
      [0, 0],
      [0, 0],
    ],
  ],
  [
    'a scatter needs its root, and not a member that comes later still',
    each(
      'MPI_Scatterv',
      [
        [100, 101],
        [0, 130],
        [120, 121],
      ],
      [collective, 0],
    ),
    [
      [100, 0],
      [0, 100],
      [0, 0],
    ],
  ],
  [
    'a scan needs the lower ranks',
    each(
      'MPI_Scan',
      [
        [50, 51],
        [0, 130],
        [120, 121],
      ],
      [collective],
    ),
    [
      [50, 0],
      [0, 50],
      [0, 0],
    ],
  ],
  [
    'a collective of another library needs no MPI name',
    each(
      'ncclAllReduce',
      [
        [0, 71],
        [70, 71],
      ],
      [collective, -1, 8, 0, Flow.everyone],
    ),
    [
      [0, 70],
      [70, 0],
    ],
  ],
  [
    'a large send waits for a receiver that posted early, and left MPI',
    [
      [['MPI_Send', 10, 92, [send, 1, 1e6]]],
      [
        ['MPI_Irecv', 0, 1, [receivePosted, 0, 1e6, 1]],
        ['MPI_Wait', 90, 92, [received, 0, 1e6, 1]],
      ],
    ],
    [
      [0, 80],
      [80, 0],
    ],
  ],
  [
    'a send that was buffered waits for nobody',
    [
      [
        ['MPI_Isend', 0, 1, [send, 1, 8, 1]],
        ['MPI_Wait', 1, 2, [completed, 0, 0, 1]],
      ],
      [['MPI_Recv', 90, 92, [received, 0]]],
    ],
    [
      [0, 0],
      [0, 0],
    ],
  ],
  [
    'a lock waits for its holder, and not for the holder of another',
    [
      [
        ['MPI_Win_lock', 0, 1],
        ['MPI_Put', 1, 1, [put, 2]],
        ['MPI_Win_unlock', 70, 71],
      ],
      [
        ['MPI_Win_lock', 10, 72],
        ['MPI_Put', 72, 72, [put, 2]],
        ['MPI_Win_unlock', 72, 73],
      ],
      [],
      [
        ['MPI_Win_lock', 0, 1],
        ['MPI_Put', 1, 1, [put, 0]],
        ['MPI_Win_unlock', 71, 72],
      ],
    ],
    [
      [60, 0],
      [0, 60],
      [0, 0],
      [0, 0],
    ],
  ],
])('%s', async (_name, ranks, table) => expect(await waitsOf(await engineFor(ranks))).toEqual(table));

test('the time between polls that wait is not useful, and each poll of the run shows its wait', async () => {
  const engine = await engineFor(polled(1));
  expect((await engine.query('summary', null)).efficiency.loadBalance).toBeCloseTo(0.5, 1);
  const { sentence } = await told(engine.query('partners', { clock: 'aligned', id: { lane: 1, row: 40 } }));
  expect(sentence).toBe('This run of polls waited 100 ms for rank 0 to send.');
});

test('polls far apart are one wait where the process is seen to sleep between them', async () => {
  expect(await waitsOf(await engineFor(polled(10), undefined, 0.01))).toEqual([
    [100, 0],
    [0, 100],
  ]);
});

const LINE = [[1], [0, 2], [1, 3], [2]];

test('a neighbourhood collective waits for neighbours only', async () => {
  const ranks = each(
    'MPI_Neighbor_alltoall',
    [
      [0, 80],
      [40, 80],
      [40, 80],
      [70, 80],
    ],
    [collective],
  );
  expect(await waitsOf(await engineFor(ranks, LINE))).toEqual([
    [0, 40],
    [40, 0],
    [0, 30],
    [30, 0],
  ]);
});

test('in a hang too, nobody is said to wait for a rank that is no neighbour', async () => {
  const waiting: Call[] = [['MPI_Neighbor_alltoall', 1, Infinity, [collective]]];
  const engine = await engineFor([waiting, [], [], [['MPI_Recv', 1, Infinity, [receivePosted, 0]]]], LINE);
  const { groups } = await engine.query('whereabouts', { clock: 'aligned' });
  expect(groups.map(({ sentence }) => sentence)).toContain('rank 0 waits in MPI_Neighbor_alltoall for rank 1');
  expect(verdicts((await engine.query('summary', null)).findings)).toEqual(['unfinished-rank 1,2 blocked 0,3']);
});
