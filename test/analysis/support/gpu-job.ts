// A PyTorch job's files, from a plain simulation: each rank runs its kernels in turn, and a collective ends for all
// its members a fixed time after the last has come. Times are microseconds.

export type Work =
  | { kernel: string; us: number }
  | { host: string; us: number }
  | { collective: string; group: number[]; elements?: number };

export interface JobOptions {
  ranks: number;
  steps?: number;
  program(rank: number, step: number): Work[];
  transferUs?: number;
  skewUs?: number[];
  /** Before PyTorch 2.2 only the annotation on the host tells what a kernel is. */
  isOld?: boolean;
  /** Leaves a rank's n-th collective out of its file. */
  isDropped?(rank: number, ordinal: number): boolean;
  hasSteps?: boolean;
}

export function gpuJob({
  ranks,
  steps = 4,
  program,
  transferUs = 2000,
  skewUs = [],
  isOld,
  isDropped,
  hasSteps = true,
}: JobOptions) {
  const all = Array.from({ length: ranks }, (_, rank) => ({ rank, nowUs: 1e6, events: [], collectives: 0, todo: [] }));
  const slice = (own, cat, name, us, dur, args = {}) => {
    const place = cat === 'kernel' ? { pid: 0, tid: name.startsWith('nccl') ? 20 : 7 } : { pid: 900, tid: 900 };
    own.events.push({ ph: 'X', cat, name, ...place, ts: us + (skewUs[own.rank] ?? 0), dur, args });
  };
  const launch = (own, name, endUs, args = {}) => {
    const correlation = own.events.length;
    slice(own, 'cuda_runtime', 'cudaLaunchKernel', own.nowUs, 1, { correlation });
    slice(own, 'kernel', name, own.nowUs, endUs - own.nowUs, { correlation, ...args });
  };
  for (let step = 0; step < steps; step++) {
    const startsUs = all.map(({ nowUs }) => nowUs);
    for (const own of all) own.todo = program(own.rank, step);
    while (all.some(({ todo }) => todo.length > 0)) {
      for (const own of all) {
        const [work] = own.todo;
        if (work?.host) slice(own, 'user_annotation', work.host, own.nowUs, work.us);
        if (work?.kernel) {
          slice(own, 'cpu_op', `aten::${work.kernel}`, own.nowUs, 2);
          launch(own, work.kernel, own.nowUs + work.us);
        }
        if (work?.us) own.nowUs += own.todo.shift().us;
        const members = work?.group?.map((rank) => all[rank]);
        if (!members?.every(({ todo }) => String(todo[0]?.group) === String(work.group))) continue;
        const endUs = Math.max(...members.map(({ nowUs }) => nowUs)) + transferUs;
        const { collective, group, elements = 1e6 } = work;
        const stated = {
          'Collective name': collective.replace('_', ''),
          'In msg nelems': elements,
          dtype: 'Float',
          'Group size': group.length,
          'Process Group Name': group.join('_'),
        };
        for (const member of members) {
          if (!isDropped?.(member.rank, member.collectives++)) {
            const shapes = isOld ? { 'Input Dims': [[elements]], 'Input type': ['float'] } : {};
            slice(member, 'user_annotation', `nccl:${collective}`, member.nowUs, 2, shapes);
            launch(member, isOld ? 'ncclKernel_SendRecv_RING' : 'ncclDevKernel_Generic', endUs, isOld ? {} : stated);
          }
          member.nowUs = endUs;
          member.todo.shift();
        }
      }
    }
    for (const own of hasSteps ? all : [])
      slice(own, 'user_annotation', `ProfilerStep#${step}`, startsUs[own.rank], own.nowUs - startsUs[own.rank]);
  }
  const fileOf = ({ rank, events }) =>
    JSON.stringify({ schemaVersion: 1, distributedInfo: { rank, world_size: ranks }, traceEvents: events });
  return Object.fromEntries(all.map((own) => [`job/rank${own.rank}.json`, fileOf(own)]));
}
