import { CallKind, callKindOf, mpiVerbOf } from '../../model/call-kind.ts';
import { SendMode } from '../../model/ops.ts';
import type { Lane, Trace } from '../../model/trace.ts';

/** Who cannot leave a collective before whom has entered it, in any MPI. */
export const Flow = { loose: 0, everyone: 1, fromRoot: 2, toRoot: 3 } as const;
export type Flow = (typeof Flow)[keyof typeof Flow];

/** What the MPI standard says of a call, by its name. All spellings of one verb share one object. */
export interface Role {
  /** As `mpiVerbOf` spells it; empty for a call that is not MPI's. */
  verb: string;
  isMpi: boolean;
  sendMode: number;
  flow: Flow;
  isRooted: boolean;
  /** Its flow holds only when it carries data: with a count of 0 it may return at once. */
  carriesData: boolean;
  /** As a collective, all members must call it at the same place in their order of collectives. */
  isOrdered: boolean;
  /** It returns only once its send is complete. */
  blocksOnSend: boolean;
  /** It posts its receive and completes it too. */
  blocksOnReceive: boolean;
  /** As a collective, it is complete when it returns. */
  blocksOnCollective: boolean;
  /** It can return while a request that it was given is still active. */
  completesSome: boolean;
  isPoll: boolean;
  isBlockingProbe: boolean;
}

const FLOWS: [RegExp, Flow][] = [
  [/^i?(barrier|allreduce|allgather|alltoall|reduce_scatter_block)$|^comm_split(_type)?$/, Flow.everyone],
  [/^i?(bcast|scatter)$/, Flow.fromRoot],
  [/^i?(reduce|gather)$/, Flow.toRoot],
];
const UNORDERED = /^(comm_free|comm_create_(from_)?group|init(_thread)?|finalize|file_i\w+|file_\w+_(begin|end))$/;

function roleOf(verb: string): Role {
  return {
    verb,
    isMpi: verb !== '',
    sendMode: /^i?ssend/.test(verb)
      ? SendMode.synchronous
      : /^i?bsend/.test(verb)
        ? SendMode.buffered
        : SendMode.standard,
    flow: FLOWS.find(([pattern]) => pattern.test(verb))?.[1] ?? Flow.loose,
    isRooted: /^i?(bcast|scatterv?|gatherv?|reduce)$/.test(verb),
    carriesData: /cast|scatter|gather|reduce|scan|alltoall/.test(verb),
    isOrdered: verb !== '' && !UNORDERED.test(verb),
    blocksOnSend: /^([sr]?send|sendrecv(_replace)?)$/.test(verb),
    blocksOnReceive: /^(recv|sendrecv(_replace)?)$/.test(verb),
    blocksOnCollective: !/^i(?!ntercomm)|_idup|^start$/.test(verb),
    completesSome: /^(test\w*|waitany|waitsome)$/.test(verb),
    isBlockingProbe: /^m?probe$/.test(verb),
    isPoll: /^(test(all|any|some)?|im?probe|request_get_status)$/.test(verb),
  };
}

export const NO_ROLE = roleOf('');

/** By `NameId`. */
export function rolesOf(trace: Trace): Role[] {
  const byVerb = new Map([['', NO_ROLE]]);
  return trace.names.map(({ text }) => {
    const verb = (callKindOf(text) !== CallKind.region && mpiVerbOf(text)) || '';
    // Members may start one persistent collective with either call.
    const key = verb === 'startall' ? 'start' : verb;
    const role = byVerb.get(key) ?? roleOf(key);
    byVerb.set(key, role);
    return role;
  });
}

export function flowOf(role: Role, bytes: number): Flow {
  return role.carriesData && !(bytes > 0) ? Flow.loose : role.flow;
}

/** How often the lanes made calls whose verb matches. */
export function countVerbs(lanes: readonly Lane[], roles: readonly Role[], pattern: RegExp): number {
  let count = 0;
  for (const lane of lanes) {
    for (const total of lane.totals) {
      const { verb } = roles[lane.nameIds[total.name]];
      if (verb !== '' && pattern.test(verb)) count += total.count;
    }
  }
  return count;
}

export const INIT_VERBS = /^init(_thread)?$/;
export const FINALIZE_VERBS = /^finalize$/;
