import { type Call, call, notNegative, notNull, number, STARTED } from '../call.ts';

const ORIGIN = 'origin_addr origin_count origin_datatype';
const TARGET = 'target_rank target_disp target_count target_datatype';
const JOIN = 'rl_join_window(&call, win)';
const CHECK = 'rl_epochs(&call, win)';
const OPERATOR = 'rl_operator(&call, op, target_datatype, true)';

function dataOf(side: 'origin' | 'target' | 'result'): string {
  const buffer = side === 'target' ? 'RL_SOME_BUFFER' : `${side}_addr`;
  return `rl_data(&call, RL_${side.toUpperCase()}_NAMES, ${buffer}, rl_count(&call, ${side}_count), ${side}_datatype)`;
}

function epoch(kind: 'lock' | 'start', change: 1 | -1): string {
  return `rl_count_epoch(&call, &${CHECK}->${kind}_count, ${change})`;
}

function create(name: string, parameters: string): Call {
  const size = 'rl_note_number(&call, "size", (int64_t)size)';
  const checks = ['rl_check_count(&call, "size", (int64_t)size)', notNegative('disp_unit')];
  return call(name, parameters, {
    before: ['rl_will_derive(&call, comm)', notNull('win'), ...(parameters.includes('size') ? [size, ...checks] : [])],
    unseenAfter: ['rl_set_life(RL_WINDOW_OBJECT, win, RL_ALIVE)'],
    after: ['rl_duplicated(&call, RL_WINDOW_OBJECT, win)'],
  });
}

function target(direction: 'RL_READS' | 'RL_WRITES', size: string): string {
  return `rl_target(&call, win, target_rank, ${direction}, ${size})`;
}

function transfers(name: string, parameters: string, direction: 'RL_READS' | 'RL_WRITES'): Call[] {
  // With MPI_NO_OP, MPI_Get_accumulate ignores its origin.
  const local = dataOf(name === 'Get_accumulate' ? 'result' : 'origin');
  const size = `rl_transfer_bytes(&call, ${direction}, ${local}, ${dataOf('target')})`;
  const before = [target(direction, size), ...(parameters.includes(' op ') ? [OPERATOR] : [])];
  return [
    call(`${name}*`, parameters, { before }),
    call(`R${name.toLowerCase()}*`, `${parameters} request`, { before, after: [STARTED] }),
  ];
}

const ATOMIC = { before: [target('RL_WRITES', 'rl_data(&call, RL_PLAIN_NAMES, result_addr, 1, datatype).bytes')] };
const ONE_RANK = [CHECK, 'rl_check_target(&call, win, rank)', number('rank')];

export const ONE_SIDED: Call[] = [
  create('Win_create*', 'base size disp_unit info comm win'),
  create('Win_allocate*', 'size disp_unit info comm baseptr win'),
  create('Win_allocate_shared*', 'size disp_unit info comm baseptr win'),
  create('Win_create_dynamic', 'info comm win'),
  call('Win_free', 'win', { before: [notNull('win'), 'rl_will_free_window(&call, win)'] }),
  call('Win_attach', 'win base size'),
  call('Win_detach', 'win base'),
  ...transfers('Put', `${ORIGIN} ${TARGET} win`, 'RL_WRITES'),
  ...transfers('Get', `${ORIGIN} ${TARGET} win`, 'RL_READS'),
  ...transfers('Accumulate', `${ORIGIN} ${TARGET} op win`, 'RL_WRITES'),
  ...transfers('Get_accumulate', `${ORIGIN} result_addr result_count result_datatype ${TARGET} op win`, 'RL_READS'),
  call('Fetch_and_op', 'origin_addr result_addr datatype target_rank target_disp op win', ATOMIC),
  call('Compare_and_swap', 'origin_addr compare_addr result_addr datatype target_rank target_disp win', ATOMIC),
  call('Win_fence', 'assert win', { before: [`${CHECK}->was_fenced = true`, JOIN] }),
  call('Win_post', 'group assert win', { before: [CHECK, 'rl_check_group(&call, group)'] }),
  call('Win_start', 'group assert win', { before: [epoch('start', 1), 'rl_check_group(&call, group)'] }),
  call('Win_complete', 'win', { before: [epoch('start', -1)] }),
  call('Win_test', 'win flag', { before: [CHECK], after: ['rl_note_flag(&call, flag)'] }),
  call('Win_lock', 'lock_type rank assert win', { before: [...ONE_RANK, epoch('lock', 1)] }),
  call('Win_unlock', 'rank win', { before: [...ONE_RANK, epoch('lock', -1)] }),
  call('Win_lock_all', 'assert win', { before: [epoch('lock', 1)] }),
  call('Win_unlock_all', 'win', { before: [epoch('lock', -1)] }),
  ...['flush', 'flush_local'].map((verb) => call(`Win_${verb}`, 'rank win', { before: ONE_RANK })),
  ...['wait', 'flush_all', 'flush_local_all', 'sync'].map((verb) => call(`Win_${verb}`, 'win', { before: [CHECK] })),
];
