// The C of each action. `$name` stands for a value: a constant where it is always the same, and else read from the data.
// All C comes from this file's own texts, and from numbers.
import { ANY_SOURCE, ANY_TAG, NULL_PEER } from '../../model/ops.ts';
import { type Action, type Collective, type End, placeIn, ranksOf } from '../replay/actions.ts';

export type Value = number | number[];

export interface Statement {
  code: string;
  values: Record<string, Value>;
}

export interface Setting {
  rank: number;
  /** C for an end's peer, or null to take it from the data. */
  peerCode(action: Action, end: End): string | null;
  /** It is the master of workers, and makes each call once for every rank that plays the recorded worker. */
  isMaster: boolean;
  isGrid: boolean;
  /** By file: the most that one rank moves, and whether it is read. */
  regions: Map<number, { bytes: number; isRead: boolean }>;
}

const IGNORE = 'MPI_STATUS_IGNORE';
const COMPLETIONS: Record<string, string> = {
  Wait: `while (count-- > 0) MPI_Wait(&picked[count], ${IGNORE});`,
  Waitall: 'MPI_Waitall(count, picked, MPI_STATUSES_IGNORE);',
  Waitany: `while (count-- > 0) MPI_Waitany(1, &picked[count], &which, ${IGNORE});`,
  Waitsome: 'MPI_Waitsome(1, picked, &done, &which, MPI_STATUSES_IGNORE);\nfinish_by_polling(count - 1, picked + 1);',
  Test: `while (count-- > 0)\n  do MPI_Test(&picked[count], &done, ${IGNORE}); while (!done);`,
  Testall: 'finish_by_polling(count, picked);',
  Testany: `while (count-- > 0)\n  do MPI_Testany(1, &picked[count], &which, &done, ${IGNORE}); while (!done);`,
  Testsome:
    'while (count-- > 0)\n  do MPI_Testsome(1, &picked[count], &done, &which, MPI_STATUSES_IGNORE); while (done == 0);',
};
const ALL = '(size_t)$bytes * members($comm)';
const TWO_SIDES = '$bytes, MPI_BYTE, INBOX, $bytes, MPI_BYTE';
const INTO_SHARES = 'zeros($bytes), $bytes, MPI_BYTE, INBOX, in.counts, in.starts, MPI_BYTE';
/** The room that each collective receives into, and its arguments before the communicator. */
const COLLECTIVES: Record<string, [room: string, parameters: string]> = {
  Barrier: ['0', ''],
  Bcast: ['$bytes', 'INBOX, $bytes, MPI_BYTE, $root'],
  Gather: [ALL, `zeros($bytes), ${TWO_SIDES}, $root`],
  Scatter: ['$bytes', `zeros(${ALL}), ${TWO_SIDES}, $root`],
  Allgather: [ALL, `zeros($bytes), ${TWO_SIDES}`],
  Alltoall: [ALL, `zeros(${ALL}), ${TWO_SIDES}`],
  Neighbor_allgather: ['(size_t)$bytes * sides($comm)', `zeros($bytes), ${TWO_SIDES}`],
  Neighbor_alltoall: ['(size_t)$bytes * sides($comm)', `zeros((size_t)$bytes * sides($comm)), ${TWO_SIDES}`],
  Gatherv: ['in.total', `${INTO_SHARES}, $root`],
  Allgatherv: ['in.total', INTO_SHARES],
  Scatterv: ['$bytes', 'zeros(in.total), in.counts, in.starts, MPI_BYTE, INBOX, $bytes, MPI_BYTE, $root'],
  Alltoallv: ['in.total', 'zeros(out.total), out.counts, out.starts, MPI_BYTE, INBOX, in.counts, in.starts, MPI_BYTE'],
  Alltoallw: ['in.total', 'zeros(out.total), out.counts, out.starts, out.types, INBOX, in.counts, in.starts, in.types'],
  Reduce: ['$bytes', 'zeros($bytes), INBOX, ELEMENTS, $root'],
  Allreduce: ['$bytes', 'zeros($bytes), INBOX, ELEMENTS'],
  Scan: ['$bytes', 'zeros($bytes), INBOX, ELEMENTS'],
  Exscan: ['$bytes', 'zeros($bytes), INBOX, ELEMENTS'],
  Reduce_scatter_block: ['$bytes', `zeros(${ALL}), INBOX, ELEMENTS`],
  Reduce_scatter: ['$bytes', 'zeros(in.total), INBOX, in.counts, MPI_UNSIGNED_CHAR, MPI_SUM'],
};
const FILE_CALLS: Record<string, string> = {
  open: 'open_file($file, BY_DESCRIPTOR);',
  fopen: 'open_file($file, BY_STREAM);',
  close: 'close_file($file);',
  fsync: 'fsync(descriptor_of($file));',
  fflush: 'fflush(stream_of($file));',
  lseek: 'lseek(descriptor_of($file), 0, SEEK_CUR);',
  File_open:
    'MPI_File_open($comm, shared_path($file, $region, $input), MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &files[$file].handle);',
  File_close: 'MPI_File_close(&files[$file].handle);',
  File_sync: 'MPI_File_sync(files[$file].handle);',
  File_set_view:
    'MPI_File_set_view(files[$file].handle, view_start($file), MPI_BYTE, MPI_BYTE, "native", MPI_INFO_NULL);',
  File_seek: 'MPI_File_seek(files[$file].handle, advance($file, 0), MPI_SEEK_SET);',
};

/** A call that starts a request gets its own room to receive into. */
function called({ verb, request }: Action, room: string, parameters: string): string {
  if (!request) return `MPI_${verb}(${parameters.replace('INBOX', `inbox(${room})`)});`;
  const begin = request.slot < 0 ? `begin_unawaited(${room});` : `begin($slot, ${room});`;
  return `${begin}\nMPI_${verb}(${parameters.replace('INBOX', 'buffer')}, request);`;
}

function messageStatement(action: Action, setting: Setting): Statement {
  const { verb, request } = action;
  const ends = action.ends ?? [action.named as End];
  const values: Statement['values'] = {};
  const [first, second] = ends.map((end, side) => {
    const [peer, tag, bytes] = end.isSend
      ? ['to', 'tag', 'bytes']
      : ['from', side > 0 ? 'received_tag' : 'tag', 'room'];
    Object.assign(values, { [peer]: end.peer, [tag]: Math.max(0, end.tag), [bytes]: end.bytes });
    const special =
      end.peer === ANY_SOURCE
        ? 'MPI_ANY_SOURCE'
        : end.peer === NULL_PEER && !(setting.isGrid && end.offset)
          ? 'MPI_PROC_NULL'
          : null;
    const peerCode = special ?? (setting.isMaster ? 'worker' : (setting.peerCode(action, end) ?? `$${peer}`));
    return {
      peer: `$${peer}`,
      envelope: `${peerCode}, ${end.tag === ANY_TAG && !end.isSend ? 'MPI_ANY_TAG' : `$${tag}`}`,
    };
  });
  const [sent, received] = ['zeros($bytes), $bytes, MPI_BYTE', 'INBOX, $room, MPI_BYTE'];
  const status = request ? '' : `, ${IGNORE}`;
  let code: string;
  if (verb === 'Probe') code = `MPI_Probe(${first.envelope}, $comm, ${IGNORE});`;
  else if (verb === 'Mprobe')
    code = `MPI_Mprobe(${first.envelope}, $comm, &message, ${IGNORE});\nMPI_Mrecv(inbox($room), $room, MPI_BYTE, &message, ${IGNORE});`;
  else if (verb === 'Sendrecv')
    code = called(action, '$room', `${sent}, ${first.envelope}, ${received}, ${second.envelope}, $comm${status}`);
  else if (verb === 'Sendrecv_replace')
    code = called(action, '$bytes', `INBOX, $bytes, MPI_BYTE, ${first.envelope}, ${second.envelope}, $comm${status}`);
  else if (ends[0].isSend) code = called(action, '0', `${sent}, ${first.envelope}, $comm`);
  else code = called(action, '$room', `${received}, ${first.envelope}, $comm${status}`);
  if (setting.isMaster && ends[0].peer >= 0)
    code = `FOR_EACH_WORKER_PLAYING(${first.peer}) {\n  ${code.replaceAll('\n', '\n  ')}\n}`;
  return { code, values };
}

function collectiveStatement(
  action: Action,
  { pattern, bytes, root, sends, receives, operation = 'MPI_SUM' }: Collective,
): Statement {
  const [room, parameters] = COLLECTIVES[pattern];
  const [unit, type] =
    bytes % 8 === 0 ? [' / 8', 'MPI_DOUBLE'] : bytes % 4 === 0 ? [' / 4', 'MPI_INT'] : ['', 'MPI_UNSIGNED_CHAR'];
  const lists = `${sends ? 'lay_out(&out, $sends);\n' : ''}${receives ? 'lay_out(&in, $receives);\n' : ''}`;
  const code = called(
    action,
    room,
    `${parameters.replace('ELEMENTS', `$bytes${unit}, ${type}, ${operation}`)}${parameters && ', '}$comm`,
  );
  return {
    code: lists + code + (lists && action.request ? '\nkeep_shares();' : ''),
    values: { bytes, root, sends: sends ?? [], receives: receives ?? [] },
  };
}

function creationStatement({ verb, group, creation }: Action, { rank, isGrid }: Setting): Statement {
  const { made = null, dims = [], flags = [] } = creation ?? {};
  const members = made ? Array.from(ranksOf(made)) : [];
  const places = group ? members.map((member) => placeIn(group, member)) : [];
  const key = made && places.some((place, i) => place < places[i - 1]) ? placeIn(made, rank) : 0;
  const code = {
    Comm_dup: 'MPI_Comm_dup($comm, &comms[$made]);',
    Comm_split: `MPI_Comm_split($comm, ${made ? '$colour' : 'MPI_UNDEFINED'}, $key, &comms[$made]);`,
    Comm_create: 'MPI_Comm_create($comm, group_of($list), &comms[$made]);',
    Comm_create_group: 'MPI_Comm_create_group(MPI_COMM_WORLD, group_of($list), 0, &comms[$made]);',
    Cart_create: `MPI_Cart_create($comm, ${dims.length}, ${isGrid ? 'extents' : '$list.items'}, $flags.items, 0, &comms[$made]);`,
    Cart_sub: 'MPI_Cart_sub($comm, $flags.items, &comms[$made]);',
  }[verb] as string;
  return { code, values: { colour: members[0] ?? 0, key, list: verb === 'Cart_create' ? dims : members, flags } };
}

function fileStatement({ verb, file }: Action, { regions }: Setting): Statement {
  const { id = 0, bytes = 0, calls = 1, isWrite } = file ?? {};
  const way = { p: 'BY_OFFSET', f: 'BY_STREAM' }[verb[0]] ?? 'BY_DESCRIPTOR';
  const place = verb.includes('_at') ? ' advance($file, $bytes),' : '';
  const transfer = verb.startsWith('File_')
    ? `MPI_${verb}(files[$file].handle,${place} ${isWrite ? 'zeros' : 'inbox'}($bytes), $bytes, MPI_BYTE, ${IGNORE});`
    : `${isWrite ? 'write' : 'read'}_file($file, ${way}, $bytes, $calls);`;
  const region = regions.get(id);
  return {
    code: FILE_CALLS[verb] ?? transfer,
    values: { file: id, bytes, calls, region: region?.bytes ?? 0, input: Number(region?.isRead ?? 0) },
  };
}

function bareStatement(action: Action, setting: Setting): Statement {
  const { verb, completes, ends, collective } = action;
  if (verb === 'finish') return { code: '', values: {} };
  if (action.file) return fileStatement(action, setting);
  if (action.creation) return creationStatement(action, setting);
  if (collective) return collectiveStatement(action, collective);
  if (verb === 'Comm_free') return { code: 'MPI_Comm_free(&comms[$freed]);', values: { freed: action.comm ?? 0 } };
  if (verb === 'Cancel') return { code: 'MPI_Cancel(request_in($slot));', values: {} };
  const requests = completes ?? (verb.startsWith('Start') ? ends?.flatMap(({ request }) => request ?? []) : undefined);
  if (!requests) return messageStatement(action, setting);
  const values = { slots: requests.map(({ slot }) => slot) };
  if (verb === 'Request_free') return { code: 'free_requests($slots);', values };
  if (verb === 'Startall') return { code: 'count = pick_to_start($slots);\nMPI_Startall(count, picked);', values };
  if (verb === 'Start')
    return { code: 'count = pick_to_start($slots);\nwhile (count-- > 0) MPI_Start(&picked[count]);', values };
  if (verb === 'Wait' && requests.length <= 1 && !setting.isMaster)
    return { code: `pick($slots);\nMPI_Wait(picked, ${IGNORE});`, values };
  return { code: `count = pick($slots);\n${COMPLETIONS[verb]}`, values };
}

export function statementOf(action: Action, setting: Setting): Statement {
  const { code, values } = bareStatement(action, setting);
  Object.assign(values, { comm: action.comm ?? 0, made: action.newComm ?? 0, slot: action.request?.slot ?? 0 });
  return { code: action.request?.maker ? code.replace('begin(', 'begin_persistent(') : code, values };
}
