// Every way of launching records every rank: three nodes made of network namespaces, and real Slurm. Needs root.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { installSystemPackages } from '../../scripts/system-packages.mjs';
import { loadTrace } from '../support/load.ts';
import { compile, EXEC, MPICH, type Mpi, OPEN_MPI, ROOT, removeScratch, run, scratch } from '../support/mpi.ts';
import { condaPrefix, mpiAt } from './tools.ts';

const RANKLINE = `${process.execPath} ${join(ROOT, 'dist/cli/rankline.js')}`;
const NODES = ['node1', 'node2', 'node3'];
/** Stands for a tool of the user's own. */
const TOOL = 'libm.so.6';
const home = scratch();
let cluster: ReturnType<typeof spawn>;
let loginPid: string;

beforeAll(async () => {
  installSystemPackages({
    iproute2: 'command -v ip',
    munge: 'command -v munged',
    slurmctld: 'command -v slurmctld',
    slurmd: 'command -v slurmd',
    'slurm-client': 'command -v srun',
  });
  const namespaces = ['--net', '--uts', '--mount', '--pid', '--fork', '--mount-proc', '--kill-child'];
  cluster = spawn('unshare', [...namespaces, 'sh', join(import.meta.dirname, 'cluster.sh'), home], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const [line] = await Promise.race([once(cluster.stdout, 'data'), once(cluster, 'exit')]);
  expect(String(line)).toBe('ready\n');
  loginPid = readFileSync(`/proc/${cluster.pid}/task/${cluster.pid}/children`, 'utf8').trim();
}, 600_000);

afterAll(async () => {
  cluster.stdin.end();
  await once(cluster, 'exit');
  removeScratch();
});

/** Runs a shell command on the login node, in a new folder that holds the job script `job.sh`. */
async function onLogin(command: string, script = '') {
  const cwd = scratch();
  writeFileSync(join(cwd, 'job.sh'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const env = {
    HOME: home,
    SLURM_CONF: join(home, 'slurm.conf'),
    OMPI_MCA_plm_rsh_agent: join(home, 'ssh'),
    PRTE_MCA_plm_ssh_agent: join(home, 'ssh'),
    OMPI_MCA_pml: 'ob1',
    OMPI_MCA_btl: 'self,tcp',
    MARK: 'login',
  };
  const enter = ['nsenter', '-t', loginPid, '-n', '-u', '-m', '-p', `--wdns=${cwd}`];
  return { cwd, ...(await run([...enter, 'sh', '-c', command], { env, timeoutMs: 40_000 })) };
}

async function hostsIn(folder: string) {
  return (await loadTrace(folder)).processes.map(({ host }) => host);
}

/** Runs the script unrecorded and recorded: the ranks must say the same, and all be in the trace. */
async function expectRecorded(script: string, around = '') {
  const plain = await onLogin(`${around} ./job.sh`, script);
  const job = await onLogin(`${around} ${RANKLINE} record -o run -- ./job.sh`, script);
  expect(job.status, job.stderr).toBe(0);
  const said = ({ stdout }) => stdout.match(/^\d on .*/gm)?.sort();
  expect(said(job)).toHaveLength(3);
  expect(said(job)).toEqual(said(plain));
  expect(await hostsIn(join(job.cwd, 'run')), job.stderr).toEqual(NODES);
  expect(readdirSync(job.cwd).sort()).toEqual(['job.sh', 'run']);
}

const where = (mpi: Mpi) => compile(mpi, 'where.c');

describe.each([OPEN_MPI, mpiAt('Open MPI 5', condaPrefix('openmpi'))])('$name over ssh', (mpi) => {
  const mpirun = `${mpi.launcher[0]} --host ${NODES} -n 3 --bind-to none`;

  test.each([
    ['a script', `timeout 50 ${mpirun}`],
    ["the user's -x LD_PRELOAD", `${mpirun} -x LD_PRELOAD=${TOOL} -x MARK`],
    ["a script's own LD_PRELOAD", `export LD_PRELOAD=${TOOL}; ${mpirun} -x LD_PRELOAD`],
  ])('%s', async (_, launch) => expectRecorded(`${launch} ${await where(mpi)} 'two words'`));

  test('--path', async () => expectRecorded(`${mpirun} --path ${join(await where(mpi), '..')} where`));

  test('mca_base_env_list in the parameter file', async () => {
    mkdirSync(join(home, '.openmpi'), { recursive: true });
    writeFileSync(join(home, '.openmpi/mca-params.conf'), 'mca_base_env_list = MARK=listed\n');
    await expectRecorded(`${mpirun} ${await where(mpi)}`).finally(() =>
      rmSync(join(home, '.openmpi'), { recursive: true }),
    );
  });

  test('a node without Rankline runs unrecorded, and says so', async () => {
    writeFileSync(join(home, 'node3.setup'), `mount -t tmpfs none ${join(EXEC, '..')}`);
    const job = await onLogin(`${RANKLINE} record -o run -- ${mpirun} ${await where(mpi)}`);
    rmSync(join(home, 'node3.setup'));
    expect(job).toMatchObject({ status: 0, stderr: expect.stringContaining('not installed on node3') });
    expect(await hostsIn(join(job.cwd, 'run'))).toEqual(['node1', 'node2']);
  });
});

describe.each([MPICH, mpiAt('MPICH 5', condaPrefix('mpich'))])('$name over ssh', (mpi) => {
  const mpiexec = `${mpi.launcher[0]} -launcher ssh -launcher-exec ${home}/ssh -hosts ${NODES} -n 3`;
  // Over TCP, MPICH 4.0 hangs in MPI_Finalize by itself.
  const network = '-genv UCX_TLS self,sm';

  test.each([
    ['a script', `timeout 50 ${mpiexec}`],
    ['-genv LD_PRELOAD', `${mpiexec} -genv LD_PRELOAD ${TOOL}`],
    ['-genvnone', `${mpiexec} -genvnone ${network}`],
    ['-genvlist', `${mpiexec} -genvlist MARK ${network}`],
    ["a script's own LD_PRELOAD", `LD_PRELOAD=${TOOL} ${mpiexec}`],
  ])('%s', async (_, launch) => expectRecorded(`${launch} ${await where(mpi)} -genvnone`));
});

describe('Slurm', () => {
  const srun = 'srun --mpi=pmi2 -N 3 -n 3';

  test.each([
    ['srun', srun],
    ['--export=NONE', `${srun} --export=NONE`],
    ['--export with a list', `${srun} --export MARK`],
    ["--export with the user's LD_PRELOAD", `${srun} --export=ALL,LD_PRELOAD=${TOOL},MARK=given`],
    ['SLURM_EXPORT_ENV, as sbatch --export=NONE sets it', `SLURM_EXPORT_ENV=NONE ${srun}`],
  ])('%s', async (_, launch) => expectRecorded(`${launch} ${await where(MPICH)} --export=NONE`));

  test.each([
    { mpi: MPICH, launch: 'mpiexec.mpich -pmi-port -n 3 -ppn 1' },
    { mpi: OPEN_MPI, launch: 'mpirun.openmpi -n 3 --map-by node --bind-to none' },
  ])('$launch inside an allocation', async ({ mpi, launch }) =>
    expectRecorded(`${launch} ${await where(mpi)}`, 'salloc -Q -N 3 -n 3 env SLURM_PROCID=0'),
  );

  test('rankline-exec in a job array keeps each job in a folder of its own', async () => {
    const script = `${srun} ${EXEC} -o run ${await where(MPICH)}`;
    const job = await onLogin('sbatch --wait -N 3 -n 3 --array 1-3 -o /dev/null job.sh', script);
    for (const folder of ['run', 'run.2', 'run.3']) expect(await hostsIn(join(job.cwd, folder))).toEqual(NODES);
  });
});
