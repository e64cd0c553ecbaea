import { type Call, call, notNegative, notNull, OWN_STATUS } from '../call.ts';

const EXCUSE_ONE = 'rl_excuse_requests(1, request)';

function excuse(count: string): string {
  return `rl_excuse_requests((int)${count}, array_of_requests)`;
}

function takeMany(take: string, count: string): string[] {
  return [
    notNegative(count),
    `${take}(&call, (int)${count}, array_of_requests)`,
    `array_of_statuses = rl_statuses(&call, array_of_statuses, (int)${count})`,
  ];
}

function family(verb: 'Wait' | 'Test'): Call[] {
  const [flagParameter, flag] = verb === 'Test' ? ['flag', 'flag'] : ['', '0'];
  const take = verb === 'Test' ? 'rl_poll' : 'rl_await';
  return [
    call(verb, `request ${flagParameter} status`, {
      before: [`${take}(&call, 1, request)`, OWN_STATUS],
      unseenBefore: [EXCUSE_ONE],
      after: [`rl_completed_all(&call, request, ${flag}, status)`],
    }),
    call(`${verb}all`, `count array_of_requests ${flagParameter} array_of_statuses`, {
      before: takeMany(take, 'count'),
      unseenBefore: [excuse('count')],
      after: [`rl_completed_all(&call, array_of_requests, ${flag}, array_of_statuses)`],
    }),
    call(`${verb}any`, `count array_of_requests index ${flagParameter} status`, {
      before: [notNegative('count'), notNull('index'), `${take}(&call, (int)count, array_of_requests)`, OWN_STATUS],
      unseenBefore: [excuse('count')],
      after: [`rl_completed_any(&call, array_of_requests, ${flag}, index, status)`],
    }),
    call(`${verb}some`, 'incount array_of_requests outcount array_of_indices array_of_statuses', {
      before: takeMany(take, 'incount'),
      unseenBefore: [excuse('incount')],
      after: ['rl_completed_some(&call, array_of_requests, outcount, array_of_indices, array_of_statuses)'],
    }),
  ];
}

const POLLED = { after: ['rl_note_query(&call)'] };

export const COMPLETION: Call[] = [
  ...family('Wait'),
  ...family('Test'),
  call('Start', 'request', { before: ['rl_start(&call, 1, request)'] }),
  call('Startall', 'count array_of_requests', { before: ['rl_start(&call, (int)count, array_of_requests)'] }),
  call('Cancel', 'request', { before: ['rl_will_cancel(&call, request)'] }),
  call('Request_free', 'request', { before: ['rl_will_free_request(&call, request)'], unseenBefore: [EXCUSE_ONE] }),
  call('Request_get_status', 'request flag status', POLLED),
  call('Request_get_status_all', 'count array_of_requests flag array_of_statuses', POLLED),
  call('Request_get_status_any', 'count array_of_requests index flag status', POLLED),
  call('Request_get_status_some', 'incount array_of_requests outcount array_of_indices array_of_statuses', POLLED),
];
