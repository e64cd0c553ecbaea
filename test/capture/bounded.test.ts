// A file at its bound keeps its start and its latest calls, and every answer that it gives is that of the whole run.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test, vi } from 'vitest';
import { CommonCalls } from '../../src/formats/rankline/common-calls.ts';
import { callsOf, loadSummary, loadTrace, openEngine, pointsOf } from '../support/load.ts';
import { allReady, compile, OPEN_MPI, record, removeScratch } from '../support/mpi.ts';

afterAll(removeScratch);

const STEPS = 2500;
const filesIn = (folder: string) => readdirSync(folder).map((name) => join(folder, name));
const faults = ({ findings }) =>
  findings.filter(({ kind, severity }) => severity !== 'info' && kind !== 'starved-ranks');
const counts = (table) =>
  Object.fromEntries(Object.entries<{ count: number[] }>(table).map(([name, { count }]) => [name, count]));

async function longRun(seed: number, ending: string, maxSize: number | null, env = {}) {
  const command = [await compile(OPEN_MPI, 'long_run.c'), String(seed), String(STEPS), ending];
  const killWhen = ending === 'finish' || ending === 'tags' ? undefined : allReady(3);
  const job = await record(OPEN_MPI, 3, command, {
    env: { ...env, RANKLINE_MAX_SIZE: String(maxSize ?? '') },
    killWhen,
  });
  expect(job.stderr).not.toContain('rankline:');
  for (const file of filesIn(job.folder)) expect(statSync(file).size).toBeLessThanOrEqual(maxSize ?? Infinity);
  return job.folder;
}

/** Each linked message, as the size that was sent and the size that was received. */
async function linkedSizes(folder: string) {
  const engine = await openEngine(folder);
  const calls = callsOf(engine.current.trace);
  const sizes: [number[], number[]][] = [];
  const bytesOf = (call, kind: number) => call.ops.filter((op) => op.kind === kind).map(({ bytes }) => bytes);
  const byLane = engine.current.trace.lanes.map((lane) =>
    calls.filter(({ rank, thread }) => rank === lane.process && thread === lane.key),
  );
  for (const [lane, own] of byLane.entries()) {
    for (const [row, call] of own.entries()) {
      if (call.name !== 'MPI_Isend') continue;
      const { partners } = await engine.query('partners', { id: { lane, row }, clock: 'raw' });
      const receipts = partners.flatMap(({ id }) => bytesOf(byLane[id.lane][id.row], 2));
      if (receipts.length > 0) sizes.push([bytesOf(call, 0), receipts]);
    }
  }
  return sizes;
}

test.each([
  [1, 'finish', 64 << 10, {}],
  [2, 'finish', 160 << 10, { RANKLINE_MMAP: '0' }],
  [3, 'tags', 96 << 10, {}],
])(
  'seed %i, to %s within %i bytes: exact counts, right pairs, no false finding',
  async (seed, ending, maxSize, env) => {
    const folder = await longRun(seed, ending, maxSize, env);
    const [whole, bounded] = [await loadSummary(await longRun(seed, ending, null)), await loadSummary(folder)];
    expect(faults(whole)).toEqual([]);
    expect(faults(bounded)).toMatchObject([{ kind: 'dropped-events', message: expect.stringContaining('--max-size') }]);
    expect([counts(bounded.calls), counts(bounded.markers)]).toEqual([counts(whole.calls), counts(whole.markers)]);
    expect([bounded.events, bounded.messages]).toEqual([whole.events, whole.messages]);
    const { calls } = bounded;
    for (const rank of [0, 1, 2]) {
      expect(calls.step.timeNs[rank]).toBeGreaterThan(
        calls.MPI_Waitall.timeNs[rank] + calls.MPI_Allreduce.timeNs[rank],
      );
      expect(calls.step.timeNs[rank]).toBeLessThan(
        calls['first half'].timeNs[rank] + calls['second half'].timeNs[rank],
      );
    }

    // Time in the gap is neither lost nor taken for work.
    const mpiNames = Object.keys(calls).filter((name) => /^MPI_(?!Init|Finalize)/.test(name));
    const mpiNs = mpiNames.reduce(
      (sum, name) => sum + calls[name].timeNs[0] + calls[name].timeNs[1] + calls[name].timeNs[2],
      0,
    );
    expect(bounded.efficiency.parallel).toBeLessThanOrEqual(1 - mpiNs / 3 / bounded.durationNs);
    expect(bounded.efficiency.transfer).toBeNull();

    const steps = pointsOf(await loadTrace(folder)).filter(({ rank, name }) => rank === 0 && name === 'step');
    expect([steps[0].value, steps.at(-1)?.value]).toEqual([0, STEPS - 1]);
    expect(steps.length).toBeLessThan(STEPS);
    const sizes = await linkedSizes(folder);
    expect(sizes.length).toBeGreaterThan(20);
    expect(sizes.filter(([[sent], received]) => !received.includes(sent))).toEqual([]);

    const quickly = callsOf(await loadTrace(folder));
    const skipped = vi.spyOn(CommonCalls.prototype, 'read').mockImplementation(() => {});
    expect(callsOf(await loadTrace(folder).finally(() => skipped.mockRestore()))).toEqual(quickly);

    const packed = filesIn(folder).map((file, i) => [`t/${i}.rkl.gz`, gzipSync(readFileSync(file))]);
    expect(await loadSummary(Object.fromEntries(packed))).toEqual(bounded);
  },
);

test('a deadlock on requests that were posted in the gap is named', async () => {
  const [deadlock, dropped] = faults(await loadSummary(await longRun(4, 'deadlock', 64 << 10)));
  expect([deadlock.kind, deadlock.ranks.toSorted(), dropped.kind]).toEqual(['deadlock', [0, 1, 2], 'dropped-events']);
  expect(deadlock.evidence.join()).toMatch(/MPI_Irecv from rank 2, tag 9/);
});

test('a mismatch on a communicator that was made in the gap is named', async () => {
  const [mismatch] = faults(await loadSummary(await longRun(5, 'mismatch', 96 << 10)));
  expect([mismatch.kind, mismatch.ranks.toSorted()]).toEqual(['collective-mismatch', [0, 1]]);
});
