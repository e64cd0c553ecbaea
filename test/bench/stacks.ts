// What stacks cost a traced call, and what samples cost LAMMPS.
import { median } from 'd3';
import { compile, EXEC, OPEN_MPI, removeScratch, run as runCommand } from '../support/mpi.ts';
import { against } from './report.ts';

const CALLS = 1_000_000;
const ROUNDS = Number(process.env.RANKLINE_BENCH_PAIRS ?? 21);
const MELT = '/usr/share/lammps/examples/melt/in.melt';

/** The figure that each command prints. They take turns, so that a drift in the machine's speed cancels. */
async function figuresOf(commands: string[][], figure: RegExp): Promise<number[][]> {
  const figures = commands.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (let turn = 0; turn < commands.length; turn++) {
      const which = (round + turn) % commands.length;
      const { stdout, stderr } = await runCommand([...OPEN_MPI.launcher, '-n', '1', ...commands[which]]);
      const found = figure.exec(stdout);
      if (!found) throw new Error(`${commands[which].join(' ')} failed:\n${stdout}${stderr}`);
      figures[which].push(Number(found[1]));
    }
  }
  return figures;
}

export async function run(): Promise<void> {
  try {
    await runCommand([EXEC, '--print-lib']);
    const program = [await compile(OPEN_MPI, 'call_cost.c', ['-O2']), `${CALLS}`];
    const calls = [
      program,
      [EXEC, '--no-stacks', ...program],
      [EXEC, ...program],
      ['eztrace', '-t', 'openmpi', ...program],
    ];
    const [plainNs, bareNs, ownNs, eztraceNs] = (await figuresOf(calls, /ns per call: (\S+)/)).map(
      (ns) => median(ns) as number,
    );
    const added = (ns: number) => `${(ns - plainNs).toFixed(0)} ns`;
    console.log(
      `CPU added to a call: ${added(bareNs)} without stacks, ${added(ownNs)} with them, EZTrace ${added(eztraceNs)}`,
    );
    against("  with stacks, over EZTrace's", (ownNs - plainNs) / (eztraceNs - plainNs), 'at most', 0.5);
    const melt = ['lmp', '-in', MELT];
    const [plain, sampled] = await figuresOf([melt, [EXEC, '--sample', ...melt]], /Loop time of (\S+)/);
    against(
      'LAMMPS melt with samples, over its plain loop time',
      median(sampled, (time, i) => time / plain[i]) as number,
      'at most',
      1.03,
    );
  } finally {
    removeScratch();
  }
}
