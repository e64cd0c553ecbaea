import { expect, test } from 'vitest';
import { NULL_PEER, OpKind, WORLD_COMM } from '../../src/model/ops.ts';
import { communicatorOf } from '../../src/model/trace.ts';
import { callsOf, fixture, loadTrace, pointsOf } from '../support/load.ts';
import { briefOf, cali, fixtureContents, kindsOf, mapFiles } from './inputs.ts';

const RING = 'recorded/caliper/ring-messages';

const begin = (name: string, timeNs: number, more = {}) => ({
  'event.begin#region': name,
  'time.offset.ns': timeNs,
  ...more,
});
const end = (name: string, timeNs: number, more = {}) => ({
  'event.end#region': name,
  'time.offset.ns': timeNs,
  ...more,
});

test('regions nest, with their escaped names, and MPI calls lie inside them', async () => {
  const calls = callsOf(await loadTrace(fixture(RING))).filter(({ rank }) => rank === 1);
  const depthOf = (wanted: string) => calls.find(({ name }) => name === wanted)?.depth;
  expect(['main', 'step', 'reduce, a=b\\c', 'MPI_Allreduce', 'MPI_Finalize'].map(depthOf)).toEqual([0, 1, 2, 3, 0]);
  expect(calls.find(({ name }) => name === 'setup')?.durationNs).toBe(128459281 - 144641);
});

test('messages and collectives belong to their calls', async () => {
  const trace = await loadTrace(fixture(RING));
  const opsOf = (wanted: string) => callsOf(trace).find(({ rank, name }) => rank === 1 && name === wanted)?.ops ?? [];
  expect(opsOf('MPI_Isend')).toEqual([
    { kind: OpKind.send, peer: 2, tag: 7, bytes: 1024, comm: WORLD_COMM, request: 1 },
  ]);
  expect(opsOf('MPI_Waitall')).toMatchObject([{ kind: OpKind.received, peer: 0, tag: 7, bytes: 1024 }]);
  expect(opsOf('MPI_Bcast')).toMatchObject([{ kind: OpKind.collective, peer: 0, comm: WORLD_COMM }]);
  const odd = communicatorOf(trace, trace.processes[1], opsOf('MPI_Allreduce')[0].comm as number);
  expect(odd?.members).toEqual(Int32Array.of(1, 3));
  expect((await loadTrace(fixture('recorded/caliper/ring-recipe'))).facts).toMatchObject({
    sends: false,
    collectives: false,
  });
});

test('start times put ranks on one clock, and a file that lost its own stays near the others', async () => {
  const contents = fixtureContents(RING);
  expect((await loadTrace(contents)).processes[1].clockBaseNs).toBe(1798193724420034866n);
  const path = 'ring-messages/trace-2.cali';
  const trace = await loadTrace({ ...contents, [path]: contents[path].toString().replace(/__rec=globals.*\n/, '') });
  expect(Math.max(...trace.lanes.map(({ shiftNs, toNs }) => shiftNs + toNs))).toBeLessThan(1e9);
  expect(trace.findings).toMatchObject([{ kind: 'truncated-file', ranks: [2] }]);
});

test('the old time attribute counts microseconds, and time steps back at each new thread', async () => {
  const old = (action: string, timeUs: number) => ({ [`event.${action}#function`]: 'f', 'time.offset': timeUs });
  const trace = await loadTrace({ 'a.cali': cali([old('begin', 1), old('end', 9), old('begin', 2), old('end', 3)]) });
  expect(briefOf(trace)).toEqual(['0 0 f 0+8000', '0 1 f 1000+1000']);
  expect(kindsOf(trace)).toEqual(['rank-guessed']);
});

test('threads are told apart by their ids, or else by the gap since their last event', async () => {
  const gap = (gapNs: number) => ({ 'time.duration.ns': gapNs });
  const id = (thread: number) => ({ 'pthread.id': 140737353934656 + thread });
  for (const events of [
    [begin('a', 10, gap(10)), begin('b', 12, gap(12)), end('a', 15, gap(5)), end('b', 20, gap(8))],
    [begin('a', 10, id(0)), begin('b', 12, id(1)), end('a', 15, id(0)), end('b', 20, id(1))],
  ]) {
    expect(briefOf(await loadTrace({ 'a.cali': cali(events) }))).toEqual(['0 0 a 0+5', '0 1 b 2+8']);
  }
});

test('iterations, values that are set, MPI_PROC_NULL, and events from before MPI_Init', async () => {
  const at = (timeNs: number, more: object) => ({ ...more, 'mpi.rank': 3, 'time.offset.ns': timeNs });
  const events = [
    begin('main', 1),
    at(2, { 'event.begin#iteration#loop': 7 }),
    at(3, { 'event.set#level': 5 }),
    at(4, { 'mpi.msg.dst': -2, 'mpi.msg.tag': 0 }),
    at(5, { 'event.end#iteration#loop': 7 }),
    at(6, end('main', 6)),
  ];
  const trace = await loadTrace({ 'a.cali': cali(events) });
  expect(briefOf(trace)).toEqual(['3 0 main 0+5', '3 0 iteration#loop 1+3']);
  expect(callsOf(trace)[1]).toMatchObject({ args: { value: 7 }, ops: [{ peer: NULL_PEER }] });
  expect(pointsOf(trace)).toMatchObject([{ kind: 'marker', name: 'level', value: 5 }]);
});

test('one file may hold several ranks, even files joined with cat', async () => {
  const contents = fixtureContents(RING);
  const namesOf = async (input: typeof contents) =>
    callsOf(await loadTrace(input)).map(({ rank, name, durationNs }) => [rank, name, durationNs]);
  expect(await namesOf({ 'all.cali': Buffer.concat(Object.values(contents)) })).toEqual(await namesOf(contents));
});

test('a lost time is counted and not drawn; an end without a start is reported', async () => {
  const events = [end('x', 4), begin('a', 5), end('a', 6), begin('a', 0, { 'time.duration.ns': 3 })];
  const trace = await loadTrace({ 'a.cali': cali(events) });
  expect([briefOf(trace), trace.lanes[0].totals[0].count]).toEqual([['0 0 a 0+1'], 2]);
  expect(kindsOf(trace)).toEqual(['suspect-times', 'skipped-records', 'rank-guessed']);
});

test('a profile is refused with the setting that records a trace, and is passed over beside one', async () => {
  const profile = cali([{ region: 'main', 'sum#time.duration': 5 }]);
  await expect(loadTrace({ 'p.cali': profile })).rejects.toThrow(/p.cali: .*no events.*CALI_CONFIG="event-trace/);
  expect((await loadTrace({ ...fixtureContents(RING), 'ring-messages/p.cali': profile })).findings).toEqual([]);
});

test('runs in one folder are offered as a choice, by name or by date', async () => {
  const renamed = (path: string, from: string, to: string) =>
    mapFiles(fixtureContents(path), (name, bytes) => [name.replace(from, to), bytes]);
  const recipe = 'recorded/caliper/ring-recipe';
  for (const input of [
    { ...fixtureContents(RING), ...renamed(RING, 'trace-', 'before-') },
    { ...fixtureContents(recipe), ...renamed(recipe, '261225-10', '261225-11') },
  ]) {
    await expect(loadTrace(input)).rejects.toThrow(/"choose".*"fileCount":4.*"fileCount":4/);
  }
});

test('processes that each ran as a world of one are reported', async () => {
  const alone = cali([begin('a', 1, { 'mpi.rank': 0, 'mpi.world.size': 1 })]);
  expect(kindsOf(await loadTrace({ 't-1.cali': alone, 't-2.cali': alone }))).toEqual(['ranks-collapsed']);
});
