// Long files take quicker ways than short ones: compiled templates, argument forms, renumbered pieces.
import { expect, test } from 'vitest';
import { callsOf, loadTrace } from '../support/load.ts';
import { randomOf } from '../support/random-calls.ts';

const RECORDS = 12_000;
const EPOCH_US = 1_700_000_000_000_000;
const ODD_NUMBERS = [-1, -70_000, 0.5, -0.25, 127, 128, 2 ** 31 - 1, 2 ** 31, 2 ** 53 - 1, 1e21, 1234.5];
/** Whatever of this reached the generated code would break it, or run. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: it is meant to look like one
const CODE_LIKE = "`+${process.exit(1)}*/'; throw 1; //";

/** Calls that mostly repeat a few shapes. Now and then one has an odd number, text or list. */
function programOf(seed: number) {
  const random = randomOf(seed);
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
  const number = () => (random() < 0.03 ? pick(ODD_NUMBERS) : Math.floor(10 ** (random() * 7) - 1));
  const shapes = [
    () => ['MPI_Isend', { count: number(), dest: number(), comm: 'MPI_COMM_WORLD' }],
    () => ['MPI_Wait', {}],
    () => ['MPI_Test', { flag: number() }],
    () => [CODE_LIKE, { [CODE_LIKE]: number() }],
    () => ['solve é', { note: pick(['a', 'b"c', 'größe', `n${number()}`]), dims: [number(), 2], ok: true }],
    () => [`rare ${Math.floor(random() ** 4 * 200)}`, { n: number() }],
  ];
  let nowUs = 0;
  return Array.from({ length: RECORDS }, () => {
    const [name, args] = pick(shapes)();
    const startUs = nowUs + 1 + pick([0, 0, 0, 0.5, 9, 12_345]);
    const durationUs = pick([0, 1, 7, 7, 1.25, 830]);
    nowUs = Math.ceil(startUs + durationUs);
    return { name, args, startUs, durationUs, thread: random() < 0.01 ? 1 : 0 };
  });
}

type Program = ReturnType<typeof programOf>;

const RECORD_OF = {
  skel: ({ name, args, startUs, durationUs, thread }: Program[0]) => ({
    timestamp: EPOCH_US + startUs,
    duration: durationUs,
    step: 0,
    tid: thread,
    function: name,
    ...args,
  }),
  chrome: ({ name, args, startUs, durationUs, thread }: Program[0]) => {
    return { name, ph: 'X', ts: startUs, dur: durationUs, pid: 0, tid: thread, args };
  },
};
const PATH_OF = { skel: (rank: number) => `t/rank${rank}.trace`, chrome: (rank: number) => `t/t_rank${rank}.json` };

function expectedCalls(programs: Program[]) {
  const firstUs = Math.min(...programs.map(([first]) => first.startUs));
  const shown = (value: unknown) =>
    typeof value === 'number' || typeof value === 'string' ? value : JSON.stringify(value);
  return programs.flatMap((program, rank) =>
    program
      .toSorted((a, b) => a.thread - b.thread)
      .map(({ name, args, startUs, durationUs, thread }) => {
        const values = Object.entries(args).map(([key, value]) => [key, value === 1e21 ? '1e+21' : shown(value)]);
        return JSON.stringify([rank, thread, name, 1000 * (startUs - firstUs), 1000 * durationUs, values]);
      }),
  );
}

test.each([
  ['skel', {}],
  ['skel', { chunkBytes: 5000 }],
  ['chrome', {}],
  ['chrome', { chunkBytes: 5000, pieceBytes: 200_000 }],
] as const)('long %s files give back every call and argument, read with %j', async (format, options) => {
  const programs = [programOf(1), programOf(2)];
  const files = programs.map((program, rank) => {
    const records = program.map((call) => JSON.stringify(RECORD_OF[format](call)));
    return [PATH_OF[format](rank), `[\n${records.join(rank === 0 ? ',\n' : ',\r\n  ')}\n]\n`];
  });
  const trace = await loadTrace(Object.fromEntries(files), options);
  const read = callsOf(trace).map(({ rank, thread, name, startNs, durationNs, args }) =>
    JSON.stringify([rank, Number(thread), name, startNs, durationNs, Object.entries(args)]),
  );
  const expected = expectedCalls(programs);
  const firstWrong = expected.findIndex((call, i) => call !== read[i]);
  expect([read.length, read[firstWrong]]).toEqual([expected.length, expected[firstWrong]]);
  expect(trace.findings).toEqual([]);
});

test('damage far into a file is reported with its line, and costs one record', async () => {
  const lines = programOf(3).map((call) => JSON.stringify(RECORD_OF.skel(call), null, 1));
  lines[10_000] = lines[10_000].replace('"duration":', '"duration"');
  const trace = await loadTrace({ 't/rank0.trace': `[\n${lines.join(',\n')}\n]\n` });
  const line = 2 + lines.slice(0, 10_000).join('\n').split('\n').length;
  expect(callsOf(trace)).toHaveLength(RECORDS - 1);
  expect(trace.findings).toMatchObject([{ kind: 'skipped-records', file: 't/rank0.trace', line }]);
});
