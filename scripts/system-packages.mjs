import { spawnSync } from 'node:child_process';
import { run } from './run.mjs';

/** Debian package names, each with a shell test that passes when what the tests need of it is there. */
export const TEST_PACKAGES = {
  chromium: 'test -n "$CHROMIUM" || command -v chromium || command -v chromium-browser || command -v google-chrome',
  'firefox-esr': 'command -v firefox-esr || command -v firefox',
  'fonts-dejavu-core': 'fc-list | grep -q .',
  'build-essential': 'command -v cc && command -v c++ && command -v make',
  gfortran: 'command -v gfortran',
  'openmpi-bin': 'command -v mpirun.openmpi',
  'libopenmpi-dev': 'mpicc.openmpi -E -include mpi.h -x c /dev/null',
  mpich: 'command -v mpirun.mpich',
  'libmpich-dev': 'mpicc.mpich -E -include mpi.h -x c /dev/null',
  'python3-mpi4py': '/usr/bin/python3 -c "import mpi4py"',
  lammps: 'command -v lmp',
  strace: 'command -v strace',
  'otf2-tools': 'command -v otf2-print',
};

/** @param {string} test */
const passes = (test) => spawnSync('sh', ['-c', test], { stdio: 'ignore' }).status === 0;

/**
 * Installs the missing packages with apt, or fails with the command to run.
 * @param {Record<string, string>} packages
 */
export function installSystemPackages(packages) {
  const missing = Object.keys(packages).filter((name) => !passes(packages[name]));
  if (missing.length === 0) return;
  const install = `apt-get install -y --no-install-recommends ${missing.join(' ')}`;
  const isRoot = process.getuid?.() === 0;
  if (!passes('command -v apt-get') || !(isRoot || passes('sudo -n true'))) {
    console.error(`System packages are missing. On Debian, run:\n  sudo apt-get update && sudo ${install}`);
    process.exit(1);
  }
  const script = ['sh', '-c', `apt-get update -qq && DEBIAN_FRONTEND=noninteractive ${install} -qq`];
  if (isRoot) run(script[0], script.slice(1));
  else run('sudo', script);
}
