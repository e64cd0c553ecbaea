// Turns file calls into actions. A file is known by a number, so that no path gets into a skeleton.

import type { Group } from '../../analysis/base/groups.ts';
import { InputError } from '../../base/errors.ts';
import { entryOf } from '../../base/maps.ts';
import { capitalised } from '../../base/units.ts';
import { isFileOp, NO_PEER, OpKind } from '../../model/ops.ts';
import type { FileUse } from './actions.ts';
import type { Writing } from './messages.ts';
import type { Call } from './recorded-calls.ts';

const OTHER_FILE_CALLS: [RegExp, string][] = [
  [/^f(re)?open/, 'fopen'],
  [/^(open|creat)/, 'open'],
  [/^f?close/, 'close'],
  [/^f(data)?sync/, 'fsync'],
  [/^fflush/, 'fflush'],
  [/^[lf]seek/, 'lseek'],
];
const MPI_TRANSFER = /^file_(i?)((?:read|write)(?:_at)?(?:_all)?|(?:read|write)_(?:shared|ordered))(_begin)?$/;

export class FileCalls {
  /** The communicator on which each of this rank's MPI files is open. */
  private readonly openOn = new Map<number, Group>();

  constructor(
    private readonly out: Writing,
    private readonly ids: Map<string, number>,
  ) {}

  /** False if the call cannot be replayed. */
  read(call: Call): boolean {
    const { name, verb, ops, path, args, count } = call;
    const op = ops.find(({ kind }) => isFileOp(kind));
    if (!op || path === undefined || args.has('errno') || args.has('error code')) return false;
    const id = entryOf(this.ids, path, () => this.ids.size);
    const file = { id, bytes: op.bytes, calls: count, isWrite: op.kind === OpKind.fileWrite };
    if (verb !== '') return this.readMpi(call, file);
    const plain = name.replace(/^_+/, '');
    const family = /^p(read|write)/.test(plain) ? 'p' : /^(v?f(?!sync|data)|get|put|isoc)/.test(plain) ? 'f' : '';
    const transfer = `${family}${file.isWrite ? 'write' : 'read'}`;
    const replayed =
      op.kind === OpKind.fileOther ? OTHER_FILE_CALLS.find(([pattern]) => pattern.test(plain))?.[1] : transfer;
    if (replayed) this.out.add(replayed, { file });
    return replayed !== undefined;
  }

  private readMpi({ verb, ops }: Call, file: FileUse): boolean {
    const [, isStarted, transfer, isSplit] = MPI_TRANSFER.exec(verb) ?? [];
    const replayed = transfer ?? /^file_(open|close|sync|set_view|seek)$/.exec(verb)?.[1];
    const joined = ops.find(({ kind }) => kind === OpKind.collective);
    const group = verb === 'file_open' ? joined && this.out.groupOf(joined.comm) : this.openOn.get(file.id);
    if (!replayed || !group) return false;
    if (verb === 'file_open' && this.openOn.has(file.id))
      throw new InputError('a rank had one file open twice through MPI-IO, which a skeleton cannot do');
    if (verb === 'file_open') this.openOn.set(file.id, group);
    if (verb === 'file_close') this.openOn.delete(file.id);
    if (isStarted || isSplit) this.out.departures.add('Non-blocking and split MPI-IO calls are made as blocking ones');
    const isCollective = /^(open|close|sync|set_view)$|_(all|ordered)$/.test(replayed);
    const sequence = verb === 'file_open' ? `${group.index}` : `${group.index} file ${file.id}`;
    const collective = isCollective ? { sequence, pattern: `File_${replayed}`, root: NO_PEER, bytes: 0 } : undefined;
    this.out.add(capitalised(`file_${replayed}`), { file, group, collective });
    return true;
  }
}
