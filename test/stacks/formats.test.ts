import { expect, test } from 'vitest';
import { fixture, openEngine } from '../support/load.ts';

const WHOLE = { clock: 'raw', range: null } as const;

/** Each trace holds the same run: ten samples a millisecond apart, seven of them in `kernel`, and then a barrier. */
const TIMES_MS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

const PCF = `EVENT_TYPE\n9 50000002 MPI Collective Comm\nVALUES\n8 MPI_Barrier\n
EVENT_TYPE\n${[70000001, 70000002, 30000000, 30000001, 30000002].map((type) => `0 ${type} Caller`).join('\n')}
VALUES\n0 End\n1 Unresolved\n3 main\n4 solve\n5 kernel\n6 exch..nge [exchange]\n
EVENT_TYPE\n${[80000001, 80000002, 30000100, 30000101, 30000102].map((type) => `0 ${type} Line`).join('\n')}
VALUES\n0 End\n1 0 (Unresolved)\n3 30 (heat.c, heat)\n4 12 (heat.c, heat)\n5 5 (heat.c, heat)\n6 21 (heat.c, heat)\n`;

const levels = (functions, lines, values) =>
  values.map((value, i) => `${functions + i}:${value}:${lines + i}:${value}`).join(':');

const PRV = [
  '#Paraver (01/01/2020 at 00:00):15000000_ns:1(1):1:1(1:1)',
  ...TIMES_MS.map((ms) => `2:1:1:1:1:${ms}000000:${levels(30000000, 30000100, ms < 8 ? [5, 4, 3] : [4, 3, 1])}`),
  `2:1:1:1:1:11000000:50000002:8:${levels(70000001, 80000001, [6, 3])}`,
  '2:1:1:1:1:15000000:50000002:0\n',
].join('\n');

const stackFrames = {
  1: { name: 'main (heat.c:30)' },
  2: { name: 'solve (heat.c:12)', parent: 1 },
  k: { name: 'kernel (heat.c:5)', parent: '2' },
  4: { name: 'exchange (heat.c:21)', parent: 1 },
};
const barrier = { ph: 'X', name: 'MPI_Barrier', pid: 1, tid: 7, ts: 11000, dur: 4000 };
const samples = TIMES_MS.map((ms) => ({ tid: 7, ts: ms * 1000, sf: ms < 8 ? 'k' : 2 }));
const json = (content) => ({ 'run/trace.json': JSON.stringify({ ...content, stackFrames }) });

test.each([
  ['Paraver', { 'run/heat.prv': PRV, 'run/heat.pcf': PCF }],
  // Written with OTF2's own Python binding.
  ['OTF2', fixture('stacks/otf2-contexts')],
  ['Chrome JSON with a list of samples', json({ traceEvents: [{ ...barrier, sf: 4 }], samples })],
  [
    'Chrome JSON with sample events',
    json({
      traceEvents: [
        ...samples.map((sample) => ({ ph: 'P', pid: 1, name: 'cpu', ...sample })),
        { ...barrier, stack: [stackFrames[1].name, stackFrames[4].name] },
      ],
    }),
  ],
])('%s has its stacks and samples in the same tables', async (_, input) => {
  const engine = await openEngine(input, { pieceBytes: 300 });
  expect((await engine.query('stackTable', WHOLE)).rows).toMatchObject([
    { name: 'MPI_Barrier', stack: 'main;exchange', function: 'exchange', file: 'heat.c', line: 21, timeNs: 4e6 },
  ]);
  expect((await engine.query('functionTable', WHOLE)).rows).toMatchObject([
    { function: 'kernel', selfNs: 7e6, totalNs: 7e6 },
    { function: 'solve', selfNs: 3e6, totalNs: 10e6 },
    { function: 'main', selfNs: 0, totalNs: 10e6 },
  ]);
  // Views that were saved before samples were read know a trace by its length.
  expect((await engine.query('summary', null)).durationNs).toBe(4e6);
});
