// A real trace of about 5 million events: the time to read it, and the peak of memory with every analysis.
import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installSystemPackages } from '../../scripts/system-packages.mjs';
import { OPEN_MPI, removeScratch, run as runCommand, scratch } from '../support/mpi.ts';
import { measureRankline } from './browser/rankline.ts';
import { BENCH_FOLDER } from './generate/generated.ts';
import { measureCommand, type Release, readerOf, releases } from './releases.ts';
import { against, median, megabytes, seconds } from './report.ts';

const ROUNDS = 3;
/** LAMMPS's melt, with so few atoms that it makes its calls in seconds. */
const INPUT = `units lj
lattice fcc 0.8442
region box block 0 4 0 3 0 3
create_box 1 box
create_atoms 1 box
mass 1 1.0
velocity all create 3.0 87287 loop geom
pair_style lj/cut 1.5
pair_coeff 1 1 1.0 1.0 1.5
neighbor 0.3 bin
neigh_modify every 20 delay 0 check no
fix 1 all nve
thermo 1000
run 50000
`;

/** Each release records for itself, once. */
async function recorded({ id, command }: Release): Promise<string> {
  const folder = join(BENCH_FOLDER, `lammps-${id}`);
  if (existsSync(folder)) return folder;
  installSystemPackages({ lammps: 'command -v lmp' });
  const [cwd, unfinished] = [scratch(), `${folder}.${process.pid}`];
  writeFileSync(join(cwd, 'in.melt'), INPUT);
  const job = [...OPEN_MPI.launcher, '-n', '4', 'lmp', '-in', 'in.melt'];
  const { status, stderr } = await runCommand([process.execPath, command, 'record', '-o', unfinished, '--', ...job], {
    cwd,
  });
  if (status === 0) renameSync(unfinished, folder);
  rmSync(unfinished, { recursive: true, force: true });
  removeScratch();
  if (status !== 0) throw new Error(`LAMMPS failed:\n${stderr}`);
  return folder;
}

export async function run(): Promise<void> {
  const cases = [];
  for (const release of releases())
    cases.push({ release, read: await readerOf(release), trace: await recorded(release), readMs: [] as number[] });
  for (let round = 0; round < ROUNDS; round++)
    for (const { read, trace, readMs } of cases) readMs.push(read(trace).cpuMs);
  const results = [];
  for (const { release, trace, readMs } of cases) {
    const summary = measureCommand(release, ['summary', trace, '--json']);
    const page = await measureRankline(trace, release.app, { watchesPeak: true });
    console.log(
      `${release.name}, ${page.events} events: reading takes ${seconds(median(readMs))} of one thread. ` +
        `summary: ${seconds(summary.wallMs)}, peak ${megabytes(summary.peakBytes)}. ` +
        `Page: open ${seconds(page.openMs)}, analysed by ${seconds(page.analysedMs)}, peak ${megabytes(page.peakBytes)} added`,
    );
    results.push({ readMs: median(readMs), summary, page });
  }
  const [{ readMs, summary, page }, earlier] = results;
  against('Peak bytes an event in summary, with Node itself', summary.peakBytes / page.events, 'at most', 60);
  against('Peak bytes an event in the page', page.peakBytes / page.events, 'at most', 60);
  if (earlier) against('Reading, times as fast as the earlier release', earlier.readMs / readMs, 'at least', 2);
}
