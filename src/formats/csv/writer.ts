import { csvRow } from '../../base/csv.ts';
import type { Arg } from '../../model/args.ts';
import type { Op } from '../../model/block.ts';
import { NULL_PEER, OpKind } from '../../model/ops.ts';
import type { Lane } from '../../model/trace.ts';
import type { Source, Writer } from '../writer.ts';
import { argsOfOp, argumentsOf, jsonMembers } from '../writing/arguments.ts';
import { type Call, callsOf, pointsOf } from '../writing/events.ts';
import { encoded, type FileText } from '../writing/text.ts';

const ARGUMENT_COLUMNS = ['size', 'dest', 'source', 'root', 'tag', 'comm', 'pathname', 'return'];
const COLUMNS = [
  'rank',
  'thread',
  'type',
  'name',
  'start_ns',
  'duration_ns',
  'depth',
  'count',
  'value',
  ...ARGUMENT_COLUMNS,
  'other_arguments',
  'received_size',
];

type Cell = string | number | null;

function argumentCells(args: Arg[]): Cell[] {
  const known = ARGUMENT_COLUMNS.map((column) => args.find(({ key }) => key === column));
  const others = args.filter((arg) => !known.includes(arg));
  return [...known.map((arg) => arg?.value ?? null), others.length > 0 ? `{${jsonMembers(others)}}` : null];
}

const isSend = ({ kind, peer }: Op): boolean =>
  (kind === OpKind.send || kind === OpKind.pairedSend) && peer !== NULL_PEER;
const isReceipt = ({ kind, peer }: Op): boolean =>
  (kind === OpKind.received || kind === OpKind.pairedReceive) && peer !== NULL_PEER;

/**
 * Every send must be found by its `size` and `dest`, whatever call made it. So a call's only send fills those columns
 * even beside other operations, and several sends get a row each after the call's.
 */
function* rowsOfCall({ trace }: Source, lane: Lane, call: Call): Generator<Cell[]> {
  const { name, startNs, durationNs, depth, count } = call;
  const [sends, receipts] = [call.ops.filter(isSend), call.ops.filter(isReceipt)];
  const args = [...argumentsOf(trace, lane, call)];
  if (args.some(({ key }) => key === 'operations')) {
    const only = [sends, receipts].flatMap((ops) => (ops.length === 1 ? argsOfOp(trace, lane, ops[0]) : []));
    for (const arg of only) if (!args.some(({ key }) => key === arg.key)) args.push(arg);
  }
  const receivedSize = receipts.length > 0 ? receipts.reduce((sum, { bytes }) => sum + bytes, 0) : null;
  const type = call.neverReturned ? 'unfinished call' : 'call';
  yield [type, name, startNs, durationNs, depth, count, null, ...argumentCells(args), receivedSize];
  for (const send of sends.length > 1 ? sends : []) {
    yield ['send', name, startNs, null, null, null, null, ...argumentCells(argsOfOp(trace, lane, send)), null];
  }
}

function* rowsOf(source: Source, lane: Lane): Generator<string> {
  const place = [source.trace.processes[lane.process].rank, lane.label];
  for (const call of callsOf(source, lane)) {
    for (const cells of rowsOfCall(source, lane, call)) yield csvRow([...place, ...cells]);
  }
  for (const { kind, name, timeNs, value, args } of pointsOf(source, lane)) {
    yield csvRow([...place, kind, name, timeNs, null, null, null, value, ...argumentCells(args), null]);
  }
}

/** One row for each call, marker, counter sample and step. */
function* fileTextOf(source: Source): Generator<FileText> {
  yield { file: '', text: csvRow(COLUMNS) };
  for (const lane of source.processes.flatMap(({ lanes }) => lanes))
    for (const text of rowsOf(source, lane)) yield { file: '', text };
}

export const csvWriter: Writer = {
  name: 'csv',
  hint: 'One row for each event',
  ending: '-events.csv',
  mediaType: 'text/csv',
  write: (source) => encoded(fileTextOf(source)),
};
