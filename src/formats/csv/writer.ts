import { csvRow } from '../../base/csv.ts';
import type { Arg } from '../../model/args.ts';
import type { Lane } from '../../model/trace.ts';
import type { Source, Writer } from '../writer.ts';
import { argumentsOf, jsonMembers } from '../writing/arguments.ts';
import { callsOf, pointsOf } from '../writing/events.ts';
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
];

function argumentCells(args: Arg[]): (string | number | null)[] {
  const known = ARGUMENT_COLUMNS.map((column) => args.find(({ key }) => key === column));
  const others = args.filter((arg) => !known.includes(arg));
  return [...known.map((arg) => arg?.value ?? null), others.length > 0 ? `{${jsonMembers(others)}}` : null];
}

function* rowsOf(source: Source, lane: Lane): Generator<string> {
  const place = [source.trace.processes[lane.process].rank, lane.label];
  for (const call of callsOf(source, lane)) {
    const { name, startNs, durationNs, depth, count } = call;
    const type = call.neverReturned ? 'unfinished call' : 'call';
    const args = argumentCells(argumentsOf(source.trace, lane, call));
    yield csvRow([...place, type, name, startNs, durationNs, depth, count, null, ...args]);
  }
  for (const { kind, name, timeNs, value, args } of pointsOf(source, lane)) {
    yield csvRow([...place, kind, name, timeNs, null, null, null, value, ...argumentCells(args)]);
  }
}

/** One row for each call, marker, counter sample and step. */
function* fileTextOf(source: Source): Generator<FileText> {
  yield { file: '', text: csvRow(COLUMNS) };
  for (const lane of source.trace.lanes) for (const text of rowsOf(source, lane)) yield { file: '', text };
}

export const csvWriter: Writer = {
  name: 'csv',
  hint: 'One row for each event',
  ending: '-events.csv',
  mediaType: 'text/csv',
  write: (source) => encoded(fileTextOf(source)),
};
