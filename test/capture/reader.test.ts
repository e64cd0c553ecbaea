import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isInputError } from '../../src/base/errors.ts';
import { CommonCalls } from '../../src/formats/rankline/common-calls.ts';
import { Cursor } from '../../src/formats/rankline/cursor.ts';
import { CHUNK_HEADER_BYTES, HEADER_BYTES, HeaderAt, Tag } from '../../src/formats/rankline/format.ts';
import { generate } from '../bench/generate/rankline.ts';
import { callsOf, fixture, loadSummary, loadTrace, pointsOf, scratchFolder } from '../support/load.ts';
import { RklWriter } from '../support/rkl-writer.ts';
import { countsOf, faultsOf, linesOf } from './inspect.ts';

const stored = (run: string, rank: number) => readFileSync(fixture(`rankline/v1/${run}/rank-${rank}.rkl`));
const withRank1 = (bytes: Uint8Array) => ({ 't/rank-0.rkl': stored('messages', 0), 't/rank-1.rkl': bytes });

test('version 1 stays readable', async () => {
  const [messages, collectives, staircase, hang, fileIo] = await Promise.all(
    ['messages', 'collectives', 'staircase', 'hang', 'file-io'].map((run) => loadTrace(fixture(`rankline/v1/${run}`))),
  );
  expect([messages, collectives, staircase, hang, fileIo].flatMap(faultsOf)).toEqual([]);
  expect(linesOf(messages, 1)).toContain('Recv receivePosted any:any, received 0:1 4B');
  expect(linesOf(collectives, 3)).toContain('Put put @0 c7 4B');
  expect(`${collectives.processes[3].communicators.get(3)?.remoteMembers}`).toBe('2,0');
  expect(pointsOf(staircase).filter(({ name }) => name === 'alive')).toHaveLength(20);
  expect(linesOf(hang, 1).at(-1)).toBe('Waitall awaited #1, awaited #2');
  expect(countsOf(fileIo, 0, /^f/)).toMatchObject({ fprintf: 20_000, fwrite: 20_001 });
});

test('tiny pieces, packing and renaming change nothing', async () => {
  const whole = callsOf(await loadTrace(fixture('rankline/v1/messages')));
  expect(callsOf(await loadTrace(fixture('rankline/v1/messages'), { chunkBytes: 7 }))).toEqual(whole);
  const saved = { 't/b': stored('messages', 0), 't/a.gz': gzipSync(stored('messages', 1)) };
  expect(callsOf(await loadTrace(saved))).toEqual(whole);
});

test('a newer version is refused by name', async () => {
  const bytes = stored('messages', 1);
  bytes.writeUInt32LE(3, HeaderAt.version);
  await expect(loadTrace(withRank1(bytes))).rejects.toThrow(/rank-1.rkl: is in version 3 .* update Rankline/);
});

test.each([0, 100, 300, 4100, 4500, 9000])(
  'a file cut at byte %i is reported, and its rank is not blamed',
  async (length) => {
    const input = withRank1(stored('messages', 1).subarray(0, length));
    const { findings, ranks } = await loadSummary(input);
    expect(ranks).toEqual([0, 1]);
    expect(findings.map(({ kind }) => kind)).toContain('truncated-file');
    expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    const [cut, whole] = [await loadTrace(input), await loadTrace(withRank1(stored('messages', 1)))];
    const kept = linesOf(cut, 1);
    expect(kept).toEqual(linesOf(whole, 1).slice(0, kept.length));
    expect(kept.length > 0).toBe(length >= 4500);
  },
);

test('damage to one file never costs another, or crashes', async () => {
  const intact = linesOf(await loadTrace(withRank1(stored('messages', 1))), 0);
  const place = fc.oneof(fc.integer({ min: 28, max: 70 }), fc.integer({ min: 4096, max: 5200 }));
  const damage = fc.array(fc.tuple(place, fc.integer({ min: 0, max: 255 })), { minLength: 1, maxLength: 6 });
  const check = async (changes: [number, number][]) => {
    const bytes = stored('messages', 1);
    for (const [at, value] of changes) bytes[at] = value;
    const summary = await loadSummary(withRank1(bytes)).catch((error) =>
      isInputError(error) ? null : Promise.reject(error),
    );
    expect(summary?.calls.MPI_Ssend.count[0]).toBe(1);
    expect(linesOf(await loadTrace(withRank1(bytes)), 0)).toEqual(intact);
  };
  await fc.assert(fc.asyncProperty(damage, check), { seed: 3, numRuns: 150 });
});

test('numbers of every length read back', () => {
  const check = (value: number, shift: number) => {
    const out = new RklWriter().put(Math.floor(value / 2 ** shift)).signed(-Math.floor(value / 2 ** (shift + 1)) - 1);
    const cursor = Object.assign(new Cursor(), { bytes: out.finish(), at: HEADER_BYTES + CHUNK_HEADER_BYTES });
    expect(cursor.unsigned()).toBe(Math.floor(value / 2 ** shift));
    expect(cursor.wideSigned()).toBe(-Math.floor(value / 2 ** (shift + 1)) - 1);
  };
  fc.assert(fc.property(fc.maxSafeNat(), fc.integer({ min: 0, max: 53 }), check), { seed: 1, numRuns: 500 });
});

test('events that MPI_T dropped are reported', async () => {
  const out = new RklWriter().enter('MPI_Init', 5).tag(Tag.dropped).put(12).tag(Tag.leave).time(9);
  const { findings } = await loadTrace({ 'rank-0.rkl': out.finish() });
  expect(findings).toMatchObject([{ kind: 'dropped-events', count: 12, ranks: [0] }]);
});

test('the end of a region that never began is named, and costs nothing', async () => {
  const out = new RklWriter().enter('MPI_Init', 5).tag(Tag.leave).time(9);
  const { findings } = await loadTrace({ 'rank-0.rkl': out.named(Tag.end, 'sovle').time(10).finish() });
  expect(findings).toMatchObject([{ kind: 'repaired-records', message: expect.stringContaining('"sovle"') }]);
});

test("the benchmarks' generated trace is whole, over many chunks", async () => {
  const folder = scratchFolder();
  generate(3, 24_000, folder);
  const { events, messages, findings } = await loadSummary(folder);
  expect([events, messages?.sent]).toEqual([24_006, 6000]);
  expect(findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
});

test('files of two jobs are named, and never paired', async () => {
  // Rank 0 of the hung job waits in a send to rank 1, which in the other job has gone on to finalize.
  const gathered = { 't/rank-0.rkl': stored('hang', 0), 't/rank-1.rkl': stored('events', 1) };
  const { findings, messages, ranks } = await loadSummary(gathered);
  expect([ranks, messages?.matched]).toEqual([[0, 1], 0]);
  const faults = findings.filter(({ kind, severity }) => severity !== 'info' && kind !== 'uneven-markers');
  expect(faults).toMatchObject([{ kind: 'mixed-runs', ranks: [0] }]);
  expect(faults[0].evidence?.[0]).toMatch(/^rank 1: events on .*, started at \d{4}-.* UTC$/);
});

test.each(['messages', 'collectives', 'events', 'threads'])(
  'the quick way reads %s as the general way does',
  async (run) => {
    const quickly = callsOf(await loadTrace(fixture(`rankline/v1/${run}`)));
    const skipped = vi.spyOn(CommonCalls.prototype, 'read').mockImplementation(() => {});
    onTestFinished(() => skipped.mockRestore());
    expect(callsOf(await loadTrace(fixture(`rankline/v1/${run}`)))).toEqual(quickly);
    expect(skipped).toHaveBeenCalled();
  },
);
