// Queries, groups and reduction operations.
import { type Call, notNull, silentCall } from '../call.ts';

const COMM = 'rl_check_communicator(&call, comm)';
const CARTESIAN = { checks: [COMM, 'rl_check_cartesian(&call, comm)'] };

function groupFrom(name: string, parameters: string, checks: string[] = []): Call {
  return silentCall(name, parameters, { checks, makes: [`rl_made_group(${parameters.split(' ').at(-1)})`] });
}

export const LOCAL: Call[] = [
  silentCall('Comm_rank', 'comm rank', { checks: [COMM, notNull('rank')] }),
  silentCall('Comm_size', 'comm size', { checks: [COMM, notNull('size')] }),
  silentCall('Comm_compare', 'comm1 comm2 result', {
    checks: ['rl_check_communicator(&call, comm1)', 'rl_check_communicator(&call, comm2)'],
  }),
  silentCall('Comm_set_errhandler', 'comm errhandler', { checks: [COMM] }),
  silentCall('Get_processor_name', 'name resultlen', { checks: [notNull('name'), notNull('resultlen')] }),
  silentCall('Comm_get_parent', 'parent', { makes: ['rl_found_parent(parent)'] }),
  silentCall('Cart_shift', 'comm direction disp rank_source rank_dest', CARTESIAN),
  silentCall('Cart_coords', 'comm rank maxdims coords', CARTESIAN),
  silentCall('Cart_rank', 'comm coords rank', CARTESIAN),
  silentCall('Cart_get', 'comm maxdims dims periods coords', CARTESIAN),

  groupFrom('Comm_group', 'comm group', [COMM]),
  groupFrom('Comm_remote_group', 'comm group', [COMM]),
  groupFrom('Win_get_group', 'win group'),
  groupFrom('Group_from_session_pset', 'session pset_name newgroup'),
  ...['incl', 'excl'].flatMap((verb) => [
    groupFrom(`Group_${verb}`, 'group n ranks newgroup', ['rl_check_group_ranks(&call, group, n, ranks)']),
    groupFrom(`Group_range_${verb}`, 'group n ranges newgroup', ['rl_check_group(&call, group)']),
  ]),
  ...['union', 'intersection', 'difference'].map((verb) =>
    groupFrom(`Group_${verb}`, 'group1 group2 newgroup', [
      'rl_check_group(&call, group1)',
      'rl_check_group(&call, group2)',
    ]),
  ),
  silentCall('Group_size', 'group size', { checks: ['rl_check_group(&call, group)', notNull('size')] }),
  silentCall('Group_rank', 'group rank', { checks: ['rl_check_group(&call, group)', notNull('rank')] }),
  silentCall('Group_free', 'group', {
    checks: [notNull('group'), 'if (group) rl_check_group(&call, rl_handle_at(group, 0))'],
    frees: ['rl_will_free_group(group)'],
  }),

  silentCall('Op_create*', 'user_fn commute op', {
    checks: [notNull('user_fn'), notNull('op')],
    makes: ['rl_set_operator_life(op, RL_ALIVE)'],
  }),
  silentCall('Op_free', 'op', { checks: [notNull('op')], frees: ['rl_set_operator_life(op, RL_FREED)'] }),
];
