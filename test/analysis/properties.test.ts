import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runLines, TightStore, told, verdicts } from './support/mpi-text.ts';
import { programs } from './support/programs.ts';
import { type Call, LATENCY_NS, Simulation } from './support/simulate.ts';

const RUNS = { seed: Number(process.env.SEED ?? 5), numRuns: Number(process.env.RUNS ?? 80) };
const SAFE = programs({ wildcards: true, earlySends: false });
const perRank = <Item>(item: fc.Arbitrary<Item>) => fc.array(item, { minLength: 6, maxLength: 6 });

test('pairs every message as MPI did, and raises no alarm on a correct program', async () => {
  await fc.assert(
    fc.asyncProperty(SAFE, async (lines) => {
      const { simulation, engine, summary, findings } = await runLines(lines, { store: new TightStore() });
      expect(verdicts(findings)).toEqual([]);
      expect(summary.messages?.matched ?? 0).toBe(simulation.messages.length);
      expect(summary.clocks.method).toBe('none');
      const idOf = (call: Call) => ({ lane: call.rank, row: simulation.ranks[call.rank].calls.indexOf(call) });
      for (const { send, receive } of simulation.messages) {
        const { partners } = await told(engine.query('partners', { clock: 'aligned', id: idOf(send) }));
        expect(partners.map(({ id, role, bytes }) => ({ id, role, bytes }))).toEqual([
          { id: idOf(receive), role: 'receiver', bytes: send.bytes },
        ]);
      }
    }),
    RUNS,
  );
});

test('pairs the calls of every collective, also where communicators must be rebuilt from their splits', async () => {
  await fc.assert(
    fc.asyncProperty(SAFE, fc.boolean(), async (lines, isUnlisted) => {
      const { simulation, engine } = await runLines(lines, { isUnlisted });
      const idOf = (call: Call) => ({ lane: call.rank, row: simulation.ranks[call.rank].calls.indexOf(call) });
      for (const [first, ...others] of [...new Set(simulation.ranks.flatMap(({ comms }) => comms))].flatMap(
        ({ instances }) => instances,
      )) {
        const { partners } = await told(engine.query('partners', { clock: 'aligned', id: idOf(first) }));
        expect(new Set(partners.map(({ id }) => id))).toEqual(new Set(others.map(idOf)));
      }
    }),
    RUNS,
  );
});

const withoutBlockingSends = (line: string) =>
  line.replace(/\b(Send|Ssend)(\(.*?\))/g, (_, verb, args) => `I${verb.toLowerCase()}${args} Waitall`);

test.each([
  ['blocking', (line: string) => line],
  ['non-blocking', withoutBlockingSends],
])('reports an unsafe %s send exactly when the program hangs without buffering', async (_name, reword) => {
  const outcomes = new Set<boolean>();
  const skews = perRank(fc.constantFrom(0, 0, 500, -900, 3e6));
  await fc.assert(
    fc.asyncProperty(programs({ wildcards: false, earlySends: true }, 12), skews, async (program, skewNs) => {
      const lines = program.map(reword);
      const hangs = new Simulation(lines, { eagerBytes: -1 }).ranks.some(({ state }) => state !== 'finished');
      const kinds = (await runLines(lines, { skewNs })).findings
        .filter(({ severity }) => severity !== 'info')
        .map(({ kind }) => kind);
      expect(kinds).toEqual(hangs ? ['unsafe-send'] : []);
      outcomes.add(hangs);
    }),
    RUNS,
  );
  expect(outcomes.size).toBe(2);
});

test('finds a planted cycle, with everyone who cannot finish behind it', async () => {
  await fc.assert(
    fc.asyncProperty(
      SAFE,
      fc.nat(),
      fc.constantFrom('Recv(NEXT, tag=777)', 'Send(NEXT, tag=777, bytes=1e6)', 'Irecv(NEXT, tag=777) Wait'),
      async (healthy, pick, call) => {
        const cycle = [...healthy.keys()].slice(0, 2 + (pick % (healthy.length - 1)));
        const lines = healthy.map(
          (line, rank) =>
            `${line} ${rank < cycle.length ? call.replace('NEXT', String((rank + 1) % cycle.length)) : ''} Barrier`,
        );
        const [found, ...rest] = (await runLines(lines)).findings.filter(({ severity }) => severity !== 'info');
        expect([found.kind, found.ranks, found.blocked, rest]).toEqual([
          'deadlock',
          cycle,
          [...healthy.keys()].slice(cycle.length),
          [],
        ]);
      },
    ),
    RUNS,
  );
});

test('blames a crash on the rank that crashed', async () => {
  await fc.assert(
    fc.asyncProperty(SAFE, fc.nat(), fc.nat(), async (healthy, pick, place) => {
      const culprit = pick % healthy.length;
      const calls = healthy[culprit].match(/\w+(\([^)]*\))?/g) ?? [];
      const lines = healthy.with(culprit, `${calls.slice(0, place % (calls.length + 1)).join(' ')} crash`);
      const { simulation, findings } = await runLines(lines);
      const stuck = [...simulation.ranks.keys()].filter((rank) => simulation.ranks[rank].state === 'running');
      expect(verdicts(findings)).toEqual([`unfinished-rank ${culprit}${stuck.length > 0 ? ` blocked ${stuck}` : ''}`]);
    }),
    RUNS,
  );
});

test('never calls a healthy job that was killed a deadlock', async () => {
  // Long pauses make the calls that wait for them last, as they must before they count.
  const slow = programs({ wildcards: true, earlySends: true }).map((lines) =>
    lines.map((line) => line.replace(/work\((\d+)\)/g, 'work($10000)')),
  );
  await fc.assert(
    fc.asyncProperty(slow, fc.nat(1e10), perRank(fc.nat(1e8)), async (lines, whenNs, delaysNs) => {
      const { findings } = await runLines(lines, { killNs: delaysNs.map((delayNs) => 1000 + whenNs + delayNs) });
      expect(findings.filter(({ kind }) => /deadlock|mismatch|unmatched/.test(kind))).toEqual([]);
    }),
    RUNS,
  );
});

test('recovers clock offsets to within the uncertainty that it states', async () => {
  await fc.assert(
    fc.asyncProperty(SAFE, perRank(fc.integer({ min: -500, max: 500 })), async (body, seconds) => {
      const skewNs = seconds.map((second) => second * 1e9);
      const { summary, findings } = await runLines(
        body.map((line) => `Barrier ${line}`),
        { skewNs },
      );
      const { offsetNs, uncertaintyNs } = summary.clocks;
      for (const rank of body.keys()) {
        expect(Math.abs(offsetNs[rank] + skewNs[rank] - skewNs[0])).toBeLessThanOrEqual(uncertaintyNs[rank] ?? -1);
        expect(uncertaintyNs[rank]).toBeLessThanOrEqual(4 * LATENCY_NS);
      }
      expect(verdicts(findings)).toEqual([]);
    }),
    RUNS,
  );
});

test('recovers drift, from collectives or from messages alone', async () => {
  const sizes = fc.integer({ min: 2, max: 5 });
  await fc.assert(
    fc.asyncProperty(
      sizes,
      perRank(fc.integer({ min: -200, max: 200 })),
      fc.boolean(),
      async (size, ppm, hasBarriers) => {
        const step = (rank: number) => {
          const [next, previous] = [(rank + 1) % size, (rank + size - 1) % size];
          return `work(1e7) ${hasBarriers ? 'Barrier' : `Sendrecv(${next}, from=${previous}) Sendrecv(${previous}, from=${next})`} `;
        };
        const lines = Array.from({ length: size }, (_, rank) => step(rank).repeat(100));
        const { engine } = await runLines(lines, {
          drift: ppm.map((one) => one / 1e6),
          skewNs: ppm.map((one) => one * 1e6),
        });
        const { rows } = await engine.query('clocks', null);
        // Over one second, less than a few parts per million hides in the latency.
        for (const { rank, driftPpm } of rows) expect(Math.abs(driftPpm + ppm[rank] - ppm[0])).toBeLessThan(12);
      },
    ),
    { ...RUNS, numRuns: RUNS.numRuns / 4 },
  );
});
