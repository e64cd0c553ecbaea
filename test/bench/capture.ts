// What recording costs: CPU time and bytes per call beside EZTrace, and wall time on LAMMPS.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { median } from 'd3';
import { installSystemPackages } from '../../scripts/system-packages.mjs';
import { compile, EXEC, OPEN_MPI, removeScratch, run as runCommand, scratch } from '../support/mpi.ts';
import { against } from './report.ts';

const CALLS = 2_000_000;
const CALL_ROUNDS = 5;
const LAMMPS_PAIRS = Number(process.env.RANKLINE_BENCH_PAIRS ?? 21);
const MELT = '/usr/share/lammps/examples/melt/in.melt';

/** The output, the wall time, and the size of what it wrote. */
async function launch(ranks: number, command: string[]) {
  const cwd = scratch();
  const startMs = performance.now();
  const env = { OMPI_MCA_mpi_yield_when_idle: '0' };
  const { status, stdout, stderr } = await runCommand([...OPEN_MPI.launcher, '-n', `${ranks}`, ...command], {
    cwd,
    env,
  });
  const wallMs = performance.now() - startMs;
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${stdout}${stderr}`);
  const files = readdirSync(cwd, { recursive: true, encoding: 'utf8' }).map((name) => statSync(join(cwd, name)));
  rmSync(cwd, { recursive: true });
  return { stdout, wallMs, bytes: files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0) };
}

async function costPerCall() {
  const program = [await compile(OPEN_MPI, 'call_cost.c', ['-O2']), `${CALLS}`];
  const prefixes = [[], [EXEC], ['eztrace', '-t', 'openmpi'], [EXEC, '--no-stacks'], [EXEC, '--max-size', '4M']];
  const tools = prefixes.map((prefix) => ({ prefix, ns: [] as number[], bytes: 0 }));
  for (let round = 0; round < CALL_ROUNDS; round++) {
    for (const tool of tools) {
      const { stdout, bytes } = await launch(1, [...tool.prefix, ...program]);
      tool.ns.push(Number(/ns per call: (\S+)/.exec(stdout)?.[1]));
      tool.bytes = bytes / CALLS;
    }
  }
  const [plainNs, ownNs, eztraceNs, stacklessNs, boundedNs] = tools.map(({ ns }) => median(ns) as number);
  const [ownAddedNs, eztraceAddedNs] = [ownNs - plainNs, eztraceNs - plainNs];
  console.log(
    `CPU added to a blocking call of ${plainNs.toFixed(0)} ns: Rankline ${ownAddedNs.toFixed(0)} ns, EZTrace ${eztraceAddedNs.toFixed(0)} ns`,
  );
  against("  over EZTrace's", ownAddedNs / eztraceAddedNs, 'at most', 0.5);
  console.log(
    `  without stacks ${(stacklessNs - plainNs).toFixed(0)} ns; in a file at its bound ${(boundedNs - plainNs).toFixed(0)} ns`,
  );
  against(`Bytes per blocking call, where EZTrace takes ${tools[2].bytes.toFixed(1)}`, tools[1].bytes, 'at most', 20);
}

async function costOnLammps() {
  const melt = ['lmp', '-in', MELT];
  const measure = async (prefix: string[]) => {
    const { stdout, wallMs } = await launch(2, [...prefix, ...melt]);
    return { wallMs, loopS: Number(/Loop time of (\S+)/.exec(stdout)?.[1]) };
  };
  const pairs = [];
  for (let pair = 0; pair < LAMMPS_PAIRS; pair++) {
    // Each goes first in turn, so that a drift in the machine's speed cancels.
    const first = await measure(pair % 2 ? [EXEC] : []);
    const second = await measure(pair % 2 ? [] : [EXEC]);
    const [traced, plain] = pair % 2 ? [first, second] : [second, first];
    pairs.push({ wall: traced.wallMs / plain.wallMs, loop: traced.loopS / plain.loopS });
  }
  const percent = (ratio = NaN) => `${(100 * (ratio - 1)).toFixed(1)}%`;
  console.log(`LAMMPS melt on 2 ranks, median of ${LAMMPS_PAIRS} pairs (target: under 2%)`);
  console.log(
    `  whole job ${percent(median(pairs, ({ wall }) => wall))}, its own loop time ${percent(median(pairs, ({ loop }) => loop))}`,
  );
}

export async function run(): Promise<void> {
  installSystemPackages({
    eztrace: 'command -v eztrace',
    lammps: 'command -v lmp',
    'lammps-examples': `test -f ${MELT}`,
  });
  try {
    await runCommand([EXEC, '--print-lib']);
    await costPerCall();
    await costOnLammps();
  } finally {
    removeScratch();
  }
}
