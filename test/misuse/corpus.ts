// Runs the erroneous programs of test/programs/misuse, whose main.c says how a case states its finding.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadSummary } from '../support/load.ts';
import { compile, EXEC, type Mpi, ROOT, record, run } from '../support/mpi.ts';

const FOLDER = join(ROOT, 'test/programs/misuse');

export const CASES = new Map(
  readdirSync(FOLDER).flatMap((file) =>
    [...readFileSync(join(FOLDER, file), 'utf8').matchAll(/^CASE\((\w+), "(.*?)"\)/gm)].map(
      ([, name, expected]) => [name, expected] as const,
    ),
  ),
);

/** With no name, all the correct twins. The launcher ends a job that hangs. */
export async function runCase(mpi: Mpi, name?: string, timeoutSeconds = 60) {
  const program = await compile(mpi, 'misuse/main.c', ['-g', '-w']);
  // Building the library must not count against the timeout.
  await run([EXEC, '--print-lib'], { timeoutMs: 300_000 });
  const env = { MPIEXEC_TIMEOUT: String(timeoutSeconds) };
  const job = await record(mpi, 3, name ? [program, name] : [program], { env });
  const { findings } = await loadSummary(job.folder);
  return { ...job, findings: findings.filter(({ severity, kind }) => severity !== 'info' && kind !== 'starved-ranks') };
}

type Findings = Awaited<ReturnType<typeof runCase>>['findings'];

/** The finding that names the case's cause. Where a warning is expected, nothing may be an error. */
export function causeIn(findings: Findings, name: string) {
  const [, warning, kind, rank, text] = /^(warning )?(\S+) (\S+) (.*)$/.exec(CASES.get(name) ?? '') ?? [];
  if (!kind || (warning && findings.some(({ severity }) => severity === 'error'))) return undefined;
  return findings.find(
    (finding) =>
      kind.split('|').includes(finding.kind) &&
      (rank === '*' || finding.ranks[0] === Number(rank)) &&
      finding.message.includes(text) &&
      (warning || finding.severity === 'error' || finding.message.includes('let it pass')),
  );
}
