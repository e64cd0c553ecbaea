import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CallKind } from '../../src/model/call-kind.ts';
import { NULL_PEER, OpKind, WORLD_COMM } from '../../src/model/ops.ts';
import { communicatorOf } from '../../src/model/trace.ts';
import { generate } from '../bench/generate/otf2.ts';
import { CHUNK_BYTES, type Field, Otf2File, UNDEFINED } from '../bench/generate/otf2-file.ts';
import { callsOf, fixture, loadSummary, loadTrace, pointsOf, scratchFolder } from '../support/load.ts';
import { briefOf, contentsAt, fixtureContents, generatedFolder, kindsOf } from './inputs.ts';
import { expectSameAsOtf2Print } from './otf2-print.ts';

describe('event by event against otf2-print', () => {
  test.each([
    ['ring', 172],
    ['melt', 4821],
    ['files-and-threads', 72],
  ])('EZTrace: %s', async (name, calls) => {
    expect(await expectSameAsOtf2Print(fixture(`recorded/otf2/${name}/eztrace_log.otf2`))).toBe(calls);
  });

  test.each([false, true])(
    'mapping tables, drifting clocks, ticks beyond 2^53, several chunks; big-endian: %s',
    async (isBigEndian) => {
      const folder = scratchFolder();
      generate(3, 24_000, folder, isBigEndian);
      expect(contentsAt(join(folder, 'traces'))['traces/1.evt'].length).toBeGreaterThan(CHUNK_BYTES);
      expect(await expectSameAsOtf2Print(join(folder, 'traces.otf2'))).toBe(24_000);
    },
  );
});

const byte = (value: number) => ({ byte: value });
const bitsOf = (value: number) => new BigUint64Array(Float64Array.of(value).buffer)[0];
const TEXTS = [
  '',
  'work',
  'MPI_Send',
  'MPI_Iallreduce',
  'MPI_Wait',
  'MPI_Mrecv',
  'MPI_COMM_WORLD',
  'odd',
  'bridge',
  'power',
  'W',
  'level',
  'stream',
];
const text = (value: string) => TEXTS.indexOf(value);
const [WORK, SEND, IALLREDUCE, WAIT, MRECV] = [0, 1, 2, 3, 4];
const [WORLD, GLOBAL_PEERS, BRIDGE] = [0, 1, 2];
const GPU = 2 ** 32;

type Event = [ticks: number | bigint, kind: number, ...Field[]];
const during = (region: number, from: number, to: number, ...inside: Event[]): Event[] => [
  [from, 12, region],
  ...inside,
  [to, 13, region],
];

/** Three ranks, whose locations are not in rank order, and a GPU of rank 0. A tick is a nanosecond. */
function archiveWith(events: Record<number, Event[]>, startTicks = 0) {
  const folder = scratchFolder();
  const definitions = new Otf2File();
  const define = definitions.definition.bind(definitions);
  const locations = [0, 1, 2, GPU];
  define(5, 1e9, startTicks, 1000, UNDEFINED);
  for (const [id, value] of TEXTS.entries()) define(10, id, value);
  define(11, 0, text('level'), byte(7), 0);
  define(12, 0, 0, 0, UNDEFINED);
  for (const id of [0, 1, 2]) define(13, id, 0, byte(1), 0, UNDEFINED);
  define(13, 3, 0, byte(2), 0, 2);
  for (const [group, id] of locations.entries())
    define(14, id, id === GPU ? text('stream') : 0, byte(id === GPU ? 2 : 1), events[id]?.length ?? 0, group);
  for (const id of [WORK, SEND, IALLREDUCE, WAIT, MRECV])
    define(15, id, id + 1, 0, byte(0), 0, 0, 0, id + 1, byte(1), byte(1), 0);
  const groups = [
    [4, 0, [2, 0, 1]],
    [5, 0, [0, 1, 2]],
    [5, 1, [2, 1]],
    [5, 0, [0]],
    [5, 0, [2, 1]],
  ] as const;
  for (const [id, [type, flags, members]] of groups.entries())
    define(18, id, 0, byte(0), members.length, ...members, byte(type), byte(4), flags);
  define(19, 0, text('power'), 0, byte(0), byte(5), byte(10), byte(1), 0, text('W'));
  define(19, 1, text('level'), 0, byte(0), byte(5), byte(8), byte(1), 0, 0);
  define(20, 0, byte(2), 0, 1, byte(2), byte(2));
  define(22, WORLD, text('MPI_COMM_WORLD'), 1, UNDEFINED, 0);
  define(22, GLOBAL_PEERS, text('odd'), 2, WORLD, 0);
  define(43, BRIDGE, text('bridge'), 3, 4, WORLD, 0);
  define(23, 0, text('odd'), byte(1));
  mkdirSync(join(folder, 'a'));
  for (const id of locations) {
    const file = new Otf2File();
    for (const event of events[id] ?? during(WORK, startTicks, startTicks + 1)) file.event(...event);
    writeFileSync(join(folder, `a/${id}.evt`), file.bytes());
    writeFileSync(join(folder, `a/${id}.def`), new Otf2File().bytes());
  }
  writeFileSync(join(folder, 'a.def'), definitions.bytes());
  writeFileSync(join(folder, 'a.otf2'), definitions.anchor(locations.length, definitions.records));
  return join(folder, 'a.otf2');
}

const RANK_0 = 2;
const RANK_1 = 0;

test('metrics of each type, an intercommunicator and a GPU stream agree with otf2-print', async () => {
  const anchor = archiveWith({
    [RANK_0]: [
      [1, 31, 0, byte(2), byte(10), bitsOf(71.25), byte(8), -3],
      ...during(SEND, 2, 9, [2, 14, 1, BRIDGE, 4, 64]),
    ],
    [GPU]: during(WORK, 3, 5),
  });
  await expectSameAsOtf2Print(anchor);
  const trace = await loadTrace(anchor);
  expect(trace.processes.map(({ rank, lanes }) => [rank, lanes.map(({ key }) => Number(key))])).toEqual([
    [0, [RANK_0, GPU]],
    [1, [RANK_1]],
    [2, [1]],
  ]);
  expect(pointsOf(trace).map(({ name, value }) => [name, value])).toEqual([
    ['power (W)', 71.25],
    ['level', -3],
  ]);
  const bridge = callsOf(trace)[0].ops[0].comm as number;
  const sides = trace.processes.map((process) => communicatorOf(trace, process, bridge));
  expect(sides.map((side) => [...(side?.remoteMembers ?? [])])).toEqual([[2, 1], [0], [0]]);
});

test('peers that are given as world ranks become ranks within their communicator', async () => {
  const trace = await loadTrace(archiveWith({ [RANK_1]: during(SEND, 0, 5, [0, 14, 2, GLOBAL_PEERS, 0, 8]) }));
  expect(callsOf(trace).flatMap(({ ops }) => ops)).toMatchObject([{ kind: OpKind.send, peer: 0 }]);
});

test('a non-blocking collective belongs to the call that started it', async () => {
  const complete: Event = [9, 86, byte(11), WORLD, UNDEFINED, 8, 8, 0];
  const anchor = archiveWith({ [RANK_0]: [...during(IALLREDUCE, 0, 2, [1, 85, 0]), ...during(WAIT, 5, 9, complete)] });
  expect(execFileSync('otf2-print', [anchor], { encoding: 'utf8' })).toMatch(/COLLECTIVE_COMPLETE.*ALLREDUCE/);
  const [start, wait] = callsOf(await loadTrace(anchor));
  expect(start.ops).toMatchObject([{ kind: OpKind.collective, comm: WORLD_COMM, bytes: 8, request: 2 }]);
  expect(wait.ops).toMatchObject([{ kind: OpKind.completed, request: 2 }]);
});

test('a matched receive takes its envelope from its probe', async () => {
  const events = [...during(WORK, 0, 1, [1, 89, 2, WORLD, 7, 40]), ...during(MRECV, 2, 3, [3, 90, 40, 16])];
  const calls = callsOf(await loadTrace(archiveWith({ [RANK_0]: events })));
  expect(calls[1].ops).toMatchObject([{ kind: OpKind.received, peer: 2, tag: 7, bytes: 16 }]);
});

test('attributes and parameters are arguments, and records of later versions are stepped over', async () => {
  const events: Event[] = [
    [0, 6, 1, 0, byte(7), 2 ** 32 - 5],
    ...during(WORK, 0, 4, [0, 33, 0, -9], [1, 200, 'x'.repeat(400)]),
  ];
  const trace = await loadTrace(archiveWith({ [RANK_0]: events }));
  expect(callsOf(trace)[0]).toMatchObject({ durationNs: 4, args: { level: -5, odd: -9 } });
  expect(kindsOf(trace)).toEqual(['no-mpi-calls']);
});

test('times since 1970 keep every nanosecond', async () => {
  const epoch = 1_700_000_000_000_000_001n;
  const call = (offset: bigint): Event[] => [
    [epoch + offset, 12, WORK],
    [epoch + offset + 3n, 13, WORK],
  ];
  const trace = await loadTrace(archiveWith({ 0: call(1n), 1: call(2n), 2: call(0n), [GPU]: call(0n) }));
  expect(briefOf(trace)).toEqual(['0 2 work 0+3', `0 ${GPU} work 0+3`, '1 0 work 1+3', '2 1 work 2+3']);
});

test('a lost time does not stretch the axis, and an end without a start is reported', async () => {
  const start = 5e12;
  const events: Event[] = [[start, 13, SEND], ...during(WORK, start + 1, start + 5), ...during(WORK, 0, start + 9)];
  const summary = await loadSummary(archiveWith({ [RANK_0]: events }, start));
  expect(summary).toMatchObject({ durationNs: 9, calls: { work: { count: [3, 1, 1] } } });
  expect(summary.findings.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['suspect-times', 'skipped-records']),
  );
});

test('EZTrace with its I/O module: the world survives a second definition, and MPI_PROC_NULL is no message', async () => {
  const trace = await loadTrace(fixture('recorded/otf2/files-and-threads'));
  const opsOf = (wanted: string) => callsOf(trace).find(({ name }) => name === wanted)?.ops;
  expect(opsOf('MPI_Barrier')).toMatchObject([{ comm: WORLD_COMM }]);
  expect(opsOf('MPI_Send')).toMatchObject([{ peer: NULL_PEER }]);
  expect(opsOf('fwrite')).toEqual([{ kind: OpKind.fileWrite, bytes: 4, path: 'p.txt' }]);
  expect(trace.names.find((name) => name.text === 'write')?.kind).toBe(CallKind.fileIo);
  expect(trace.processes.map(({ lanes }) => lanes.length)).toEqual([2, 2, 2, 2]);
});

test('the facts follow what the tracer really recorded', async () => {
  const facts = async (path: string) => (await loadTrace(path)).facts;
  expect(await facts(fixture('recorded/otf2/melt'))).toMatchObject({ sends: false, receives: false });
  expect(await facts(fixture('recorded/otf2/ring'))).toMatchObject({ sends: true, receives: false });
  expect(await facts(await generatedFolder('otf2', 2, 64))).toMatchObject({
    sends: true,
    receives: true,
  });
});

test('damage costs only the rest of its chunk', async () => {
  const contents = contentsAt(await generatedFolder('otf2', 1, 24_000));
  const whole = callsOf(await loadTrace(contents));
  contents['run/traces/0.evt'].fill(255, CHUNK_BYTES - 4000, CHUNK_BYTES);
  const trace = await loadTrace(contents);
  expect(kindsOf(trace)).toContain('skipped-records');
  expect(callsOf(trace).length).toBeGreaterThan(whole.length - 150);
  expect(callsOf(trace).at(-1)).toMatchObject({ startNs: whole.at(-1)?.startNs });
});

describe('refusals name the file and the cause', () => {
  const ANCHOR = 'ring/eztrace_log.otf2';
  const only = (pattern: RegExp) =>
    Object.fromEntries(Object.entries(fixtureContents('recorded/otf2/ring')).filter(([path]) => pattern.test(path)));

  test.each([
    [28, 2, /eztrace_log.otf2: .*SION/],
    [8, 9, /eztrace_log.otf2: .*version 9/],
    [19, 127, /eztrace_log.otf2: .*chunk sizes/],
  ])('anchor byte %i set to %i', async (at, value, message) => {
    const contents = only(/./);
    contents[ANCHOR][at] = value;
    await expect(loadTrace(contents)).rejects.toThrow(message);
  });

  test('parts of an archive', async () => {
    await expect(loadTrace(only(/log\.(otf2|def)$/))).rejects.toThrow(/eztrace_log.otf2: .*\.evt files/);
    await expect(loadTrace(only(/\.(evt|def)$/))).rejects.toThrow(/open the folder that holds the \.otf2/);
  });

  test('a group that claims a billion members is not allocated', async () => {
    const definitions = new Otf2File();
    definitions.definition(18, 0, 0, byte(6), 1e9, 0, 1);
    await expect(loadTrace({ ...only(/./), 'ring/eztrace_log.def': definitions.bytes() })).rejects.toThrow(
      /eztrace_log.def: .*damaged/,
    );
  });
});
