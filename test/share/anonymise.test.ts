import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collectOwnWords, OWN_WORDS_FILE } from '../../scripts/own-words.ts';
import { CallKind } from '../../src/model/call-kind.ts';
import { finding } from '../../src/model/findings.ts';
import { OpKind } from '../../src/model/ops.ts';
import { frameOf } from '../../src/model/stacks/frame.ts';
import { DEFAULT_VIEW } from '../../src/protocol/view.ts';
import { buildTrace, callsOf, filesOf, fixture, openEngine, testEngine } from '../support/load.ts';
import { engineOf, FIXTURES, reopen, share, sharedViewOf, traceOf, unpacked } from './sharing.ts';

/** Puts a text in every place where a trace, a finding or a view has one. `next` gives the text for each place. */
async function planted(next: () => string) {
  const [name, path] = [next(), next()];
  const frame = () => frameOf({ function: next(), file: next(), line: 7, module: next() });
  const trace = buildTrace(
    (builder) => {
      const { strings, stacks } = builder;
      const key = next();
      const process = Object.assign(builder.process(next()), { rank: 0, host: next(), label: next(), file: next() });
      process.communicators.set(2, { label: next(), origin: { parent: 0, verb: next(), ordinal: 0 } });
      process.finalStacks = [{ lane: key, timeNs: 90, frames: [frame()], signal: 'SIGSEGV' }];
      const lane = Object.assign(builder.lane(process, key), { label: next() });
      lane.call(strings.nameOf(name), 0, 5);
      for (const kind of Object.values(CallKind)) {
        lane.call(strings.nameOf(next(), kind), 10 + kind, 11 + kind);
        lane.stack(stacks.stackOf([frame(), frame()]));
      }
      lane.args.text(strings.idOf(next()), next());
      lane.args.text(strings.idOf('path'), next());
      const json = Buffer.from(JSON.stringify([next()]));
      lane.args.json(strings.idOf('list'), json, 0, json.length);
      lane.marker(strings.idOf(next()), 40, 1);
      lane.counter(strings.idOf(next()), 41, 1);
      lane.sample(42, stacks.stackOf([frame()]), 1);
      lane.offAxis(strings.nameOf(next()));
      lane.call(strings.nameOf('write', CallKind.fileIo), 100, 110);
      lane.op(OpKind.fileWrite, 0, 0, strings.idOf(path), 64);
    },
    {
      title: next(),
      findings: [
        finding('truncated-file', [0], `${next()}, line 3: it ends in ${name} on "${path}".`, {
          ...{ file: next(), evidence: [next()], advice: `Try ${next()}.` },
          sites: [{ rank: 0, function: next(), file: next(), line: 3 }],
        }),
      ],
    },
  );
  const notes = [{ text: next(), range: { fromNs: 5, toNs: 5 }, event: null }];
  const texts = Object.entries(DEFAULT_VIEW)
    .filter(([, value]) => value === '')
    .map(([key]) => [key, next()]);
  const view = { ...DEFAULT_VIEW, ...Object.fromEntries(texts), hidden: [name], highlighted: [next()], notes };
  return { engine: await engineOf(trace), view };
}

const FORMS: ((secret: string) => string)[] = [
  (secret) => secret,
  (secret) => `node7.${secret}-x.de`,
  (secret) => `${secret}@example.org`,
  (secret) => `${secret}.pdb`,
  (secret) => `/data/my ${secret} (copy) [2]/run 1.nc4`,
  (secret) => `C:\\${secret}\\x`,
  (secret) => `MPI_${secret}`,
  (secret) => `MPI_Send ${secret} 3/4`,
  (secret) => `cuda${secret.toUpperCase()}Kernel`,
  (secret) => `read/${secret}`,
  (secret) => `(${secret}),\n"${secret}'s"`,
  (secret) => `ä${secret}中`,
  () => '2001:db8:4711::1',
  () => '[2001:4711::]:80',
  () => '10.47.11.7',
];

test('no planted text survives anywhere in the file, whole or in part', async () => {
  const places = fc.array(fc.constantFrom(...FORMS), { minLength: 1, maxLength: 30 });
  const property = fc.asyncProperty(places, fc.stringMatching(/^zq[a-z]{2,6}$/), async (forms, secret) => {
    let place = 0;
    const { engine, view } = await planted(() => forms[place % forms.length](secret + 'k'.repeat(place++ % 7)));
    const leak = new RegExp(`.{0,30}(${secret}|4711:|47\\.11).{0,30}`, 'is');
    expect(unpacked(await share(engine, { view }))).toMatch(leak);
    for (const range of [null, { fromNs: 1, toNs: 50 }]) {
      const text = await share(engine, { view, range, isAnonymous: true });
      expect(unpacked(text).match(leak)?.[0]).toBeUndefined();
      await reopen(text);
    }
  });
  await fc.assert(property, { seed: 17, numRuns: 40 });
});

test('public words and kept names stay, and a name has one alias everywhere', async () => {
  const names = [
    'step 3/4',
    'send/recv',
    'MPI_Type_commit',
    'cudaLaunchKernel',
    'ProfilerStep#7',
    'halo',
    'time',
    'x y 3/4',
  ];
  const trace = buildTrace(
    (builder) => {
      const lane = builder.lane(Object.assign(builder.process('0'), { rank: 0, host: 'n7.site' }), 0);
      for (const [i, name] of names.entries()) lane.call(builder.strings.nameOf(name), 10 * i, 10 * i + 5);
    },
    { findings: [finding('capture-note', [0], 'Rank 0 on n7.site was in halo, in "time" and in x y 3/4.')] },
  );
  const engine = await engineOf(trace);
  expect((await engine.query('ownNames', { notes: ['mine'] })).map(({ text }) => text).sort()).toEqual([
    'halo',
    'mine',
    'time',
    'x y 3/4',
  ]);
  const view = { ...DEFAULT_VIEW, hidden: ['time'] };
  const again = await reopen(await share(engine, { view, isAnonymous: true, keptNames: ['halo'] }));
  expect(callsOf(traceOf(again)).map(({ name }) => name)).toEqual([...names.slice(0, 6), 'name-1', 'name-2 3/4']);
  expect(traceOf(again).findings[0].message).toBe('Rank 0 on host-1 was in halo, in "name-1" and in name-2 3/4.');
  expect((await sharedViewOf(again)).hidden).toEqual(['name-1']);
});

test.each(FIXTURES.filter((path) => !path.startsWith('quirks')))(
  '%s gives the same answers anonymised',
  async (path) => {
    const result = await testEngine().open(filesOf(fixture(path))).opened;
    const first = await openEngine(fixture(path), { choice: result.choices?.[0] });
    const again = await reopen(await share(first, { isAnonymous: true }));
    const answers = async (engine) => {
      const { calls, markers, findings, headline, ...summary } = await engine.query('summary', null);
      const mpiCalls = Object.entries(calls).filter(([name]) => name.startsWith('MPI_'));
      const { fingerprint } = await engine.query('info', null);
      return { ...summary, mpiCalls, fingerprint, findings: findings.map(({ kind, ranks }) => [kind, ranks]) };
    };
    expect(await answers(again)).toEqual(await answers(first));
  },
);

test("the list of Rankline's own words is up to date: npm run generate", () => {
  expect(JSON.parse(readFileSync(OWN_WORDS_FILE, 'utf8'))).toEqual(collectOwnWords());
});
