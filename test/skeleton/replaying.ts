// Makes a trace's skeleton, builds it, and reads what a recording of it is held against.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { rankline } from '../support/load.ts';
import { type Mpi, run, scratch } from '../support/mpi.ts';

const POLL_OR_LOCAL = /^MPI_(Test|Im?probe|Init|Finalize|Wtime|Comm_(rank|size|group)|Cart_shift|Dims_|Buffer_|Group_)/;

export function table(trace: string, name: string, ...flags: string[]) {
  const { status, stdout, stderr } = rankline(['table', trace, name, '--format', 'json', ...flags]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

export async function built(trace: string, mpi: Mpi, ...flags: string[]) {
  const folder = join(scratch(), 'proxy');
  const { status, stdout, stderr } = rankline(['skeleton', trace, '-o', folder, ...flags]);
  assert.equal(status, 0, stderr);
  const made = await run(['make', '-s', '-C', folder, `MPICC=${mpi.compilers.c}`, 'CFLAGS=-O1 -Wall -Wextra']);
  assert.deepEqual([made.status, made.stderr], [0, '']);
  return { folder, program: join(folder, 'skeleton'), said: stdout };
}

/** For each rank, the count and bytes of every MPI call that communicates; and the matrix. */
export function trafficOf(trace: string) {
  const calls = table(trace, 'events', '--where', 'name ~ "MPI_*"', '--group-by', 'rank,name')
    .filter(({ name }) => !POLL_OR_LOCAL.test(name))
    .map(({ rank, name, count, bytes }) => `${rank} ${name} ${count} ${bytes}`);
  const { status, stdout } = rankline(['table', trace, 'matrix', '--format', 'json']);
  const matrix = (status === 0 ? JSON.parse(stdout) : []).map(
    ({ sender, receiver, messages, bytes }) => `${sender} ${receiver} ${messages} ${bytes}`,
  );
  return { calls: calls.sort(), matrix: matrix.sort() };
}
