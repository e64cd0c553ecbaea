import { countOf, formatBytes, formatCount, nameRanks } from '../../base/units.ts';
import type { Ops } from '../../model/block.ts';
import { ANY_SOURCE, ANY_TAG, isFileOp, NO_PEER, NULL_PEER, OpKind, SELF_COMM, WORLD_COMM } from '../../model/ops.ts';
import { communicatorOf, type Lane, type Trace } from '../../model/trace.ts';
import type { EventInfo } from '../../protocol/events.ts';

type Field = EventInfo['fields'][number];

const MAX_OPS = 64;
const MAX_MEMBERS_NAMED = 1 << 16;

/** What each op did, and the word for its peer. */
const WORDS = new Map<number, [action: string, peer?: string]>([
  [OpKind.send, ['send', 'to']],
  [OpKind.pairedSend, ['send', 'to']],
  [OpKind.receivePosted, ['posted receive', 'posted for']],
  [OpKind.received, ['receive', 'from']],
  [OpKind.pairedReceive, ['receive', 'from']],
  [OpKind.probe, ['probe', 'from']],
  [OpKind.put, ['put', 'target']],
  [OpKind.get, ['get', 'target']],
  [OpKind.collective, ['collective', 'root']],
  [OpKind.completed, ['completed']],
  [OpKind.cancelled, ['cancelled']],
  [OpKind.awaited, ['waits for']],
  [OpKind.released, ['freed']],
]);

function sizeText(bytes: number): string {
  return bytes < 1024 ? countOf(bytes, 'byte') : `${formatCount(bytes)} bytes (${formatBytes(bytes)})`;
}

function communicatorText(trace: Trace, lane: Lane, id: number): string {
  if (id === WORLD_COMM) return 'MPI_COMM_WORLD';
  if (id === SELF_COMM) return 'MPI_COMM_SELF';
  const communicator = communicatorOf(trace, trace.processes[lane.process], id);
  if (!communicator) return 'unknown';
  const { label, members } = communicator;
  return members?.length && members.length <= MAX_MEMBERS_NAMED ? `${label} (${nameRanks([...members])})` : label;
}

function peerText(trace: Trace, lane: Lane, peer: number, comm: number): string {
  if (peer === ANY_SOURCE) return 'MPI_ANY_SOURCE';
  if (peer === NULL_PEER) return 'MPI_PROC_NULL';
  const communicator = communicatorOf(trace, trace.processes[lane.process], comm);
  const worldRank = (communicator?.remoteMembers ?? communicator?.members)?.[peer] ?? peer;
  return worldRank === peer ? String(peer) : `${peer} (rank ${worldRank} of the world)`;
}

function fieldsOfOp(trace: Trace, lane: Lane, ops: Ops, i: number): Field[] {
  const [kind, peer, tag, comm, bytes, request] = [ops.kind, ops.peer, ops.tag, ops.comm, ops.bytes, ops.request].map(
    (column) => column[i],
  );
  const fields: Field[] = [];
  const add = (key: string, value: string): number => fields.push({ key, value });
  if (isFileOp(kind)) {
    add('path', lane.strings.texts[comm] ?? '');
    if (bytes > 0) add('size', sizeText(bytes));
    return fields;
  }
  const [action, peerWord] = WORDS.get(kind) ?? [];
  if (!action) return [];
  if (!peerWord) return [{ key: action, value: `request ${request}` }];
  const isPaired = kind === OpKind.pairedSend || kind === OpKind.pairedReceive;
  if (peer !== NO_PEER) add(peerWord, peerText(trace, lane, peer, comm));
  if (kind !== OpKind.collective && peerWord !== 'target') add('tag', tag === ANY_TAG ? 'MPI_ANY_TAG' : String(tag));
  if (bytes > 0 || (kind !== OpKind.collective && kind !== OpKind.probe)) add('size', sizeText(bytes));
  if (!isPaired) add('communicator', communicatorText(trace, lane, comm));
  if (request !== 0 && !isPaired) add('request', String(request));
  return fields;
}

/** A single op gives a field for each argument; several give a line each. */
export function opFieldsOf(trace: Trace, lane: Lane, ops: Ops, call: number): Field[] {
  const own: number[] = [];
  for (let i = 0; i < ops.count; i++) if (ops.call[i] === call) own.push(i);
  if (own.length === 1) return fieldsOfOp(trace, lane, ops, own[0]);
  const lines = own.slice(0, MAX_OPS).flatMap((i) => {
    const fields = fieldsOfOp(trace, lane, ops, i);
    if (fields.length <= 1) return fields;
    const value = fields.map((field) => `${field.key} ${field.value}`).join(', ');
    return [{ key: WORDS.get(ops.kind[i])?.[0] ?? 'file', value }];
  });
  return own.length > MAX_OPS ? [...lines, { key: 'and', value: `${formatCount(own.length - MAX_OPS)} more` }] : lines;
}
