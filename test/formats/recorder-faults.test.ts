// What other tracers leave out or get wrong must not look like a fault of the traced program.
import { expect, test } from 'vitest';
import { OpKind, UNKNOWN_COMM, WORLD_COMM } from '../../src/model/ops.ts';
import { callsOf, fixture, loadSummary, loadTrace, openEngine } from '../support/load.ts';
import { briefOf, cali, kindsOf } from './inputs.ts';

const kindsIn = ({ findings }: { findings: { kind: string }[] }) => findings.map(({ kind }) => kind);

/** Each call is its name, and what Caliper says inside it. */
function caliperRank(rank: number, calls: [string, object?][]) {
  const events = calls.flatMap(([name, inside], i) => {
    const at = (ns: number) => ({ 'mpi.rank': rank, 'time.offset.ns': 1000 * i + ns });
    return [
      { 'event.begin#mpi.function': name, ...at(100) },
      ...(inside ? [{ 'mpi.function': name, ...inside, ...at(500) }] : []),
      { 'event.end#mpi.function': name, ...at(900) },
    ];
  });
  return { [`run/t-${rank}.cali`]: cali(events) };
}

const WORLD = { 'mpi.comm': 0, 'mpi.comm.is_world': 'true' };
const listed = (number: number, ...ranks: number[]) => ({
  'mpi.comm': number,
  'mpi.comm.list': ranks.map((rank) => `${rank}:0:0:0:`).join(''),
});
const barrier = (comm: object): [string, object] => ['MPI_Barrier', { 'mpi.coll.type': 1, ...comm }];
const message = (key: string, peer: number, comm: object = WORLD) => ({
  [`mpi.msg.${key}`]: peer,
  'mpi.msg.tag': 0,
  'mpi.msg.size': 8,
  ...comm,
});

test('Caliper: only a communicator that was known before a free, and is used after a creation, is in doubt', async () => {
  const duplicate = { 'mpi.comm': 2, 'mpi.comm.is_world': 'true' };
  const trace = await loadTrace(
    caliperRank(0, [
      barrier(duplicate),
      ['MPI_Comm_free'],
      barrier(duplicate),
      ['MPI_Comm_split'],
      barrier(duplicate),
      barrier(WORLD),
      barrier(listed(3, 0)),
    ]),
  );
  const comms = callsOf(trace).flatMap(({ ops }) => ops.map(({ comm }) => comm));
  expect(comms).toEqual([WORLD_COMM, WORLD_COMM, UNKNOWN_COMM, WORLD_COMM, 2]);
  expect(trace.facts.collectives).toBe(false);
});

test('Caliper: a message over an intercommunicator is not given to a member of the local group', async () => {
  const run = (rank: number, call: [string, object]) =>
    caliperRank(rank, [['MPI_Intercomm_create'], call, ['MPI_Finalize']]);
  const summary = await loadSummary({
    ...run(0, ['MPI_Send', message('dst', 0, listed(2, 0))]),
    ...run(1, ['MPI_Recv', message('src', 0, listed(2, 1))]),
  });
  expect([summary.messages, kindsIn(summary)]).toMatchObject([{ sent: 1, matched: 0 }, ['capture-note']]);
});

test.each([
  ['MPI_Waitsome', message('src', 1)],
  ['MPI_Testsome', message('src', 32767)],
  ['MPI_Imrecv', undefined],
])('Caliper: a receive by %s leaves its send unpaired, and not at fault', async (name, inside) => {
  const summary = await loadSummary({
    ...caliperRank(0, [['MPI_Send', message('dst', 1)], ['MPI_Recv', message('src', 1)], ['MPI_Finalize']]),
    ...caliperRank(1, [[name, inside], ['MPI_Send', message('dst', 0)], ['MPI_Finalize']]),
  });
  expect([summary.messages, kindsIn(summary)]).toMatchObject([{ sent: 2, matched: 1 }, ['capture-note']]);
});

const prv = (tasks: string, ...lines: string[]) => ({
  't.prv': `#Paraver (01/01/26 at 10:00):90_ns:1(4):${tasks}\n${lines.join('\n')}\n`,
});
const call = (task: number, fromNs: number, type: number, rest: string | number) =>
  `2:1:1:${task}:1:${fromNs}:${type}:${rest}\n2:1:1:${task}:1:${fromNs + 5}:${type}:0`;
const collective = (task: number, fromNs: number, value: number) => call(task, fromNs, 50000002, `${value}:50100004:1`);
const TWO_TASKS = '1:2(1:1,1:1),1\nc:1:1:2:1:2';
const END = '2:1:1:1:1:90:40000001:0';

test('Extrae: a pause on some ranks casts doubt on the order of collectives, and one on all does not', async () => {
  const paused = (task: number) => `2:1:1:${task}:1:10:40000012:0\n2:1:1:${task}:1:30:40000012:1`;
  const last = [collective(1, 40, 10), collective(2, 40, 10), END];
  const uneven = await loadSummary(prv(TWO_TASKS, paused(2), collective(1, 20, 8), ...last));
  expect(uneven.findings).toMatchObject([{ kind: 'dropped-events', ranks: [1] }]);
  expect(kindsIn(await loadSummary(prv(TWO_TASKS, paused(1), paused(2), ...last)))).toEqual(['capture-note']);
  expect(kindsIn(await loadSummary(prv(TWO_TASKS, collective(1, 20, 8), ...last)))).toContain('collective-mismatch');
});

test('Extrae: tracing that is switched on late was paused until then', async () => {
  const last = [collective(1, 40, 10), collective(2, 40, 10), END];
  const summary = await loadSummary(prv(TWO_TASKS, collective(1, 20, 8), '2:1:1:2:1:30:40000012:1', ...last));
  expect(summary.findings).toMatchObject([{ kind: 'dropped-events', ranks: [1] }]);
});

test('Extrae: after a pause over one of many like collectives, no rank is said to wait', async () => {
  const steps = [1e6, 2e6, 3e6, 4e6].flatMap((ns, step) =>
    [1, 2].flatMap((task) =>
      task === 2 && step === 0
        ? '2:1:1:2:1:0:40000012:0'
        : `2:1:1:${task}:1:${ns}:50000002:10:50100001:8:50100004:1\n2:1:1:${task}:1:${ns + 9e5}:50000002:0`,
    ),
  );
  const summary = await loadSummary(prv(TWO_TASKS, ...steps, '3:1:1:1:1:5000000:5000000:1:1:2:1:5000100:5000100:8:0'));
  expect(summary.messages).toMatchObject({ sent: 1, matched: 1 });
  expect(summary.findings.filter(({ waitNs }) => waitNs)).toEqual([]);
  expect(summary.clocks.offsetNs).toEqual([0, 0]);
});

test('Extrae: the root of a gather is marked by world rank, and that of a broadcast by its own', async () => {
  const marked = (fromNs: number, value: number) => call(2, fromNs, 50000002, `${value}:50100003:1:50100004:2`);
  const trace = await loadTrace(prv('1:3(1:1,1:1,1:1),1\nc:1:2:2:2:3', marked(0, 13), marked(10, 7), END));
  expect(callsOf(trace).map(({ name, ops }) => `${name} ${ops[0].peer}`)).toEqual(['MPI_Gather 1', 'MPI_Bcast 0']);
});

test("Paraver: a second application's records are noted, and the first one's calls are still judged", async () => {
  const tasks = '2:2(1:1,1:1),1:1(1:1),0\nc:1:1:2:1:2';
  const summary = await loadSummary(prv(tasks, collective(1, 0, 8), collective(2, 0, 10), '2:1:2:1:1:90:5:5'));
  expect(kindsIn(summary)).toEqual(['collective-mismatch', 'capture-note']);
});

test('Extrae 4.1: OpenMP is drawn as regions, but a user type of the same number stays a marker', async () => {
  const summary = await loadSummary(fixture('faults/paraver/openmp-4.1'));
  expect(summary.markers).toEqual({});
  expect(summary.calls['OpenMP Parallel: PARALLEL'].timeNs).toEqual([6e6, 6e6]);
  expect(summary.calls['solve._omp_fn.0'].timeNs).toEqual([8e6, 8e6]);
  const own = { ...prv('1:1(2:1)', call(1, 0, 60002, 1), END), 't.pcf': 'EVENT_TYPE\n0 60002 Phase\n' };
  expect((await loadSummary(own)).markers).toEqual({ Phase: { count: [2] } });
});

test.each([undefined, 40])(
  'Extrae: device copies and the phases of a lock are drawn, in pieces of %s',
  async (pieceBytes) => {
    const trace = await loadTrace(fixture('faults/paraver/copy-and-critical'), { pieceBytes });
    expect(briefOf(trace).filter((line) => !line.includes('MPI_'))).toEqual([
      '0 1 OpenMP critical section: waiting 2000000+5000000',
      '0 1 OpenMP critical section: held 7000000+1000000',
      '0 1 OpenMP critical section: releasing 8000000+100000',
      '0 2 CUDA memory transfer 3 2000000+5000000',
    ]);
    expect(kindsOf(trace)).toEqual([]);
  },
);

test('Paraver: the state of an MPI call is drawn, and not summed beside the call', async () => {
  const states = ['1:1:1:1:1:0:5:13', '1:1:1:1:1:5:90:1'];
  const trace = await openEngine(prv('1:1(1:1)', ...states, collective(1, 0, 8)));
  const { calls, events } = await trace.query('summary', null);
  expect([Object.keys(calls), events]).toEqual([['MPI_Barrier', 'Running'], 3]);
  const { rows } = await trace.query('callTable', { clock: 'raw', range: null, ranks: '' });
  expect(rows.map(({ text }) => text)).toEqual(['Running', 'MPI_Barrier']);
  expect(Object.keys((await loadSummary(prv('1:1(1:1)', ...states))).calls)).toContain('Group Communication');
});

test('OTF2: the bytes and the time of layered I/O count once, at the outer layer', async () => {
  const calls = callsOf(await loadTrace(fixture('faults/otf2/layered-io')));
  expect(calls).toMatchObject([
    { name: 'MPI_File_write', ops: [{ kind: OpKind.fileWrite, bytes: 1048576, path: '/data/out' }] },
    { name: 'pwrite', ops: [], args: { bytes: 1048576 } },
  ]);
});
