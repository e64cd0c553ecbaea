// Real applications beside their skeletons, on as many ranks as there are cores.
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { installSystemPackages } from '../../scripts/system-packages.mjs';
import { built, trafficOf } from '../skeleton/replaying.ts';
import { rankline } from '../support/load.ts';
import { OPEN_MPI, ROOT, record, removeScratch, run as runCommand, scratch } from '../support/mpi.ts';
import { against, median } from './report.ts';

const ROUNDS = 3;
const RANKS = availableParallelism();
const MPI = { ...OPEN_MPI, launcher: ['mpirun.openmpi', '--use-hwthread-cpus'] };
const ENV = { OMPI_MCA_mpi_yield_when_idle: '0', GMX_MAXBACKUP: '-1' };

async function waterBox() {
  const cwd = scratch();
  await runCommand('gmx solvate -cs spc216 -box 3.2 3.2 3.2 -o water.gro'.split(' '), { cwd });
  const molecules = readFileSync(join(cwd, 'water.gro'), 'utf8').match(/ OW/g).length;
  const includes = '#include "oplsaa.ff/forcefield.itp"\n#include "oplsaa.ff/spce.itp"';
  writeFileSync(join(cwd, 'topol.top'), `${includes}\n[ system ]\nwater\n[ molecules ]\nSOL ${molecules}\n`);
  writeFileSync(join(cwd, 'grompp.mdp'), 'nsteps = 1000\ncoulombtype = PME\nnstxout = 250\ngen-vel = yes\n');
  await runCommand('gmx grompp -c water.gro -maxwarn 3'.split(' '), { cwd });
  return join(cwd, 'topol.tpr');
}

function hpccFolder() {
  const cwd = scratch();
  const example = readFileSync('/usr/share/doc/hpcc/examples/_hpccinf.txt', 'utf8');
  writeFileSync(join(cwd, 'hpccinf.txt'), example.replace(/^\d+(?= +Ps)/m, '1').replace(/^\d+(?= +Qs)/m, `${RANKS}`));
  return cwd;
}

async function recorded(command: string[], cwd = scratch()) {
  const { status, stderr, folder } = await record(MPI, RANKS, command, { env: ENV, cwd });
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${stderr}`);
  return folder;
}

async function prove(name: string, command: string[], folderOf = scratch) {
  const ratios: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const original = await recorded(command, folderOf());
    const copy = await recorded([(await built(original, MPI)).program]);
    const { runs } = JSON.parse(rankline(['compare', original, copy, '--json']).stdout);
    const isSame = isDeepStrictEqual(trafficOf(copy), trafficOf(original));
    const [before, after] = runs.map(({ durationNs }) => (durationNs / 1e9).toFixed(2));
    console.log(
      `${name}: ${before} s, its skeleton ${after} s; calls, bytes and matrix ${isSame ? 'equal' : 'DIFFER'}`,
    );
    ratios.push(runs[1].durationNs / runs[0].durationNs);
  }
  against(`  run time on ${RANKS} ranks, off by %`, 100 * Math.abs(median(ratios) - 1), 'at most', 10);
}

export async function run() {
  installSystemPackages({ lammps: 'command -v lmp', gromacs: 'command -v gmx_mpi', hpcc: 'command -v hpcc' });
  try {
    await prove('LAMMPS', ['lmp', '-in', join(ROOT, 'test/programs/melt.lammps'), '-var', 'steps', '1000']);
    await prove('GROMACS', ['gmx_mpi', 'mdrun', '-s', await waterBox(), '-ntomp', '1']);
    await prove('HPCC', ['hpcc'], hpccFolder);
  } finally {
    removeScratch();
  }
}
