/** This process's place among the tasks that index one trace. */
export interface Share {
  task: number;
  tasks: number;
}

export const WHOLE: Share = { task: 0, tasks: 1 };

// Slurm comes last, since mpirun's tasks inherit its variables; and a batch script has no step of its own.
const LAUNCHER_VARIABLES = [
  ['OMPI_COMM_WORLD_RANK', 'OMPI_COMM_WORLD_SIZE'],
  ['MV2_COMM_WORLD_RANK', 'MV2_COMM_WORLD_SIZE'],
  ['PMI_RANK', 'PMI_SIZE'],
  ['FLUX_TASK_RANK', 'FLUX_JOB_SIZE'],
  ['SLURM_PROCID', 'SLURM_STEP_NUM_TASKS'],
];

/** Null when no launcher started this process. */
export function launcherShare(env: NodeJS.ProcessEnv): Share | null {
  const shares = LAUNCHER_VARIABLES.map(([task, tasks]) => ({
    task: Number(env[task] || NaN),
    tasks: Number(env[tasks]),
  }));
  return shares.find(({ task, tasks }) => Number.isInteger(task) && task >= 0 && task < tasks) ?? null;
}
