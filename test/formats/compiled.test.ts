// The readers' WebAssembly must read what their plain TypeScript reads, from clean files and from damaged ones.
import { gunzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { type LoadOptions, rankline } from '../support/load.ts';
import { randomOf } from '../support/random-calls.ts';
import { type Contents, contentsAt, fixtureContents, generatedFolder, mapFiles } from './inputs.ts';

const SEED = Number(process.env.RANKLINE_FUZZ_SEED ?? 4);
const TOKENS = [...'"\\{}[],:-. 0\n\r\0', '\r\n', '.5', '1e3', '\n\n', '9'.repeat(16), '9'.repeat(25), '2147483648'];

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** In modules of its own, since readers keep their compiled code. Counts the records that took the careful way. */
async function read(contents: Contents, options: LoadOptions, hasWebAssembly: boolean) {
  vi.resetModules();
  if (!hasWebAssembly) vi.stubGlobal('WebAssembly', undefined);
  const { callsOf, loadTrace, pointsOf } = await import('../support/load.ts');
  const { RecordScanner } = await import('../../src/formats/json/record-scanner.ts');
  const { CallDetails } = await import('../../src/formats/tau-skel/calls.ts');
  const { Fields } = await import('../../src/formats/paraver/fields.ts');
  const { RecordParser } = await import('../../src/formats/caliper/records.ts');
  const spies = [
    vi.spyOn(RecordParser.prototype, 'fillSlots'),
    vi.spyOn(RecordScanner.prototype, 'scan'),
    vi.spyOn(CallDetails.prototype, 'write'),
    vi.spyOn(Fields.prototype, 'parse'),
  ];
  const trace = await loadTrace(contents, options);
  vi.unstubAllGlobals();
  const events = [...callsOf(trace), ...pointsOf(trace)].map((event) => JSON.stringify(event));
  const carefulCount = spies.reduce((count, spy) => count + spy.mock.calls.length, 0);
  return { events, findings: trace.findings, carefulCount };
}

async function expectSame(contents: Contents, options: LoadOptions = {}) {
  const plain = await read(contents, options, false);
  const compiled = await read(contents, options, true);
  const firstWrong = plain.events.findIndex((event, index) => event !== compiled.events[index]);
  expect([compiled.events.length, compiled.events[firstWrong]]).toEqual([
    plain.events.length,
    plain.events[firstWrong],
  ]);
  expect(compiled.findings).toEqual(plain.findings);
  return compiled.carefulCount / plain.carefulCount;
}

/** A real run, made long enough for its shapes to be compiled. Rank 0 does what it did several times over. */
function repeatedSkel(name: string): Contents {
  const [[path, bytes]] = Object.entries(fixtureContents(`recorded/tau-skel/${name}`)).sort();
  const records = bytes.toString('latin1').match(/^\{.*\}(?=,)/gm) ?? [];
  const rounds = Array.from({ length: Math.ceil(8000 / records.length) }, (_, round) =>
    records.map((record) =>
      record
        .replace(/("(?:ts|timestamp)": )(\d+)/, (_, key, us) => `${key}${Number(us) + round * 1e8}`)
        .replace(/"step": \d+/, `"step": ${round >> 2}`),
    ),
  );
  return { [path]: Buffer.from(`[\n${rounds.flat().join(',\n')}\n]\n`, 'latin1') };
}

/** Spares the start, without which a file is not known. */
function damaged(contents: Contents): Contents {
  const random = randomOf(SEED);
  const upTo = (limit: number) => Math.floor(random() * limit);
  return mapFiles(contents, (path, bytes) => {
    if (/\.(pcf|row)$/.test(path)) return [path, bytes];
    const pieces = [bytes.subarray(0, 2000)];
    for (let at = 2000; at < bytes.length; ) {
      const end = at + upTo(3000);
      pieces.push(bytes.subarray(at, end), Buffer.from(TOKENS[upTo(TOKENS.length)]));
      at = end + upTo(3);
    }
    return [path, Buffer.concat(pieces)];
  });
}

const unpacked = (contents: Contents) =>
  mapFiles(contents, (path, bytes) => (path.endsWith('.gz') ? [path.slice(0, -3), gunzipSync(bytes)] : [path, bytes]));
const generated = async (format: string) => contentsAt(await generatedFolder(format, 3, 7500));

test.each([
  ['skel of 2020', async () => repeatedSkel('melt-2020'), 0.4],
  ['skel of 2026', async () => repeatedSkel('melt-2026'), 0.5],
  ['skel with communicators', async () => repeatedSkel('ring-2026'), 0.7],
  ['throttled skel', async () => repeatedSkel('throttled-2026'), 0.7],
  ['generated skel', () => generated('skel'), 0.2],
  ['generated Chrome JSON', () => generated('chrome'), 0.2],
  ['Caliper', async () => unpacked(fixtureContents('recorded/caliper/ring-messages')), 1],
  ['generated Caliper', () => generated('caliper'), 0.2],
  ['Paraver', async () => unpacked(fixtureContents('recorded/paraver/melt')), 0.2],
  ['generated Paraver', () => generated('paraver'), 0.05],
])('%s reads the same with WebAssembly, which does most of the work', async (_name, make, mostCareful) => {
  const contents = await make();
  expect(await expectSame(contents)).toBeLessThan(mostCareful);
  await expectSame(damaged(contents), { chunkBytes: 150_001, pieceBytes: 400_000 });
});

test.each([
  ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
  ['CR', (text: string) => text.replaceAll('\n', '\r')],
  ['a line longer than the window', (text: string) => text.replace(/\n2:/, `\n#${'x'.repeat(70_000)}\r\n2:`)],
])('Paraver with %s names the same line of its damage', async (_name, change) => {
  const contents = mapFiles(await generated('paraver'), (path, bytes) => {
    const text = bytes.toString().replace(/\n1:(.*\n.*\n)$/, '\n1:x$1');
    return [path, path.endsWith('.prv') ? Buffer.from(change(`${text}9:9\n`)) : bytes];
  });
  const { findings } = await read(contents, {}, true);
  expect(findings).toMatchObject([{ kind: 'skipped-records' }]);
  expect(findings[0].line).toBeGreaterThan(30_000);
  await expectSame(contents);
});

test('a handle that is freed and given out again stands for a new communicator', async () => {
  const { callsOf, loadTrace } = await import('../support/load.ts');
  let nowUs = 1_700_000_000_000_000;
  const record = (name: string, rest: string) => {
    nowUs += 10;
    return `{"timestamp": ${nowUs}, "duration": 1, "step": 0, "type": "MPI", "function": "MPI_${name}", ${rest}}`;
  };
  const rounds = [0, 1, 2].flatMap(() => [
    record('Comm_dup', '"comm_in": "MPI_COMM_WORLD", "comm_out": "0xa0"'),
    ...Array.from({ length: 1500 }, () => record('Barrier', '"comm": "0xa0"')),
    record('Comm_free', '"comm": "0xa0"'),
  ]);
  const calls = callsOf(await loadTrace({ 't/rank0.trace': `[\n${rounds.join(',\n')}\n]\n` }));
  const comms = calls.filter(({ name }) => name === 'MPI_Barrier').map(({ ops }) => ops[0].comm);
  expect(comms).toEqual([2, 3, 4].flatMap((comm) => new Array(1500).fill(comm)));
});

test.each(['skel', 'paraver'])(
  'the command gives the same for %s where WebAssembly is switched off',
  async (format) => {
    const folder = await generatedFolder(format, 2, 8000);
    const env = { ...process.env, NODE_OPTIONS: '--jitless' };
    const [usual, barred] = [{}, { env }].map((options) => rankline(['summary', folder, '--json'], options));
    expect(JSON.parse(usual.stdout).events).toBeGreaterThanOrEqual(8000);
    expect(barred.stdout).toBe(usual.stdout);
  },
);
