import { bytes, type Call, call, number, STARTED } from '../call.ts';

const ORIGIN = 'origin_addr origin_count origin_datatype';
const TARGET = 'target_rank target_disp target_count target_datatype';
const JOIN = 'rl_join_window(&call, win)';

function create(name: string, parameters: string): Call {
  const size = 'rl_note_number(&call, "size", (int64_t)size)';
  return call(name, parameters, {
    before: ['rl_will_derive(&call, comm)', ...(parameters.includes('size') ? [size] : [])],
    after: ['rl_duplicated(&call, RL_WINDOW_OBJECT, win)'],
  });
}

function target(direction: 'RL_READS' | 'RL_WRITES', size: string): string {
  return `rl_target(&call, win, target_rank, ${direction}, ${size})`;
}

function transfers(name: string, parameters: string, direction: 'RL_READS' | 'RL_WRITES'): Call[] {
  const before = [target(direction, bytes('target_count', 'target_datatype'))];
  return [
    call(`${name}*`, parameters, { before }),
    call(`R${name.toLowerCase()}*`, `${parameters} request`, { before, after: [STARTED] }),
  ];
}

const ATOMIC = { before: [target('RL_WRITES', 'rl_bytes(1, datatype)')] };
const ONE_RANK = { before: [number('rank')] };

export const ONE_SIDED: Call[] = [
  create('Win_create*', 'base size disp_unit info comm win'),
  create('Win_allocate*', 'size disp_unit info comm baseptr win'),
  create('Win_allocate_shared*', 'size disp_unit info comm baseptr win'),
  create('Win_create_dynamic', 'info comm win'),
  call('Win_free', 'win', { before: ['if (win) rl_join_window(&call, rl_handle_at(win, 0))'] }),
  call('Win_attach', 'win base size'),
  call('Win_detach', 'win base'),
  ...transfers('Put', `${ORIGIN} ${TARGET} win`, 'RL_WRITES'),
  ...transfers('Get', `${ORIGIN} ${TARGET} win`, 'RL_READS'),
  ...transfers('Accumulate', `${ORIGIN} ${TARGET} op win`, 'RL_WRITES'),
  ...transfers('Get_accumulate', `${ORIGIN} result_addr result_count result_datatype ${TARGET} op win`, 'RL_READS'),
  call('Fetch_and_op', 'origin_addr result_addr datatype target_rank target_disp op win', ATOMIC),
  call('Compare_and_swap', 'origin_addr compare_addr result_addr datatype target_rank target_disp win', ATOMIC),
  call('Win_fence', 'assert win', { before: [JOIN] }),
  call('Win_post', 'group assert win'),
  call('Win_start', 'group assert win'),
  call('Win_test', 'win flag', { after: ['rl_note_flag(&call, flag)'] }),
  call('Win_lock', 'lock_type rank assert win', ONE_RANK),
  call('Win_lock_all', 'assert win'),
  ...['unlock', 'flush', 'flush_local'].map((verb) => call(`Win_${verb}`, 'rank win', ONE_RANK)),
  ...['complete', 'wait', 'unlock_all', 'flush_all', 'flush_local_all', 'sync'].map((verb) =>
    call(`Win_${verb}`, 'win'),
  ),
];
