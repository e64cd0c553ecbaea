import { describe, expect, test } from 'vitest';
import { CallKind } from '../../src/model/call-kind.ts';
import type { LaneWriter } from '../../src/model/lane-writer.ts';
import { ANY_SOURCE, OpKind } from '../../src/model/ops.ts';
import { buildTrace, fixture, openEngine } from '../support/load.ts';
import { ALL_FACTS, engineOf, runLines, verdicts, verdictsOf } from './support/mpi-text.ts';

const BIG = 'bytes=1048576';

describe.each<[string, string[], string[]]>([
  ['two large sends', [`Send(1, ${BIG}) Recv(1)`, `Send(0, ${BIG}) Recv(0)`], ['deadlock 0,1']],
  [
    'two sends just above the eager limit',
    ['Send(1, bytes=8192) Recv(1)', 'Send(0, bytes=8192) Recv(0)'],
    ['deadlock 0,1'],
  ],
  ['two synchronous sends', ['Ssend(1) Recv(1)', 'Ssend(0) Recv(0)'], ['deadlock 0,1']],
  [
    'two receives, and a rank behind them',
    ['Recv(1) Barrier', 'Recv(0) Barrier', 'Barrier'],
    ['deadlock 0,1 blocked 2'],
  ],
  ['a receive from itself', ['Recv(0)', ''], ['deadlock 0']],
  ['a receive from a rank that has finalized', ['Recv(1) Send(2)', '', 'Recv(0)'], ['deadlock 0 blocked 2']],
  ['a barrier that one rank skips', ['Barrier', 'Barrier', ''], ['deadlock 0,1']],
  ['a receive against a barrier', ['Recv(1) Barrier', 'Barrier Send(0)', 'Barrier'], ['deadlock 0,1 blocked 2']],
  ['two separate cycles', ['Recv(1)', 'Recv(0)', 'Recv(3)', 'Recv(2)'], ['deadlock 0,1,2,3']],
  [
    'wildcards that are only stuck behind a cycle',
    ['Recv(1)', 'Recv(0)', 'Recv(any)', 'Recv(any)'],
    ['deadlock 0,1 blocked 2,3'],
  ],
  ['a wildcard while one rank can still send', ['Recv(any)', 'Recv(0)', 'crash'], ['unfinished-rank 2 blocked 0,1']],
  [
    'a wrong tag with a wildcard on a split communicator',
    ['Split(0) Recv(any, tag=1, comm=2)', 'Split(1) crash', 'Split(0) Send(0, tag=2, comm=2)'],
    ['deadlock 0', 'unfinished-rank 1'],
  ],
  ['a message on a duplicate communicator', ['Dup Recv(1, comm=2)', 'Dup Send(0) Recv(0)'], ['deadlock 0,1']],
  [
    'a Waitall that lacks one message',
    ['Irecv(1) Irecv(2) Waitall', 'Recv(0)', 'crash'],
    ['deadlock 0,1', 'unfinished-rank 2'],
  ],
  [
    'a Waitany that one rank could still end',
    ['Irecv(1) Irecv(2) Waitany', 'Recv(0)', 'crash'],
    ['unfinished-rank 2 blocked 0,1'],
  ],
  ['a Waitany that nobody can end', ['Irecv(1) Irecv(2) Waitany', 'Recv(0)', 'Recv(0)'], ['deadlock 0,1,2']],
  [
    'three wildcards and two messages',
    ['Irecv(any) Irecv(any) Irecv(any) Waitall', 'Send(0)', 'Send(0)'],
    ['deadlock 0'],
  ],
  ['a non-blocking collective', ['Ibarrier Wait Send(1)', 'Recv(0) Ibarrier Wait'], ['deadlock 0,1']],
  [
    'collectives on two communicators, crossed',
    ['Dup Barrier Barrier(comm=2)', 'Dup Barrier(comm=2) Barrier'],
    ['deadlock 0,1'],
  ],
  ['a broadcast whose root has crashed', ['crash', 'Bcast(0)', 'Bcast(0)'], ['unfinished-rank 0 blocked 1,2']],
  [
    'a buffered send in a Waitall behind a crash',
    ['Isend(1, tag=1) Irecv(2) Waitall', 'Recv(0)', 'crash'],
    ['unfinished-rank 2 blocked 0,1'],
  ],
  ['different collectives', ['Barrier', 'Allreduce', 'Barrier'], ['collective-mismatch 0,1,2']],
  [
    'different collectives, and a rank behind them',
    ['Barrier Send(2)', 'Allreduce', 'Recv(0)'],
    ['collective-mismatch 0,1 blocked 2'],
  ],
  ['different roots, in a run that finishes', ['Bcast(0)', 'Bcast(1)'], ['collective-mismatch 0,1']],
  ['a broadcast that only its root calls', ['Bcast(0)', ''], ['collective-mismatch 0,1']],
  [
    'different collectives on different communicators',
    ['Split(0) Barrier(comm=2)', 'Split(1) Allreduce(comm=2)', 'Split(0) Barrier(comm=2)'],
    [],
  ],
  ['a send that nobody receives', ['Send(1)', ''], ['unmatched-messages 0']],
  ['a receive that is never completed', ['Irecv(1)', ''], ['unmatched-messages 0']],
  ['a cancelled receive', ['Irecv(1) Cancel Wait Barrier Recv(1)', 'Barrier Send(0)'], []],
  ['two small sends', ['Send(1) Recv(1)', 'Send(0) Recv(0)', ''], ['unsafe-send 0,1']],
  ['two small sends, received with wildcards', ['Send(1) Recv(any)', 'Send(0) Recv(any)'], ['unsafe-send 0,1']],
  ['a small send to itself', ['Send(0) Recv(0)', ''], ['unsafe-send 0']],
  ['a ring of small sends', ['Send(1) Recv(2)', 'Send(2) Recv(0)', 'Send(0) Recv(1)'], ['unsafe-send 0,1,2']],
  ['a small send before a barrier', ['Send(1) Barrier', 'Barrier Recv(0)', 'Barrier'], ['unsafe-send 0,1']],
  [
    'tags received out of order',
    ['Send(1, tag=1) Send(1, tag=2)', 'Recv(0, tag=2) Recv(0, tag=1)'],
    ['unsafe-send 0,1'],
  ],
  ['a wait for a send before the receive', ['Isend(1) Wait Recv(1)', 'Isend(0) Wait Recv(0)'], ['unsafe-send 0,1']],
  ['a wait for a send before a barrier', ['Isend(1) Wait Barrier', 'Barrier Recv(0)'], ['unsafe-send 0,1']],
  [
    'an exchange that turns unsafe at its end',
    ['Irecv(1) Isend(1) Waitall Isend(1) Wait Recv(1)', 'Irecv(0) Isend(0) Waitall Isend(0) Wait Recv(0)'],
    ['unsafe-send 0,1'],
  ],
  ['a ring of Sendrecv', ['Sendrecv(1, from=2)', 'Sendrecv(2, from=0)', 'Sendrecv(0, from=1)'], []],
  ['receives posted first', ['Irecv(1) Send(1) Wait', 'Irecv(0) Send(0) Wait'], []],
  ['buffered sends', ['Bsend(1) Recv(1)', 'Bsend(0) Recv(0)'], []],
  ['a send before a reduction that need not wait', ['Send(1) Reduce(0)', 'Reduce(0) Recv(0)'], []],
  [
    'a wildcard that would have taken the other message',
    ['work(1e6) Recv(any, tag=1) Recv(any, tag=2)', 'Send(0, tag=1) Send(2)', 'Recv(1) Send(0, tag=2)'],
    [],
  ],
])('%s', (_name, lines, expected) => {
  test(expected.join('; ') || 'is healthy', async () => expect(await verdictsOf(lines)).toEqual(expected));
});

test('names the cycle, its calls and its sizes', async () => {
  const { engine, findings } = await runLines([
    `Send(1, tag=7, ${BIG})`,
    `Send(0, tag=7, ${BIG})`,
    'Barrier',
    'Barrier',
  ]);
  const { verdict, cycle, groups } = await engine.query('whereabouts', { clock: 'aligned' });
  expect(verdict).toBe('deadlock');
  expect(cycle.map(({ label }) => label)).toEqual([
    'MPI_Send of 1 MiB to rank 1, tag 7',
    'MPI_Send of 1 MiB to rank 0, tag 7',
  ]);
  expect(groups.map(({ state, sentence, waitsFor }) => [state, sentence, waitsFor])).toEqual([
    ['deadlocked', 'ranks 0-1 wait in MPI_Send for each other', [0]],
    ['blocked', 'ranks 2-3 wait in MPI_Barrier for ranks 0-1', [0]],
  ]);
  expect(findings[0].calls).toEqual([
    { lane: 0, row: 1 },
    { lane: 1, row: 1 },
  ]);
});

test('points at the message that a wrong tag missed', async () => {
  const { findings } = await runLines(['Recv(any, tag=1)', 'Send(0, tag=2)']);
  expect(findings[0].evidence).toContain('rank 1 called MPI_Send of 8 B to rank 0, tag 2, but rank 0 asks for tag 1');
});

test('gives no error where the format does not keep open calls, and says why', async () => {
  const { engine, findings } = await runLines(['Recv(1)', 'Recv(0)'], { facts: { openCalls: false, finalize: false } });
  expect(findings).toEqual([]);
  expect((await engine.query('whereabouts', { clock: 'aligned' })).sentence).toMatch(
    /^Cannot tell .* because this trace does not keep/,
  );
});

test('shows where the ranks of a killed TAU run were last seen', async () => {
  const engine = await openEngine(fixture('recorded/tau-skel/killed-2020'));
  const { verdict, groups } = await engine.query('whereabouts', { clock: 'aligned' });
  expect([verdict, groups.map(({ sentence }) => sentence)]).toEqual([
    'unknown',
    ['ranks 0-3 were last seen after MPI_Allreduce'],
  ]);
});

test('proves no deadlock from calls that were not seen to last', async () => {
  expect(await verdictsOf(['Recv(1)', 'Recv(0)'], { lingerNs: 1e6 })).toEqual(['unfinished-rank 0,1']);
});

test('does not say that ranks wait for each other in a call that could have returned', async () => {
  const { findings } = await runLines(['Recv(1)', 'Recv(0)'], { lingerNs: 1e6 });
  expect(findings[0].message).toBe('Ranks 0-1 have not reached MPI_Finalize. Ranks 0-1 were last seen in MPI_Recv.');
});

test('blames a rank that died inside a call, though it looks like a cycle', async () => {
  expect(await verdictsOf(['Barrier', 'Recv(0)'], { killNs: [1e9, 1e6] })).toEqual(['unfinished-rank 1 blocked 0']);
});

type Write = (lane: (thread: number) => LaneWriter, name: (text: string, kind?: CallKind) => number) => void;

/** For what a line of calls cannot say. Every rank calls MPI_Init, and is alive until 2 s. */
async function analyse(ranks: Write[]) {
  const trace = buildTrace(
    (builder) => {
      for (const [rank, write] of ranks.entries()) {
        const process = Object.assign(builder.process(String(rank)), { rank, ending: 'cut' });
        const lane = (thread: number) => {
          builder.lane(process, thread).reach(2e9);
          return builder.lane(process, thread);
        };
        lane(0).call(builder.strings.nameOf('MPI_Init'), 0, 10);
        write(lane, (text, kind) => builder.strings.nameOf(text, kind));
      }
    },
    { facts: ALL_FACTS, worldSize: ranks.length },
  );
  return (await (await engineOf(trace)).query('summary', null)).findings;
}

const inCall =
  (call: string, kind: OpKind, peer: number, thread = 0): Write =>
  (lane, name) => {
    lane(thread).call(name(call), 100, Infinity);
    lane(thread).op(kind, peer, 0, 0, 8);
  };

test('groups like ranks, and says where the one that they wait for was last seen', async () => {
  const writing: Write = (lane, name) => {
    lane(0).call(name('fwrite', CallKind.fileIo), 100, Infinity);
    lane(0).op(OpKind.fileWrite, 0, 0, name('ckpt.h5'), 0);
  };
  const [found] = await analyse([...new Array(511).fill(inCall('MPI_Allreduce', OpKind.collective, -1)), writing]);
  expect(found.message).toBe(
    'Rank 511 has not reached MPI_Finalize. Rank 511 was last seen in fwrite to ckpt.h5; ranks 0-510 wait in MPI_Allreduce for rank 511.',
  );
});

test('a probe waits like a receive', async () => {
  const findings = await analyse([
    inCall('MPI_Probe', OpKind.probe, ANY_SOURCE),
    inCall('MPI_Recv', OpKind.receivePosted, 0),
  ]);
  expect(verdicts(findings)).toEqual(['deadlock 0,1']);
});

test('a rank is not deadlocked while another of its MPI threads can go on', async () => {
  const twoThreads: Write = (lane, name) => {
    inCall('MPI_Recv', OpKind.receivePosted, 1)(lane, name);
    lane(1).call(name('MPI_Send'), 20, 30);
    lane(1).op(OpKind.send, 1, 5, 0, 8);
  };
  expect(verdicts(await analyse([twoThreads, inCall('MPI_Recv', OpKind.receivePosted, 0)]))).toEqual([
    'unfinished-rank 0,1',
  ]);
});

test('a rank that polls is stuck behind a sender that stopped, and is the cause when the sender waits for it', async () => {
  const polling: Write = (lane, name) => {
    lane(0).call(name('MPI_Irecv'), 20, 30);
    lane(0).op(OpKind.receivePosted, 1, 0, 0, 8, 1);
    lane(0).call(name('MPI_Test'), 40, 2e9);
  };
  expect(verdicts(await analyse([polling, () => {}]))).toEqual(['unfinished-rank 1 blocked 0']);
  const waiting = inCall('MPI_Barrier', OpKind.collective, -1);
  expect(verdicts(await analyse([polling, waiting]))).toEqual(['unfinished-rank 0 blocked 1']);
});
