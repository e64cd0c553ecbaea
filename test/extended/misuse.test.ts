// Every erroneous program on both MPIs. A cause must be named wherever MPI does not let the error pass unnoticed.
import { afterAll, describe, expect, test } from 'vitest';
import { CASES, causeIn, runCase } from '../misuse/corpus.ts';
import { MPIS, removeScratch } from '../support/mpi.ts';

afterAll(removeScratch);

const HANG_SECONDS = 8;

describe.each(MPIS)('$name', (mpi) => {
  const named: string[] = [];
  afterAll(() => console.log(`${mpi.name}: the cause is named in ${named.length} of ${CASES.size} programs`));

  test('the correct twins get no finding', async () => {
    expect(await runCase(mpi)).toMatchObject({ status: 0, findings: [] });
  });

  test.each([...CASES].filter(([, expected]) => expected !== ''))('%s', async (name, expected) => {
    const { status, findings } = await runCase(mpi, name, HANG_SECONDS);
    const cause = causeIn(findings, name);
    if (cause) named.push(name);
    const wasAccepted = status === 0 && expected.startsWith('mpi-error') && findings.length === 0;
    expect(Boolean(cause) || wasAccepted, JSON.stringify(findings.map(({ message }) => message))).toBe(true);
  });
});
