// Turns one rank's collectives into actions, those that make and free communicators included.

import type { Group } from '../../analysis/base/groups.ts';
import { InputError } from '../../base/errors.ts';
import { capitalised } from '../../base/units.ts';
import { ContentsKey, parseDatatype } from '../../model/contents.ts';
import { NO_PEER, OpKind } from '../../model/ops.ts';
import type { Process } from '../../model/trace.ts';
import { type Collective, type Request, ranksOf } from './actions.ts';
import type { MessageCalls, Writing } from './messages.ts';
import type { Call } from './recorded-calls.ts';

const PATTERN =
  /^(i?)(barrier|bcast|(?:all)?gatherv?|scatterv?|alltoall[vw]?|(?:all)?reduce|reduce_scatter(?:_block)?|(?:ex)?scan|neighbor_all(?:gather|toall))$/;
const CREATOR =
  /^(comm_(i?dup|dup_with_info|idup_with_info|split|split_type|create|create_group)|cart_(create|sub)|(dist_)?graph_create\w*)$/;

function numbersIn(value: string | number | undefined): number[] {
  return (String(value ?? '').match(/\d+/g) ?? []).map(Number);
}

/** In bytes, where the trace lists a count for each peer. */
function sharesOf({ args }: Call, countsKey: string, typeKey: string): number[] | undefined {
  const typeBytes = parseDatatype(String(args.get(typeKey)))?.bytes;
  return typeBytes && args.has(countsKey)
    ? numbersIn(args.get(countsKey)).map((count) => count * typeBytes)
    : undefined;
}

export class CollectiveCalls {
  private readonly madeIds = new Set<number>();
  /** The communicators that this rank has made as Cartesian grids, with their number of dimensions. */
  private readonly grids = new Map<Group, number>();

  constructor(
    private readonly out: Writing,
    private readonly process: Process,
    private readonly messages: MessageCalls,
  ) {}

  /** False if the call cannot be replayed. */
  read(call: Call): boolean {
    const { verb, ops } = call;
    if (verb === 'comm_free' || verb === 'comm_disconnect') return this.free(call);
    const op = ops.find(({ kind }) => kind === OpKind.collective);
    const group = op && this.out.groupOf(op.comm);
    if (!group) return false;
    if (CREATOR.test(verb)) return this.create(call, group);
    const [, isStarted, name] = PATTERN.exec(verb) ?? [];
    const neighbours = 2 * (this.grids.get(group) ?? 0);
    if (!name || (name.startsWith('neighbor') && neighbours === 0)) return false;
    if (name === 'alltoallw') this.out.departures.add('MPI_Alltoallw has one datatype, bytes', 0);
    const collective: Collective = {
      sequence: `${group.index}`,
      pattern: capitalised(name),
      root: op.peer,
      bytes: name.startsWith('neighbor') ? Math.floor(op.bytes / neighbours) : op.bytes,
      sends: sharesOf(call, ContentsKey.sendCounts, ContentsKey.sendType),
      receives: sharesOf(call, ContentsKey.receiveCounts, ContentsKey.receiveType),
      operation: /^MPI_(MAX|MIN|PROD)$/.exec(String(call.args.get(ContentsKey.operation)))?.[0],
    };
    const request: Request | undefined = isStarted ? { slot: -1 } : undefined;
    if (request) this.messages.track(op.request, request);
    this.out.add(capitalised(isStarted + name), { group, collective, request });
    return true;
  }

  /** Some traces name a communicator by its handle, which MPI uses again. */
  private idNamed(value: string | number | undefined, isMade: boolean): number | undefined {
    if (typeof value !== 'string') return value;
    return [...this.process.communicators].find(
      ([id, { label }]) => label === value && this.madeIds.has(id) === isMade,
    )?.[0];
  }

  private create({ verb, args }: Call, parent: Group): boolean {
    const id = this.idNamed(args.get('new communicator') ?? args.get('comm_out'), false);
    if (id !== undefined) this.madeIds.add(id);
    const made = id === undefined ? null : this.out.groupOf(id);
    const [dims, periods, remains] = ['dims', 'periods', 'remain_dims'].map((key) => numbersIn(args.get(key)));
    const isGrid = verb === 'cart_create' && dims.length > 0;
    if (isGrid && dims.reduce((a, b) => a * b) > ranksOf(parent).length)
      throw new InputError(`it makes a grid of ${dims.join(' by ')} ranks, so some ranks are missing from it`);
    const isSubgrid = verb === 'cart_sub' && remains.length === this.grids.get(parent);
    const kept = isGrid || isSubgrid || /^comm_(dup|split|create|create_group)$/.test(verb);
    const replayed = kept ? capitalised(verb) : verb.includes('dup') ? 'Comm_dup' : 'Comm_split';
    if (!kept)
      this.out.departures.add(
        `MPI_${capitalised(verb)} is made as MPI_${replayed}, with the members that it gave in the run`,
      );
    if (replayed === 'Comm_create_group' && !made) return true;
    const dimensions = isGrid
      ? dims.length
      : isSubgrid
        ? remains.filter(Boolean).length
        : replayed === 'Comm_dup' && this.grids.get(parent);
    if (made && dimensions) this.grids.set(made, dimensions);
    if (isGrid && made && ranksOf(made).some((rank, place) => rank !== ranksOf(parent)[place]))
      this.out.departures.add('MPI reordered the ranks of a Cartesian grid, and the skeleton does not');
    // Only the new members take part in MPI_Comm_create_group.
    const group = replayed === 'Comm_create_group' ? (made as Group) : parent;
    const collective = { sequence: `${group.index}`, pattern: replayed, root: NO_PEER, bytes: 0 };
    const flags = isGrid ? dims.map((_, dimension) => Number(periods[dimension] > 0)) : remains;
    this.out.add(replayed, { group, collective, creation: { made, dims, flags } });
    return true;
  }

  private free({ args }: Call): boolean {
    const id = this.idNamed(args.get('communicator') ?? args.get('comm'), true);
    const group = id !== undefined && this.madeIds.delete(id) ? this.out.groupOf(id) : null;
    if (group) this.out.add('Comm_free', { group });
    return group !== null;
  }
}
