import { type Call, call, number } from '../call.ts';

const WILL_INITIALIZE = 'rl_will_initialize(&call)';
const INITIALIZE = {
  before: ['rl_check_first_init(&call)', WILL_INITIALIZE],
  last: ['rl_prepare_tools()'],
  after: ['rl_initialized(&call)'],
};

export const LIFECYCLE: Call[] = [
  call('Init', 'argc argv', INITIALIZE),
  call('Init_thread', 'argc argv required provided', INITIALIZE),
  call('Finalize', '', { last: ['rl_stop_tools()', 'rl_will_finalize()'], after: ['rl_finalized(&call)'] }),
  call('Abort', 'comm errorcode', { before: [number('errorcode')], last: ['rl_file_note_alive()'] }),
  call('Session_init', 'info errhandler session', {
    before: [WILL_INITIALIZE],
    after: ['rl_session_initialized(&call, session)'],
  }),
  call('Session_finalize', 'session', { last: ['rl_will_finalize()'], after: ['rl_finalized(&call)'] }),
];
