import { type Call, call, OWN_STATUS } from '../call.ts';

function awaitMany(count: string): string[] {
  return [
    `rl_await(&call, (int)${count}, array_of_requests)`,
    `array_of_statuses = rl_statuses(&call, array_of_statuses, (int)${count})`,
  ];
}

function family(verb: 'Wait' | 'Test'): Call[] {
  const [flagParameter, flag] = verb === 'Test' ? ['flag', 'flag'] : ['', '0'];
  return [
    call(verb, `request ${flagParameter} status`, {
      before: ['rl_await(&call, 1, request)', OWN_STATUS],
      after: [`rl_completed_all(&call, request, ${flag}, status)`],
    }),
    call(`${verb}all`, `count array_of_requests ${flagParameter} array_of_statuses`, {
      before: awaitMany('count'),
      after: [`rl_completed_all(&call, array_of_requests, ${flag}, array_of_statuses)`],
    }),
    call(`${verb}any`, `count array_of_requests index ${flagParameter} status`, {
      before: ['rl_await(&call, (int)count, array_of_requests)', OWN_STATUS],
      after: [`rl_completed_any(&call, array_of_requests, ${flag}, index, status)`],
    }),
    call(`${verb}some`, 'incount array_of_requests outcount array_of_indices array_of_statuses', {
      before: awaitMany('incount'),
      after: ['rl_completed_some(&call, array_of_requests, outcount, array_of_indices, array_of_statuses)'],
    }),
  ];
}

const POLLED = { after: ['rl_note_flag(&call, flag)'] };

export const COMPLETION: Call[] = [
  ...family('Wait'),
  ...family('Test'),
  call('Start', 'request', { before: ['rl_start(&call, 1, request)'] }),
  call('Startall', 'count array_of_requests', { before: ['rl_start(&call, (int)count, array_of_requests)'] }),
  call('Cancel', 'request', { before: ['rl_will_cancel(&call, request)'] }),
  call('Request_free', 'request', { before: ['rl_will_free_request(&call, request)'] }),
  call('Request_get_status', 'request flag status', POLLED),
  call('Request_get_status_all', 'count array_of_requests flag array_of_statuses', POLLED),
  call('Request_get_status_any', 'count array_of_requests index flag status', POLLED),
  call('Request_get_status_some', 'incount array_of_requests outcount array_of_indices array_of_statuses', {
    after: ['rl_note_flag(&call, outcount)'],
  }),
];
