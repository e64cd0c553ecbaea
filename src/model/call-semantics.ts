// What a call does, for the analyses. Its ops say what it sends, receives or joins. The rest follows from the kind
// that its reader gave it, and for MPI's own calls from the standard.
import { entryOf } from '../base/maps.ts';
import { CallKind, isMpiKind, mpiVerbOf } from './call-kind.ts';
import { sendModeOf } from './ops.ts';

/** Whose data a member of a collective needs. A reader may state it as the `mode` of a collective op. */
export const Flow = { unknown: 0, everyone: 1, fromRoot: 2, toRoot: 3, lowerRanks: 4, neighbours: 5 } as const;
export type Flow = (typeof Flow)[keyof typeof Flow];

/** All spellings of one call share one object. */
export interface Semantics {
  /** As `mpiVerbOf` spells it; empty for a call that is not MPI's. */
  verb: string;
  /** Its time is not the program's own work. */
  isCommunication: boolean;
  /** For a send op that states none. */
  sendMode: number;
  flow: Flow;
  isRooted: boolean;
  /** With a count of 0 it may return at once. */
  carriesData: boolean;
  /** Each pair of members has a count of its own, so it may do without some of those that its flow names. */
  isSparse: boolean;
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
  /** It looks for a message, with or without blocking. */
  isProbe: boolean;
  /** It opens, closes or flushes an epoch of one-sided communication, and is no collective. */
  isEpochCall: boolean;
  isFinalize: boolean;
}

const FLOWS: [RegExp, Flow][] = [
  [/^i?(barrier|allreduce|allgatherv?|alltoall[vw]?|reduce_scatter(_block)?)$|^comm_split(_type)?$/, Flow.everyone],
  [/^i?(bcast|scatterv?)$/, Flow.fromRoot],
  [/^i?(reduce|gatherv?)$/, Flow.toRoot],
  [/^i?(ex)?scan$/, Flow.lowerRanks],
  [/^i?neighbor_.*(?<!_init)$/, Flow.neighbours],
];
const UNORDERED = /^(comm_free|comm_create_(from_)?group|init(_thread)?|finalize|file_i\w+|file_\w+_(begin|end))$/;

function mpiSemantics(verb: string): Semantics {
  return {
    verb,
    isCommunication: verb !== '',
    sendMode: sendModeOf(verb),
    flow: FLOWS.find(([pattern]) => pattern.test(verb))?.[1] ?? Flow.unknown,
    isRooted: /^i?(bcast|scatterv?|gatherv?|reduce)$/.test(verb),
    carriesData: /cast|scatter|gather|reduce|scan|alltoall/.test(verb),
    isSparse: /(gather|alltoall)[vw]$|reduce_scatter$/.test(verb),
    isOrdered: verb !== '' && !UNORDERED.test(verb),
    blocksOnSend: /^([sr]?send|sendrecv(_replace)?)$/.test(verb),
    blocksOnReceive: /^(recv|sendrecv(_replace)?)$/.test(verb),
    blocksOnCollective: !/^i(?!ntercomm)|_idup|^start$/.test(verb),
    completesSome: /^(test\w*|waitany|waitsome)$/.test(verb),
    isPoll: /^(test(all|any|some)?|im?probe|request_get_status)$/.test(verb),
    isProbe: /^i?m?probe$/.test(verb),
    isFinalize: verb === 'finalize',
    isEpochCall: /^win_(post|start|complete|wait|(un)?lock|flush)/.test(verb),
  };
}

/** Of the program's own regions, of I/O, and of no call at all. */
export const NO_SEMANTICS = mpiSemantics('');

/** A call of another library, such as NCCL, blocks on whatever its ops name. */
function librarySemantics(kind: CallKind): Semantics {
  const isTransfer = kind === CallKind.pointToPoint;
  const isCollective = kind === CallKind.collective;
  return {
    ...NO_SEMANTICS,
    isCommunication: true,
    isOrdered: isCollective,
    blocksOnSend: isTransfer,
    blocksOnReceive: isTransfer,
  };
}

/** For each of a trace's names. */
export function semanticsOf(names: readonly { text: string; kind: CallKind }[]): Semantics[] {
  const byVerb = new Map<string, Semantics>();
  return names.map(({ text, kind }) => {
    const spelt = kind === CallKind.region ? null : mpiVerbOf(text);
    if (spelt === null) return isMpiKind(kind) ? librarySemantics(kind) : NO_SEMANTICS;
    // Members may start one persistent collective with either call.
    const verb = spelt === 'startall' ? 'start' : spelt;
    return entryOf(byVerb, verb, mpiSemantics);
  });
}

/** The flow of a collective op. */
export function flowOf(semantics: Semantics, mode: number): Flow {
  return mode === Flow.unknown ? semantics.flow : (mode as Flow);
}

/** In every MPI, the call cannot return before all that its flow names have entered. */
export function synchronises({ carriesData, isSparse }: Semantics, bytes: number): boolean {
  return !isSparse && (bytes > 0 || !carriesData);
}
