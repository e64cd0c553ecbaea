import {
  type Call,
  call,
  data,
  MADE_PERSISTENT,
  nonBlockingName,
  number,
  OWN_STATUS,
  STARTED,
  silentCall,
} from '../call.ts';

const SEND = 'buf count datatype dest tag comm';
const RECEIVE = 'buf count datatype source tag comm';
const POST = `rl_receive(&call, comm, source, tag, ${data()})`;
const PARTITIONS = 'rl_data(&call, RL_PLAIN_NAMES, buf, (int)partitions * (int64_t)count, datatype)';
const PROBE = 'rl_probe(&call, comm, source, tag)';
const PREPARE = 'rl_prepare(&call)';
const STATUS = 'rl_note_status(&call, status)';
const MATCHED_BYTES = `rl_note_number(&call, "bytes", (int64_t)${data()}.bytes)`;
const MODES = { Send: 'RL_STANDARD', Ssend: 'RL_SYNCHRONOUS', Bsend: 'RL_BUFFERED', Rsend: 'RL_READY' };

function sends([name, mode]: [string, string]): Call[] {
  const send = `rl_send(&call, ${mode}, comm, dest, tag, ${data()})`;
  return [
    call(`${name}*`, SEND, { before: [send] }),
    call(`${nonBlockingName(name)}*`, `${SEND} request`, { before: [send], after: [STARTED] }),
    call(`${name}_init*`, `${SEND} request`, { before: [PREPARE, send], after: [MADE_PERSISTENT] }),
  ];
}

function exchanges(name: string, parameters: string, sent: string, room: string): Call[] {
  const send = `rl_send(&call, RL_STANDARD, comm, dest, sendtag, ${sent})`;
  return [
    call(`${name}*`, `${parameters} status`, {
      before: [send, `rl_receive(&call, comm, source, recvtag, ${room})`, OWN_STATUS],
      after: [STATUS],
    }),
    call(`${nonBlockingName(name)}*`, `${parameters} request`, {
      before: [send, `rl_receive_in_exchange(&call, comm, source, recvtag, ${room})`],
      after: [STARTED],
    }),
  ];
}

export const POINT_TO_POINT: Call[] = [
  ...Object.entries(MODES).flatMap(sends),
  call('Recv*', `${RECEIVE} status`, { before: [POST, OWN_STATUS], after: [STATUS] }),
  call('Irecv*', `${RECEIVE} request`, { before: [POST], after: [STARTED] }),
  call('Recv_init*', `${RECEIVE} request`, { before: [PREPARE, POST], after: [MADE_PERSISTENT] }),
  ...exchanges(
    'Sendrecv',
    'sendbuf sendcount sendtype dest sendtag recvbuf recvcount recvtype source recvtag comm',
    data('send'),
    data('recv'),
  ),
  ...exchanges('Sendrecv_replace', 'buf count datatype dest sendtag source recvtag comm', data(), data()),

  call('Probe', 'source tag comm status', { before: [PROBE, OWN_STATUS], after: [STATUS] }),
  call('Iprobe', 'source tag comm flag status', {
    before: [PROBE, OWN_STATUS],
    after: ['rl_note_polled(&call, flag, status, false)'],
  }),
  // A matching probe takes its message off the queue, so in MPI's ordering rules it is the receive.
  call('Mprobe', 'source tag comm message status', {
    before: ['rl_receive(&call, comm, source, tag, RL_NO_DATA)', OWN_STATUS],
    after: [STATUS],
  }),
  call('Improbe', 'source tag comm flag message status', {
    before: [PROBE, OWN_STATUS],
    after: ['rl_note_polled(&call, flag, status, true)'],
  }),
  call('Mrecv*', 'buf count datatype message status', { before: [MATCHED_BYTES] }),
  call('Imrecv*', 'buf count datatype message request', { before: [MATCHED_BYTES], after: [STARTED] }),

  call('Psend_init', 'buf partitions count datatype dest tag comm info request', {
    before: [PREPARE, `rl_send(&call, RL_STANDARD, comm, dest, tag, ${PARTITIONS})`],
    after: [MADE_PERSISTENT],
  }),
  call('Precv_init', 'buf partitions count datatype source tag comm info request', {
    before: [PREPARE, `rl_receive(&call, comm, source, tag, ${PARTITIONS})`],
    after: [MADE_PERSISTENT],
  }),
  call('Pready', 'partition request', { before: [number('partition')] }),
  call('Pready_range', 'partition_low partition_high request', {
    before: [number('partition_low'), number('partition_high')],
  }),
  call('Pready_list', 'length array_of_partitions request'),
  call('Parrived', 'request partition flag', { after: ['rl_note_query(&call)'] }),

  call('Buffer_attach*', 'buffer size', { before: ['rl_mpi.has_send_buffer = true'] }),
  silentCall('Comm_attach_buffer*', 'comm buffer size', { makes: ['rl_mpi.has_send_buffer = true'] }),
  silentCall('Session_attach_buffer*', 'session buffer size', { makes: ['rl_mpi.has_send_buffer = true'] }),
  call('Buffer_detach*', 'buffer_addr size'),
  call('Buffer_flush', ''),
  call('Buffer_iflush', 'request', { after: [STARTED] }),
  call('Session_flush_buffer', 'session'),
  call('Session_iflush_buffer', 'session request', { after: [STARTED] }),
  call('Comm_flush_buffer', 'comm'),
  call('Comm_iflush_buffer', 'comm request', { after: [STARTED] }),
];
