// Seeded mutations of valid files. Set RANKLINE_FUZZ_RUNS and RANKLINE_FUZZ_SEED for a longer search.
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isInputError } from '../../src/base/errors.ts';
import { writerNamed } from '../../src/formats/registry.ts';
import { sourceOf } from '../../src/formats/writing/source.ts';
import { axisOf } from '../../src/model/clock.ts';
import { callsOf, openEngine } from '../support/load.ts';
import { type Contents, contentsAt, fixtureContents, generatedFolder } from './inputs.ts';

const RUNS = Number(process.env.RANKLINE_FUZZ_RUNS ?? 120);
const SEED = Number(process.env.RANKLINE_FUZZ_SEED ?? 4);
const TOKENS = [
  '"',
  '\\',
  '{',
  '}',
  '[',
  ']',
  ',',
  ':',
  '=',
  '\n',
  '-',
  '.',
  '0',
  'e999',
  '9'.repeat(25),
  '9'.repeat(400),
  '\0',
  '\xff'.repeat(9),
  '__proto__',
];

const mutation = fc.record({
  file: fc.nat(),
  // Uniform, where fast-check would favour small numbers; a quarter go to the header.
  place: fc.noBias(fc.integer({ min: 0, max: 1e6 })),
  isEarly: fc.constantFrom(true, false, false, false),
  action: fc.constantFrom('set', 'set', 'insert', 'replace', 'delete', 'copy', 'cut', 'cut packed'),
  amount: fc.noBias(fc.integer({ min: 0, max: 255 })),
});
type Mutation = typeof mutation extends fc.Arbitrary<infer Value> ? Value : never;

function mutated(bytes: Buffer, { place, isEarly, action, amount }: Mutation) {
  const at = Math.floor(((isEarly ? Math.min(200, bytes.length) : bytes.length) * place) / (1e6 + 1));
  const splice = (removed: number, added: Buffer) =>
    Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
  const token = Buffer.from(TOKENS[amount % TOKENS.length], 'latin1');
  if (action === 'set') return splice(1, Buffer.of(amount));
  if (action === 'insert' || action === 'replace') return splice(action === 'insert' ? 0 : token.length, token);
  if (action === 'delete') return splice(amount, Buffer.alloc(0));
  if (action === 'copy') return splice(0, bytes.subarray(at >> 1, (at >> 1) + 4 * amount));
  return action === 'cut' ? bytes.subarray(0, at) : gzipSync(bytes).subarray(0, at >> 2);
}

const CHROME = JSON.stringify({
  schemaVersion: 1,
  distributedInfo: { rank: 1, world_size: 2 },
  traceEvents: [...'XBbsiCtEefMXXBE'].map((ph, index) => ({
    ph,
    name: 'thread_name',
    cat: 'POSIX',
    id: 3,
    pid: 5,
    tid: index % 2,
    ts: 17e14 + index,
    dur: 2.5,
    args: { name: 'a', value: 1, ret: 8, fname: 'f', list: [{ a: 1 }] },
  })),
  baseTimeNanoseconds: 1000,
});

const SAMPLES: Record<string, () => Contents | Promise<Contents>> = {
  paraver: () => fixtureContents('recorded/paraver/ring'),
  'paraver with markers': () => fixtureContents('recorded/paraver/markers-good'),
  caliper: () => fixtureContents('recorded/caliper/ring-messages'),
  'otf2 from EZTrace': () => fixtureContents('recorded/otf2/files-and-threads'),
  'otf2 with local definitions': async () => contentsAt(await generatedFolder('otf2', 2, 64)),
  chrome: () => ({ 't.json': Buffer.from(CHROME) }),
  'old TAU skel': () => fixtureContents('recorded/tau-skel/ring-2020'),
  'new TAU skel': () => fixtureContents('recorded/tau-skel/ring-2026'),
  rankline: () => fixtureContents('rankline/v1/messages'),
  'rankline with files': () => fixtureContents('rankline/v1/file-io'),
};

async function expectReadOrRefused(contents: Contents, pieceBytes: number) {
  const engine = await openEngine(contents, { pieceBytes }).catch((error) => {
    // The engine words an unforeseen exception as a refusal too, and keeps it as the cause.
    if (!isInputError(error) || /cannot be read \((?!unexpected EOF|invalid |its checksum)/.test(error.message))
      throw error;
    return null;
  });
  const trace = engine?.current?.trace;
  if (!engine || !trace) return false;
  const summary = await engine.query('summary', null);
  engine.close();
  expect(summary.durationNs >= 0 && summary.durationNs < Infinity).toBe(true);
  expect(summary.ranks.every(Number.isInteger)).toBe(true);
  expect(
    callsOf(trace).filter(
      ({ startNs, durationNs }) => !(Number.isFinite(startNs) && durationNs >= 0 && durationNs < Infinity),
    ),
  ).toEqual([]);
  const written = [...writerNamed('chrome').write(sourceOf(trace, axisOf(trace, null)))];
  JSON.parse(Buffer.concat(written.map(({ bytes }) => bytes)).toString());
  return true;
}

test.each(Object.entries(SAMPLES))(
  '%s: a mutated trace is read or refused',
  { timeout: 1000 * RUNS },
  async (_, sample) => {
    const original = await sample();
    const paths = Object.keys(original);
    let read = 0;
    const property = fc.asyncProperty(
      fc.array(mutation, { minLength: 1, maxLength: 6 }),
      fc.constantFrom(700, 1 << 24),
      async (mutations, pieceBytes) => {
        const contents = { ...original };
        for (const change of mutations) {
          const path = paths[change.file % paths.length];
          contents[path] = mutated(contents[path], change);
        }
        read += Number(await expectReadOrRefused(contents, pieceBytes));
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: RUNS });
    expect(read).toBeGreaterThan(RUNS / 4);
  },
);
