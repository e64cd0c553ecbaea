// What must hold on every MPI. The extended tests run these on more of them.
import { expect, test } from 'vitest';
import { OpKind } from '../../src/model/ops.ts';
import type { Trace } from '../../src/model/trace.ts';
import { callsOf, pointsOf } from '../support/load.ts';
import { compile, type Mpi, ROOT, record, run } from '../support/mpi.ts';
import { countsOf, faultsOf, linesOf, traceOf } from './inspect.ts';

export function checkAbiTable(mpi: Mpi, table: string) {
  test("the ABI table agrees with the MPI's own header", async () => {
    const program = await compile(mpi, 'abi_check.c', [`-DTABLE=${table}`, `-I${ROOT}/capture/src`]);
    expect(await run([program])).toMatchObject({ status: 0, stderr: '' });
  });
}

export function checkMessages(mpi: Mpi) {
  test('point-to-point calls keep their peers, tags, bytes and requests', async () => {
    const trace = await traceOf(await record(mpi, 2, [await compile(mpi, 'messages.c')]));
    expect(faultsOf(trace)).toEqual([]);
    expect(linesOf(trace, 0)).toEqual([
      'Init',
      'Buffer_attach',
      'Send send 1:1 4B',
      'Ssend send 1:2 8B',
      'Bsend send 1:3 12B',
      'Barrier collective',
      'Rsend send 1:4 16B',
      'Send send null:5 20B',
      'Sendrecv send 1:6 24B, received 1:6 24B',
      'Isend send 1:7 4B #1',
      'Isend send 1:8 4B #2',
      'Wait completed #2',
      'Barrier collective',
      'Isend send 1:9 4B #3',
      'Waitall completed #1, completed #3',
      'Ssend_init',
      'Start send 1:10 40B #4',
      'Wait completed #4',
      'Startall send 1:10 40B #5',
      'Wait completed #5',
      'Wait',
      'Request_free',
      'Irecv receivePosted 1:11 #6',
      'Cancel',
      'Wait cancelled #6',
      'Comm_dup collective',
      'Send',
      'Send',
      'Comm_free',
      'Finalize',
    ]);
    expect(linesOf(trace, 1).slice(1, 22)).toEqual([
      'Recv receivePosted any:any, received 0:1 4B',
      'Recv received 0:2 8B',
      'Probe probe any:3',
      'Mprobe receivePosted 0:any, received 0:3 12B',
      'Mrecv',
      'Irecv receivePosted any:4 #1',
      'Barrier collective',
      'Wait received 0:4 16B #1',
      'Recv received null:5',
      'Sendrecv send 0:6 24B, received 0:6 24B',
      'Irecv receivePosted 0:9 #2',
      'Irecv receivePosted 0:7 #3',
      'Waitany received 0:7 4B #3',
      'Recv received 0:8 4B',
      'Barrier collective',
      'Waitsome received 0:9 4B #2',
      'Recv_init',
      'Start receivePosted 0:any #4',
      'Wait received 0:10 40B #4',
      'Startall receivePosted 0:any #5',
      'Wait received 0:10 40B #5',
    ]);
  });
}

export function checkCollectives(mpi: Mpi) {
  test('collectives, communicators, windows and files keep their roots, members and bytes', async () => {
    const trace = await traceOf(await record(mpi, 4, [await compile(mpi, 'collectives.c')]));
    expect(linesOf(trace, 3)).toEqual([
      'Init',
      'Bcast collective @2 20B',
      'Allreduce collective 4B',
      'Gatherv collective @1 16B',
      'Scatter collective @0 8B',
      'Allgather collective 48B',
      'Alltoallw collective 16B',
      'Reduce_scatter collective 40B',
      'Ireduce collective @3 28B #1',
      'Wait completed #1',
      'Comm_split collective',
      'Comm_set_name',
      'Barrier collective c2',
      'Intercomm_create collective c2',
      'Bcast collective @0 c3 4B',
      'Comm_free',
      'Comm_free',
      'Cart_create collective',
      'Comm_idup collective c4 #2',
      'Wait completed #2',
      'Neighbor_alltoall collective c5 24B',
      'Comm_free',
      'Comm_free',
      'Comm_create_group collective c6',
      'Barrier collective c6',
      'Comm_free',
      'Win_allocate collective',
      'Win_fence collective c7',
      'Put put @0 c7 4B',
      'Win_fence collective c7',
      'Win_free collective c7',
      'File_open collective, fileOther shared.dat',
      'File_write_at_all fileWrite shared.dat 40B, collective c8',
      'Barrier collective',
      'File_read_at fileRead shared.dat 8B',
      'File_close fileOther shared.dat, collective c8',
      'Finalize',
    ]);
    expect(linesOf(trace, 1)).toContain('Gatherv collective @1 40B');
    const members = [...trace.processes[3].communicators.values()].map((comm) =>
      [comm.members, comm.remoteMembers].join(' ').trim(),
    );
    expect(members).toEqual(['3,1', '3,1 2,0', '0,1,2,3', '0,1,2,3', '3,0', '0,1,2,3', '0,1,2,3']);
    expect(trace.processes[3].communicators.get(2)?.label).toBe('half');
    expect(callsOf(trace).findLast(({ name }) => name === 'MPI_Comm_split')?.args).toMatchObject({ color: 1, key: -3 });
  });
}

export function checkMpi4(mpi: Mpi) {
  test('large counts, persistent collectives, partitions and MPI_Isendrecv', async () => {
    const trace = await traceOf(await record(mpi, 2, [await compile(mpi, 'mpi4.c')]));
    const sendHalf = 2 ** 45 + 3;
    expect(linesOf(trace, 1).slice(1, -1)).toEqual([
      'Recv_c received 0:1 12B',
      'Send_c send null:2 12000000000B',
      'Allgatherv_c collective 20B',
      'Allreduce_init collective',
      'Start collective c2 8B #1',
      'Wait completed #1',
      'Request_free',
      'Precv_init',
      'Start receivePosted 0:3 #2',
      'Wait received 0:3 32B #2',
      'Request_free',
      `Isendrecv send 0:4 4B #${sendHalf}, receivePosted 0:4 #3`,
      `Wait received 0:4 4B #3, completed #${sendHalf}`,
    ]);
  });
}

export function checkSessions(mpi: Mpi) {
  test('a program that uses sessions has its ranks and members', async () => {
    const trace = await traceOf(await record(mpi, 2, [await compile(mpi, 'session.c')]));
    expect(linesOf(trace, 1)).toContain('Barrier collective c2');
    expect([trace.worldSize, `${trace.processes[1].communicators.get(2)?.members}`]).toEqual([2, '0,1']);
  });
}

/** `flags` compile test/programs/caliper.cpp against a Caliper. */
export async function expectCaliperRegions(mpi: Mpi, flags: string[]) {
  const trace = await traceOf(await record(mpi, 1, [await compile(mpi, 'caliper.cpp', flags)]));
  expect(faultsOf(trace)).toEqual([]);
  const regions = callsOf(trace).filter(({ name, ops }) => !name.startsWith('MPI_') && ops.length === 0);
  const step = ['2 iteration#steps', '3 solve', '4 scope'];
  expect(regions.map(({ name, depth }) => `${depth} ${name}`)).toEqual([
    ...['0 phase', '1 steps', ...step, ...step],
    ...['0 sweeps', '1 iteration#sweeps', '2 halo'],
    ...['0 read', '0 write', '0 flag', '1 level', '0 fft'],
  ]);
  expect(trace.lanes[0].openCalls).toEqual([]);
}

/** For the ring programs, which do the same in each language. */
export function expectRing(trace: Trace, ranks: number) {
  expect(faultsOf(trace)).toEqual([]);
  expect(trace.processes.map(({ rank }) => rank)).toEqual([...Array(ranks).keys()]);
  const [calls, points] = [callsOf(trace), pointsOf(trace)];
  for (let rank = 0; rank < ranks; rank++) {
    const { MPI_Init = 0, MPI_Init_thread = 0, ...counts } = countsOf(trace, rank, /^MPI_|^exchange$/);
    expect(MPI_Init + MPI_Init_thread).toBe(1);
    expect(counts).toEqual({
      exchange: 3,
      MPI_Irecv: 3,
      MPI_Isend: 3,
      MPI_Waitall: 3,
      MPI_Allreduce: 1,
      MPI_Finalize: 1,
    });
    expect(linesOf(trace, rank)).toContain(`Waitall received ${(rank + ranks - 1) % ranks}:3 4B #5, completed #6`);
    const own = points.filter((point) => point.rank === rank);
    expect(own.filter(({ name }) => name === 'round').map(({ value }) => value)).toEqual([1, 2, 3]);
    expect(own.filter(({ kind }) => kind === 'step')).toHaveLength(3);
    const ops = calls.filter((call) => call.rank === rank).flatMap((call) => call.ops);
    expect(ops).toContainEqual({ kind: OpKind.fileWrite, path: `ring${rank}.dat`, bytes: 4 });
  }
}

export function checkFortran(mpi: Mpi) {
  test.each(['77', '90', '2008'])('the Fortran %s binding has each call once', async (binding) => {
    const program = await compile(mpi, 'ring.F90', [`-DBINDING=${binding}`, '-fallow-argument-mismatch', '-w']);
    expectRing(await traceOf(await record(mpi, 2, [program])), 2);
  });
}
