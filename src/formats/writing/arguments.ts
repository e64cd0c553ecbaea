// A call's MPI and I/O arguments under TAU's names, and arguments as JSON.

import type { Arg } from '../../model/args.ts';
import type { Op } from '../../model/block.ts';
import { ANY_SOURCE, ANY_TAG, isFileOp, NO_PEER, NULL_PEER, OpKind, SELF_COMM, WORLD_COMM } from '../../model/ops.ts';
import { communicatorOf, type Lane, type Trace } from '../../model/trace.ts';
import type { Call } from './events.ts';

const PEER_KEYS = new Map<number, string>([
  [OpKind.send, 'dest'],
  [OpKind.pairedSend, 'dest'],
  [OpKind.receivePosted, 'source'],
  [OpKind.received, 'source'],
  [OpKind.pairedReceive, 'source'],
  [OpKind.probe, 'source'],
  [OpKind.put, 'target'],
  [OpKind.get, 'target'],
  [OpKind.collective, 'root'],
]);
const PEER_NAMES = new Map([
  [ANY_SOURCE, 'MPI_ANY_SOURCE'],
  [NULL_PEER, 'MPI_PROC_NULL'],
]);

function communicatorName(trace: Trace, lane: Lane, id: number): string | undefined {
  if (id === WORLD_COMM || id === SELF_COMM) return id === WORLD_COMM ? 'MPI_COMM_WORLD' : 'MPI_COMM_SELF';
  return communicatorOf(trace, trace.processes[lane.process], id)?.label;
}

export function argsOfOp(trace: Trace, lane: Lane, { kind, peer, tag, comm, bytes }: Op): Arg[] {
  const args: Arg[] = [];
  const add = (key: string, value: number | string | undefined): void => {
    if (value !== undefined) args.push({ key, value });
  };
  if (isFileOp(kind)) {
    add('pathname', lane.strings.texts[comm]);
    if (kind !== OpKind.fileOther) add('return', bytes);
    return args;
  }
  const isMessage = kind !== OpKind.collective && kind !== OpKind.put && kind !== OpKind.get;
  if (bytes > 0 || (kind !== OpKind.receivePosted && kind !== OpKind.probe && kind !== OpKind.collective))
    add('size', bytes);
  if (peer !== NO_PEER) add(PEER_KEYS.get(kind) as string, PEER_NAMES.get(peer) ?? peer);
  if (isMessage && peer !== NO_PEER) add('tag', tag === ANY_TAG ? 'MPI_ANY_TAG' : tag);
  add('comm', communicatorName(trace, lane, comm));
  return args;
}

/** Those of one op stand by themselves. Several, as of a Waitall, make a list under `operations`. */
export function argumentsOf(trace: Trace, lane: Lane, call: Call): Arg[] {
  if (call.ops.length === 0) return call.args;
  const isResolved = call.ops.some(({ kind }) => kind === OpKind.received);
  const told = call.ops.filter(
    ({ kind }) => isFileOp(kind) || (PEER_KEYS.has(kind) && !(isResolved && kind === OpKind.receivePosted)),
  );
  const lists = told.map((op) => argsOfOp(trace, lane, op));
  if (lists.length > 1) {
    const value = `[${lists.map((args) => `{${jsonMembers(args)}}`).join(', ')}]`;
    return [...call.args, { key: 'operations', value, isJson: true }];
  }
  // TAU calls the parent of a new communicator `comm_in`. One spelling for each communicator keeps them connected.
  const commKey = call.args.some(({ key }) => key === 'comm_in') ? 'comm_in' : 'comm';
  const stated = (lists[0] ?? []).map((arg) => (arg.key === 'comm' ? { ...arg, key: commKey } : arg));
  const own = stated.some(({ key }) => key === commKey) ? call.args.filter(({ key }) => key !== commKey) : call.args;
  return [...stated.filter(({ key }) => !own.some((arg) => arg.key === key)), ...own];
}

function isValidJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function jsonValue({ value, isJson }: Arg): string {
  if (typeof value === 'number') return Number.isFinite(value) ? String(value) : `"${value}"`;
  // Valid JSON holds a line end only between tokens, and a record must stay on one line.
  return isJson && isValidJson(value) ? value.replace(/\s*[\r\n]\s*/g, ' ') : JSON.stringify(value);
}

/** `"a": 1, "b": "x"`. A key that is `reserved` in any letter case, or is used twice, gets `_` added. */
export function jsonMembers(args: Arg[], reserved?: ReadonlySet<string>): string {
  const used = new Set<string>();
  let text = '';
  for (const arg of args) {
    let { key } = arg;
    while (used.has(key) || reserved?.has(key.toLowerCase())) key += '_';
    used.add(key);
    text += `${text === '' ? '' : ', '}${JSON.stringify(key)}: ${jsonValue(arg)}`;
  }
  return text;
}

/** Microseconds with every nanosecond kept. A double could not hold that much of an epoch time. */
export function microseconds(ns: number, originUs = 0): string {
  const wholeUs = Math.floor(ns / 1000);
  const restNs = Math.round(ns - wholeUs * 1000);
  return restNs === 0 ? String(originUs + wholeUs) : `${originUs + wholeUs}.${String(restNs).padStart(3, '0')}`;
}
