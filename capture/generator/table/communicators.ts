import { type Call, call, notNull, number, numbers, STARTED } from '../call.ts';

function madeUnseen(comm: string): Pick<Call, 'unseenAfter'> {
  return { unseenAfter: [`rl_set_life(RL_COMM_OBJECT, ${comm}, RL_ALIVE)`] };
}

function free(name: string, notes: string[] = []): Call {
  return call(name, 'comm', {
    before: [notNull('comm'), ...notes, 'rl_will_free(&call, comm)'],
    unseenBefore: ['rl_set_life(RL_COMM_OBJECT, comm, RL_FREED)'],
  });
}

/** The first parameter is the parent, and the last the new communicator. */
function derive(name: string, parameters: string, notes: string[] = [], topology = 'RL_NO_TOPOLOGY'): Call {
  const list = parameters.split(' ');
  return call(name, parameters, {
    before: [`rl_will_derive(&call, ${list[0]})`, ...notes],
    after: [`rl_derived(&call, ${list.at(-1)}, ${topology})`],
    ...madeUnseen(list[list.length - 1]),
  });
}

function duplicate(name: string, parameters: string): Call {
  return call(name, parameters, {
    before: ['rl_will_derive(&call, comm)'],
    after: ['rl_duplicated(&call, RL_COMM_OBJECT, newcomm)', ...(parameters.endsWith('request') ? [STARTED] : [])],
    ...madeUnseen('newcomm'),
  });
}

function fromGroup(name: string, parameters: string, note: string): Call {
  return call(name, parameters, {
    before: ['rl_will_create_from_group(&call, group)', note],
    after: ['rl_created_from_group(&call, newcomm)'],
    ...madeUnseen('newcomm'),
  });
}

/** `local` is the communicator whose members all make the call, if there is one. */
function join(name: string, parameters: string, local: string | null, result: string, notes: string[] = []): Call {
  const collective = local ? [`rl_join(&call, rl_communicator(&call, ${local}).id)`] : [];
  return call(name, parameters, {
    before: [...collective, ...notes],
    after: [`rl_joined(&call, ${result})`],
    ...madeUnseen(result),
  });
}

const STRING_TAG = 'rl_note_text(&call, "stringtag", stringtag)';
const CART_DIMENSIONS = 'rl_cartesian_dimensions(&call, comm)';

export const COMMUNICATORS: Call[] = [
  duplicate('Comm_dup', 'comm newcomm'),
  duplicate('Comm_dup_with_info', 'comm info newcomm'),
  duplicate('Comm_idup', 'comm newcomm request'),
  duplicate('Comm_idup_with_info', 'comm info newcomm request'),
  derive('Comm_create', 'comm group newcomm', ['rl_check_group(&call, group)']),
  derive('Comm_split', 'comm color key newcomm', ['rl_check_color(&call, color)', number('color'), number('key')]),
  derive('Comm_split_type', 'comm split_type key info newcomm', [number('split_type'), number('key')]),
  derive('Intercomm_merge', 'intercomm high newintracomm', [number('high')]),
  derive(
    'Cart_create',
    'comm_old ndims dims periods reorder comm_cart',
    ['rl_check_grid(&call, ndims, dims)', numbers('dims', 'ndims'), numbers('periods', 'ndims'), number('reorder')],
    'RL_CARTESIAN',
  ),
  derive('Cart_sub', 'comm remain_dims newcomm', [numbers('remain_dims', CART_DIMENSIONS)], 'RL_CARTESIAN'),
  derive(
    'Graph_create',
    'comm_old nnodes index edges reorder comm_graph',
    [number('nnodes'), numbers('index', 'nnodes'), number('reorder')],
    'RL_GRAPH',
  ),
  derive(
    'Dist_graph_create',
    'comm_old n sources degrees destinations weights info reorder comm_dist_graph',
    [numbers('sources', 'n'), numbers('degrees', 'n'), number('reorder')],
    'RL_DISTRIBUTED_GRAPH',
  ),
  derive(
    'Dist_graph_create_adjacent',
    'comm_old indegree sources sourceweights outdegree destinations destweights info reorder comm_dist_graph',
    [numbers('sources', 'indegree'), numbers('destinations', 'outdegree'), number('reorder')],
    'RL_DISTRIBUTED_GRAPH',
  ),
  fromGroup('Comm_create_group', 'comm group tag newcomm', number('tag')),
  fromGroup('Comm_create_from_group', 'group stringtag info errhandler newcomm', STRING_TAG),
  join(
    'Intercomm_create',
    'local_comm local_leader peer_comm remote_leader tag newintercomm',
    'local_comm',
    'newintercomm',
    [number('local_leader'), number('remote_leader'), number('tag')],
  ),
  join(
    'Intercomm_create_from_groups',
    'local_group local_leader remote_group remote_leader stringtag info errhandler newintercomm',
    null,
    'newintercomm',
    [STRING_TAG],
  ),
  join('Comm_spawn', 'command argv maxprocs info root comm intercomm array_of_errcodes', 'comm', 'intercomm'),
  join(
    'Comm_spawn_multiple',
    'count array_of_commands array_of_argv array_of_maxprocs array_of_info root comm intercomm array_of_errcodes',
    'comm',
    'intercomm',
  ),
  join('Comm_accept', 'port_name info root comm newcomm', 'comm', 'newcomm'),
  join('Comm_connect', 'port_name info root comm newcomm', 'comm', 'newcomm'),
  join('Comm_join', 'fd intercomm', null, 'intercomm'),
  // Collective on paper, but no MPI waits in it, and correct-looking programs skip it on some ranks.
  free('Comm_free'),
  free('Comm_disconnect', ['if (comm) rl_join(&call, rl_communicator(&call, rl_handle_at(comm, 0)).id)']),
  call('Comm_set_name', 'comm comm_name', { before: ['rl_name_communicator(&call, comm, comm_name)'] }),
];
