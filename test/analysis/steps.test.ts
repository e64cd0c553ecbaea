import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { findLoops, iterationsOf } from '../../src/analysis/steps/loops.ts';
import { Pacer } from '../../src/base/pacer.ts';
import { CallKind } from '../../src/model/call-kind.ts';
import { OpKind } from '../../src/model/ops.ts';
import { engineOf } from '../share/sharing.ts';
import { table } from '../skeleton/replaying.ts';
import { buildTrace, fixture, rankline } from '../support/load.ts';
import { compile, OPEN_MPI, record, removeScratch } from '../support/mpi.ts';

afterAll(removeScratch);

const CALLS = {
  s: 'MPI_Send',
  r: 'MPI_Recv',
  w: 'MPI_Wait',
  a: 'MPI_Allreduce',
  b: 'MPI_Bcast',
  g: 'MPI_Gather',
  x: 'MPI_Sendrecv',
};

/** One rank from letters: those above, `.` for a millisecond of work, `_` for one in a receive, `F` for writing a file, and `|` for a marked step. */
async function stepsOf(...ranks: string[]) {
  const trace = buildTrace((builder) => {
    for (const [rank, letters] of ranks.entries()) {
      const lane = builder.lane(Object.assign(builder.process(`${rank}`), { rank }), 0);
      let [nowNs, step] = [0, 100];
      lane.call(builder.strings.nameOf('MPI_Init'), 0, 0);
      for (const letter of letters) {
        if (letter === '|') lane.step(nowNs, step++);
        if (letter in CALLS) lane.call(builder.strings.nameOf(CALLS[letter]), nowNs, nowNs + 900);
        if (letter === 'F') lane.call(builder.strings.nameOf('write', CallKind.fileIo), nowNs, nowNs + 900);
        if (letter === 'F') lane.op(OpKind.fileWrite, 0, 0, builder.strings.idOf('out'), 1 << 20);
        if (letter === '_') lane.call(builder.strings.nameOf('MPI_Recv'), nowNs, nowNs + 1e6);
        nowNs += '._'.includes(letter) ? 1e6 : 1000;
      }
      lane.call(builder.strings.nameOf('MPI_Finalize'), nowNs, nowNs);
    }
  });
  return (await engineOf(trace)).query('stepTable', { clock: 'raw', range: null });
}

test.each([
  ['one call', 'bb', '.a'.repeat(40)],
  ['work after the calls', 'b', 'srw.'.repeat(40)],
  ['an inner loop', 'ba', '.srsrsra'.repeat(40)],
  [
    'an inner solver of varying length',
    '',
    Array.from({ length: 40 }, (_, i) => `x${'.sra'.repeat(9 + ((i * i) % 11))}`).join(''),
  ],
  ['output every ten steps', 'b', `${'.sra'.repeat(10)}g`.repeat(4)],
  ['a checkpoint every five', 'b', `${'.sra'.repeat(5)}gF`.repeat(8)],
  ['another path every eighth step', 'b', `${'s.ra'.repeat(7)}xb.ra`.repeat(5)],
  ['output and another path at different periods', 'b', `${'s.r'.repeat(9)}axs.r${'s.r'.repeat(10)}a`.repeat(2)],
  ['messages that begin only after a while', 'b', `${'.srxa'.repeat(12)}${'.srsrba'.repeat(28)}`],
  [
    'exchanges that look alike, in periods of 10 and 4 steps',
    'b',
    Array.from({ length: 40 }, (_, i) => `${i % 10 ? 'srsr' : 'xsrxsrb'}.srsr${i % 4 ? '' : 'aa'}`).join(''),
  ],
  ['a call left out shortly before the end', 'b', `${'.srwax'.repeat(37)}.srwaF${'.srwax'.repeat(2)}`],
  ['other calls after the same work at first', 'b', `${'.rs'.repeat(12)}${'.xa'.repeat(28)}`],
  [
    'a short computation that was twice interrupted',
    'b',
    Array.from(
      { length: 40 },
      (_, i) => `${i % 10 ? 'srsr' : 'xsrxsrb'}.sr${i % 17 === 13 ? '.' : ''}sr${i % 4 ? '' : 'aa'}`,
    ).join(''),
  ],
  ['output that makes the calls of a step', 'b', `${`${'.srw'.repeat(19)}x.asrwb.srw`.repeat(2)}`],
  ['rounds of one exchange', 'b', '.srsrsrsr'.repeat(40)],
])('a program with %s has its 40 steps', async (_, start, steps) => {
  expect((await stepsOf(`${start}${steps}gb`)).rows).toHaveLength(40);
});

test.each(['.sra', 'sr.a', 'sra.'])('a slow step of %s is pointed out, with its rank', async (body) => {
  const slow = body.repeat(7) + body.replace('.', '......') + body.repeat(12);
  const { rows, caveat } = await stepsOf(`b${body.repeat(20)}g`, `b${slow}g`);
  expect(rows.filter(({ remark }) => remark)).toMatchObject([{ step: 7, slowestRank: 1 }]);
  expect(caveat).toContain('rank 1 works 5 ms longer');
});

test('an idle rank whose count is right by chance does not number the steps, but one that runs ahead does', async () => {
  const busy = `b${'.sra'.repeat(40)}g`;
  const slipping = `b${'_sa'.repeat(8)}rsa${'_sa'.repeat(16)}__sa${'_sa'.repeat(14)}g`;
  expect((await stepsOf(slipping, busy)).caveat).toContain(
    "On rank 0 the calls repeat differently, so the times of rank 1's",
  );
  const ahead = `b${`${'rsa'.repeat(9)}${'_'.repeat(10)}sa`.repeat(4)}g`;
  expect((await stepsOf(ahead, busy)).caveat).not.toContain('differently');
});

test('a checkpoint stands out, marked steps come first, and a run with no repetition says so', async () => {
  const { rows } = await stepsOf(`${'.sra'.repeat(5)}gF`.repeat(3), `${'.sra'.repeat(5)}g`.repeat(3));
  expect(rows.filter(({ remark }) => remark.includes('writes 1 MiB')).length).toBeGreaterThanOrEqual(2);
  expect((await stepsOf('|.a.a.a'.repeat(3))).rows.map(({ step }) => step)).toEqual([100, 101, 102]);
  expect((await stepsOf('b.sr.a.g')).cannotTell).toContain('do not repeat');
});

test('a nest of loops is found, whatever its trips', async () => {
  const trips = fc.array(fc.integer({ min: 2, max: 9 }), { minLength: 3, maxLength: 30 });
  const property = fc.asyncProperty(trips, fc.integer({ min: 2, max: 40 }), async (inner, length) => {
    const body = Array.from({ length }, (_, i) => 3 + i);
    const calls = [0, ...inner.flatMap((count) => [1, ...Array(count).fill(body).flat(), 2])];
    const { bySymbol } = await findLoops(Int32Array.from(calls), 3 + length, new Pacer());
    expect(bySymbol.filter(Boolean).map(iterationsOf)).toEqual([inner.reduce((a, b) => a + b), inner.length]);
  });
  await fc.assert(property, { seed: 19 });
});

test('a recorded program gets steps in the tables and the filter', async () => {
  const { folder } = await record(OPEN_MPI, 2, [
    await compile(OPEN_MPI, 'patterns.c', ['-g', '-O2']),
    'ring',
    '30',
    '1000',
  ]);
  expect(table(folder, 'steps').map(({ step }) => step)).toEqual([...Array(30).keys()]);
  expect(table(folder, 'messages', '--where', 'step == 7').map(({ tag }) => tag)).toEqual([7, 7, 7, 7]);
  expect(table(folder, 'loops')[0]).toMatchObject({ ranks: '0-1', depth: 0, iterations: 30 });
  expect(rankline(['table', folder, 'steps']).stderr).toContain('found from the repetition');
});

test.each(['paraver/melt', 'otf2/melt'])("LAMMPS's 40 steps are found in %s, which has no call sites", (name) => {
  expect(table(fixture(`recorded/${name}`), 'steps')).toHaveLength(40);
});
