// A small MPI that runs one line of calls per rank, and knows what really happened.
//   'Irecv(any, tag=3) Send(1, bytes=1e6) Waitall Split(0) Bcast(1, comm=2) work(5e6) crash'
// A peer or a root is a rank of `comm`, and a rank's n-th Split or Dup makes communicator n + 1.
import { ANY_SOURCE, ANY_TAG } from '../../../src/model/ops.ts';

export interface Statement {
  verb: string;
  /** The first argument: a peer, a root, a colour, a time, or which request to wait for. */
  arg: number;
  tag: number;
  bytes: number;
  comm: number;
  /** For Sendrecv. */
  from: number;
}

export function parse(line: string): Statement[] {
  const number = (text: string, any: number) => (text === 'any' ? any : Number(text));
  return [...line.matchAll(/(\w+)(?:\(([^)]*)\))?/g)].map(([, verb, args = '']) => {
    const statement = { verb, arg: NaN, tag: 0, bytes: 8, comm: 0, from: 0 };
    for (const [first, value] of args.split(',').map((arg) => arg.trim().split('='))) {
      if (value !== undefined) Object.assign(statement, { [first]: number(value, ANY_TAG) });
      else if (first !== '') statement.arg = number(first, ANY_SOURCE);
    }
    return statement;
  });
}

export interface Comm {
  members: number[];
  instances: Call[][];
  counts: Map<number, number>;
}

export interface Request {
  id: number;
  kind: 'send' | 'receive' | 'collective';
  call: Call;
  comm: Comm;
  peer: number;
  tag: number;
  /** When it is complete; NaN until that is known. */
  doneNs: number;
  isCancelled?: boolean;
  partner?: Request;
  completedBy?: Call;
}

export interface Call extends Statement {
  rank: number;
  startNs: number;
  /** Infinity while it has not returned. */
  endNs: number;
  posted: Request[];
  awaited: Request[];
  completed: Request[];
}

export interface Rank {
  calls: Call[];
  comms: Comm[];
  nowNs: number;
  state: 'running' | 'finished' | 'stopped';
}

export interface Rules {
  /** Standard sends up to this size are buffered. */
  eagerBytes?: number;
  /** By rank: it is killed at this time. */
  killNs?: number[];
}

export const LATENCY_NS = 2000;
const CALL_NS = 100;
const COLLECTIVES = /^(I?[Bb]arrier|I?[Aa]llreduce|Bcast|Reduce|Split|Dup)$/;

export class Simulation {
  readonly ranks: Rank[];
  private readonly programs: Statement[][];
  private readonly active: Request[][];
  /** By receiver: sends and receives that have no partner yet, oldest first. */
  private readonly queues: Request[][];
  private nextId = 1;

  constructor(
    lines: string[],
    private readonly rules: Rules = {},
  ) {
    const world: Comm = { members: [...lines.keys()], instances: [], counts: new Map() };
    this.programs = lines.map((line) => parse(`Init ${line} Finalize`).reverse());
    this.ranks = lines.map(() => ({ calls: [], comms: [world, world], nowNs: 0, state: 'running' }));
    this.active = lines.map(() => []);
    this.queues = lines.map(() => []);
    for (let rank = this.nextRank(); rank >= 0; rank = this.nextRank()) this.step(rank);
  }

  /** Each message as the sending call and the call that completed its receive. */
  get messages(): { send: Call; receive: Call }[] {
    return this.ranks.flatMap(({ calls }) =>
      calls.flatMap((receive) =>
        receive.completed.flatMap(({ kind, partner }) =>
          kind === 'receive' && partner ? [{ send: partner.call, receive }] : [],
        ),
      ),
    );
  }

  /** When the rank acts next: NaN while it waits for others. */
  private dueNs(rank: number): number {
    const { calls, nowNs, state } = this.ranks[rank];
    const open = calls.at(-1)?.endNs === Infinity ? calls[calls.length - 1] : null;
    const times = open?.awaited.map(({ doneNs }) => doneNs) ?? [];
    const known = times.filter((ns) => ns >= 0);
    const readyNs = open?.verb === 'Waitany' ? (known.length > 0 ? Math.min(...known) : NaN) : Math.max(0, ...times);
    const dueNs = Math.max(nowNs, readyNs);
    return state === 'running' && dueNs < (this.rules.killNs?.[rank] ?? Infinity) ? dueNs : NaN;
  }

  private nextRank(): number {
    let [next, nextNs] = [-1, Infinity];
    for (const rank of this.ranks.keys()) {
      const dueNs = this.dueNs(rank);
      if (dueNs < nextNs) [next, nextNs] = [rank, dueNs];
    }
    return next;
  }

  private step(rank: number): void {
    const own = this.ranks[rank];
    own.nowNs = this.dueNs(rank);
    const last = own.calls.at(-1);
    if (last?.endNs === Infinity) {
      this.leave(last, own);
      return;
    }
    const statement = this.programs[rank].pop() as Statement;
    if (statement.verb === 'work') own.nowNs += statement.arg;
    else if (statement.verb === 'crash') own.state = 'stopped';
    else
      this.enter({ ...statement, rank, startNs: own.nowNs, endNs: Infinity, posted: [], awaited: [], completed: [] });
  }

  private leave(call: Call, own: Rank): void {
    call.endNs = own.nowNs;
    const done = call.awaited.filter(({ doneNs }) => doneNs <= own.nowNs);
    call.completed = call.verb === 'Waitany' ? done.slice(0, 1) : done;
    this.active[call.rank] = this.active[call.rank].filter((request) => !call.completed.includes(request));
    if (call.verb === 'Finalize') own.state = 'finished';
    own.nowNs += CALL_NS;
  }

  private enter(call: Call): void {
    const { verb, rank, arg } = call;
    const own = this.ranks[rank];
    own.calls.push(call);
    own.nowNs += CALL_NS;
    if (/^(I?[sSB]?[sS]end|Sendrecv)$/.test(verb)) this.post(call, 'send', arg);
    if (/^(Recv|Irecv|Sendrecv)$/.test(verb)) this.post(call, 'receive', verb === 'Sendrecv' ? call.from : arg);
    if (COLLECTIVES.test(verb)) this.attend(call);
    const active = this.active[rank];
    if (verb === 'Cancel') this.cancel(active[active.length - 1], own.nowNs);
    if (/^I[a-z]/.test(verb) && verb !== 'Init') active.push(...call.posted);
    else
      call.awaited =
        verb === 'Wait' ? [active[(arg || 0) % active.length]] : verb.startsWith('Wait') ? [...active] : call.posted;
  }

  private newRequest(call: Call, kind: Request['kind'], peer: number): Request {
    const request = {
      id: this.nextId++,
      kind,
      call,
      comm: this.ranks[call.rank].comms[call.comm],
      peer,
      tag: call.tag,
      doneNs: NaN,
    };
    call.posted.push(request);
    return request;
  }

  private post(call: Call, kind: 'send' | 'receive', peer: number): void {
    const request = this.newRequest(call, kind, peer);
    const isBuffered =
      call.verb === 'Bsend' || (!/ssend/i.test(call.verb) && call.bytes <= (this.rules.eagerBytes ?? 4096));
    if (kind === 'send' && isBuffered) request.doneNs = call.startNs;
    const queue = this.queues[kind === 'send' ? request.comm.members[peer] : call.rank];
    const fits = (send: Request, receive: Request) =>
      send.kind === 'send' &&
      receive.kind === 'receive' &&
      send.comm === receive.comm &&
      (receive.peer === ANY_SOURCE || receive.comm.members[receive.peer] === send.call.rank) &&
      (receive.tag === ANY_TAG || receive.tag === send.tag);
    const at = queue.findIndex((other) => fits(request, other) || fits(other, request));
    if (at < 0) {
      queue.push(request);
      return;
    }
    const [other] = queue.splice(at, 1);
    [request.partner, other.partner] = [other, request];
    for (const end of [request, other]) if (Number.isNaN(end.doneNs)) end.doneNs = call.startNs + LATENCY_NS;
  }

  private cancel(request: Request, nowNs: number): void {
    if (request.partner) return;
    for (const queue of this.queues) if (queue.includes(request)) queue.splice(queue.indexOf(request), 1);
    request.isCancelled = true;
    request.doneNs = nowNs;
  }

  private attend(call: Call): void {
    const { comm } = this.newRequest(call, 'collective', call.arg);
    const ordinal = comm.counts.get(call.rank) ?? 0;
    comm.counts.set(call.rank, ordinal + 1);
    comm.instances[ordinal] ??= [];
    const calls = comm.instances[ordinal];
    calls.push(call);
    const isRoot = ({ rank, arg }: Call) => comm.members[arg] === rank;
    const isFull = calls.length === comm.members.length && calls.every(({ verb }) => verb === call.verb);
    for (const member of calls) {
      const hasRoot = calls.some((other) => other.verb === 'Bcast' && other.arg === member.arg && isRoot(other));
      const mayLeave = member.verb === 'Bcast' ? hasRoot : isFull || (member.verb === 'Reduce' && !isRoot(member));
      if (mayLeave && Number.isNaN(member.posted[0].doneNs)) member.posted[0].doneNs = call.startNs + LATENCY_NS;
    }
    if (!isFull || !/^(Split|Dup)$/.test(call.verb)) return;
    for (const colour of new Set(calls.map(({ arg }) => arg || 0))) {
      const members = comm.members.filter((rank) =>
        calls.some((one) => one.rank === rank && (one.arg || 0) === colour),
      );
      const made: Comm = { members, instances: [], counts: new Map() };
      for (const rank of members) this.ranks[rank].comms.push(made);
    }
  }
}
