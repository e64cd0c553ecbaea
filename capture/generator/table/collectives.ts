import { type Call, call, MADE_PERSISTENT, nonBlockingName, STARTED } from '../call.ts';

const SAME = 'sendbuf sendcount sendtype recvbuf recvcount recvtype';
const GATHER_V = 'sendbuf sendcount sendtype recvbuf recvcounts displs recvtype';
const ALL_V = 'sendbuf sendcounts sdispls sendtype recvbuf recvcounts rdispls recvtype';
const ALL_W = 'sendbuf sendcounts sdispls sendtypes recvbuf recvcounts rdispls recvtypes';
const REDUCTION = 'sendbuf recvbuf count datatype op';

/** Name, pattern of data flow, and the parameters before `comm`. */
const SHAPES: [string, string, string][] = [
  ['Bcast', 'BCAST', 'buffer count datatype root'],
  ['Gather', 'GATHER', `${SAME} root`],
  ['Gatherv', 'GATHER', `${GATHER_V} root`],
  ['Scatter', 'SCATTER', `${SAME} root`],
  ['Scatterv', 'SCATTER', 'sendbuf sendcounts displs sendtype recvbuf recvcount recvtype root'],
  ['Reduce', 'REDUCE', `${REDUCTION} root`],
  ['Allreduce', 'ALLREDUCE', REDUCTION],
  ['Scan', 'ALLREDUCE', REDUCTION],
  ['Exscan', 'EXSCAN', REDUCTION],
  ['Reduce_scatter', 'REDUCE_SCATTER', 'sendbuf recvbuf recvcounts datatype op'],
  ['Reduce_scatter_block', 'REDUCE_SCATTER', 'sendbuf recvbuf recvcount datatype op'],
  ['Allgather', 'ALLGATHER', SAME],
  ['Allgatherv', 'ALLGATHER', GATHER_V],
  ['Alltoall', 'ALLTOALL', SAME],
  ['Alltoallv', 'ALLTOALL', ALL_V],
  ['Alltoallw', 'ALLTOALL', ALL_W],
  ['Neighbor_allgather', 'NEIGHBOR_ALLGATHER', SAME],
  ['Neighbor_allgatherv', 'NEIGHBOR_ALLGATHER', GATHER_V],
  ['Neighbor_alltoall', 'NEIGHBOR_ALLTOALL', SAME],
  ['Neighbor_alltoallv', 'NEIGHBOR_ALLTOALL', ALL_V],
  ['Neighbor_alltoallw', 'NEIGHBOR_ALLTOALL', ALL_W],
];

/** A side without a count and a type of its own shares them with the other. */
function side(prefix: 'send' | 'recv', parameters: string[]): string {
  const first = (...names: string[]): string | undefined => names.find((name) => parameters.includes(name));
  const counts = first(`${prefix}counts`, `${prefix}count`, 'count', 'recvcounts', 'recvcount');
  const types = first(`${prefix}types`, `${prefix}type`, 'datatype');
  const each = types?.endsWith('s') ? 'RL_COUNT_AND_TYPE_EACH' : 'RL_COUNT_EACH';
  const shape = counts?.endsWith('s') ? each : 'RL_ONE_COUNT';
  return `(struct rl_side){${shape}, ${first(`${prefix}buf`, 'buffer')}, ${counts}, ${types}}`;
}

function forms(name: string, large: '*' | '', parameters: string, note: string): Call[] {
  return [
    call(`${name}${large}`, `${parameters} comm`, { before: [note] }),
    call(`${nonBlockingName(name)}${large}`, `${parameters} comm request`, { before: [note], after: [STARTED] }),
    call(`${name}_init${large}`, `${parameters} comm info request`, {
      before: ['rl_prepare(&call)', note, 'rl_will_derive(&call, comm)'],
      after: [MADE_PERSISTENT],
    }),
  ];
}

export const COLLECTIVES: Call[] = [
  ...forms('Barrier', '', '', 'rl_join(&call, rl_communicator(&call, comm).id)'),
  ...SHAPES.flatMap(([name, pattern, parameters]) => {
    const list = parameters.split(' ');
    const [root, op] = ['root', 'op'].map((parameter) => (list.includes(parameter) ? parameter : '0'));
    const note = `rl_collective(&call, RL_${pattern}, comm, ${root}, ${op}, ${side('send', list)}, ${side('recv', list)})`;
    return forms(name, '*', parameters, note);
  }),
];
