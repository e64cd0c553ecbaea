// Every MPI_File function is wrapped, even the queries: MPICH's own call PMPI_ collectives, which must stay hidden.
import { type Call, call, data, OWN_STATUS, STARTED } from '../call.ts';

const USE = 'rl_use_file(&call, fh, RL_NO_TRANSFER, 0)';
const JOIN = 'rl_join_file(&call, fh)';
const NAME = 'rl_name_file(&call, filename)';
const OFFSET = 'rl_note_number(&call, "offset", (int64_t)offset)';

function transfers(verb: 'read' | 'write'): Call[] {
  const use = `rl_use_file(&call, fh, ${verb === 'read' ? 'RL_READS' : 'RL_WRITES'}, ${data()}.bytes)`;
  const after = verb === 'read' ? ['rl_note_moved(&call, status)'] : [];
  return ['', '_all', '_at', '_at_all', '_shared', '_ordered'].flatMap((form) => {
    const hasOffset = form.startsWith('_at');
    const isCollective = form.endsWith('_all') || form === '_ordered';
    const parameters = `fh ${hasOffset ? 'offset' : ''} buf count datatype`;
    const before = [use, ...(hasOffset ? [OFFSET] : []), ...(isCollective ? [JOIN] : [])];
    const calls = [
      call(`File_${verb}${form}*`, `${parameters} status`, {
        before: verb === 'read' ? [...before, OWN_STATUS] : before,
        after,
      }),
    ];
    if (form !== '_ordered') {
      calls.push(call(`File_i${verb}${form}*`, `${parameters} request`, { before, after: [STARTED] }));
    }
    if (isCollective) {
      calls.push(call(`File_${verb}${form}_begin*`, parameters, { before }));
      calls.push(call(`File_${verb}${form}_end`, 'fh buf status', { before: [USE] }));
    }
    return calls;
  });
}

/** A query that gives out handles. */
function giving(name: string, parameters: string, notes: string[]): Call {
  const after = notes.map((note) => `if (call.result == 0) ${note}`);
  return call(name, parameters, { before: [USE], after, unseenAfter: notes });
}

const COLLECTIVE = {
  set_view: 'disp etype filetype datarep info',
  set_size: 'size',
  preallocate: 'size',
  set_info: 'info',
  set_atomicity: 'flag',
  seek_shared: 'offset whence',
  sync: '',
};

const LOCAL = {
  seek: 'offset whence',
  get_size: 'size',
  get_amode: 'amode',
  get_atomicity: 'flag',
  get_byte_offset: 'offset disp',
  get_info: 'info_used',
  get_position: 'offset',
  get_position_shared: 'offset',
  'get_type_extent*': 'datatype extent',
};

export const FILES: Call[] = [
  call('File_open', 'comm filename amode info fh', {
    before: ['rl_will_derive(&call, comm)', NAME],
    after: ['rl_duplicated(&call, RL_FILE_OBJECT, fh)'],
  }),
  call('File_close', 'fh', {
    before: [
      'if (fh) rl_use_file(&call, *(rl_arg *)fh, RL_NO_TRANSFER, 0)',
      'if (fh) rl_join_file(&call, *(rl_arg *)fh)',
    ],
  }),
  call('File_delete', 'filename info', { before: [NAME] }),
  giving('File_get_group', 'fh group', ['rl_made_group(group)']),
  giving('File_get_view', 'fh disp etype filetype datarep', [
    'rl_obtained_types(1, etype)',
    'rl_obtained_types(1, filetype)',
  ]),
  ...transfers('read'),
  ...transfers('write'),
  ...Object.entries(COLLECTIVE).map(([verb, rest]) => call(`File_${verb}`, `fh ${rest}`, { before: [USE, JOIN] })),
  ...Object.entries(LOCAL).map(([verb, rest]) => call(`File_${verb}`, `fh ${rest}`, { before: [USE] })),
];
