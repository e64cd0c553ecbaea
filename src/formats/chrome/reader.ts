import { InputError } from '../../base/errors.ts';
import { groupBy } from '../../base/maps.ts';
import { countOf, nameRanks } from '../../base/units.ts';
import { isMpiKind } from '../../model/call-kind.ts';
import { type Finding, type FindingKind, finding } from '../../model/findings.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import { NO_FACTS, type ProcessRecord } from '../../model/records.ts';
import { textOf } from '../files/byte-strings.ts';
import { feed } from '../files/feed.ts';
import { collect, type Files, untilDamaged } from '../files/files.ts';
import { type Piece, splitFile, textOfPiece } from '../files/split.ts';
import { RecordStream } from '../json/record-stream.ts';
import * as Json from '../json/syntax.ts';
import type { Reader, Task } from '../reader.ts';
import { type Cycle, cyclesOf } from './cycles.ts';
import { Envelope } from './envelope.ts';
import { type EventOrigin, EventWriter } from './events.ts';
import { findChromeTraces, hasEnvelope, isDfTracer, isPyTorch } from './find.ts';
import { formerLanesOf } from './first-reading.ts';
import { ABSENT } from './layout.ts';
import { ORIGIN_SAMPLE_BYTES, originUsOf } from './origin.ts';
import type { Note } from './pid-groups.ts';
import { type NamedRank, ranksInPaths } from './rank-names.ts';
import { gatherRanks } from './ranks.ts';
import { EventRecord } from './record.ts';
import { resolveStackKeys } from './stack-frames.ts';

/** A string, and then white space before the end of its list. */
const INDENTED_LIST = /"\s+\]/;
const LIST_SAMPLE_BYTES = 1 << 13;

interface Spec extends Piece {
  hasEnvelope: boolean;
  origin: EventOrigin;
  named: NamedRank | undefined;
  /** Given where pieces must agree on it. */
  originUs: number | undefined;
}

/** The first object that follows another and has an event's keys. */
function eventStartIn(bytes: Uint8Array): number {
  const record = new EventRecord();
  let followsObject = false;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === Json.OPEN_OBJECT && followsObject && record.scan(bytes, at, false) >= 0) {
      const { ph, ts, name } = record.layout.own;
      // A collective takes its size from the record before it.
      const isCollective = record.textOr(name).startsWith('nccl:');
      if (ph !== ABSENT && ts !== ABSENT && !record.wasRepaired && !isCollective) return at;
    }
    if (byte !== Json.COMMA && !Json.isSpace(byte)) followsObject = byte === Json.CLOSE_OBJECT;
  }
  return -1;
}

async function tasksOf(
  { seen, named, baseShiftNs }: Cycle,
  firstPath: string,
  files: Files,
  pieceBytes: number,
): Promise<Task<Spec>[]> {
  const { file } = seen;
  // DFTracer names a path once and then gives its hash, so no piece could be read without those before it.
  const hasHashes = isDfTracer(seen) && /"(hhash|fhash|HH)"/.test(seen.headText);
  const pieces = await splitFile(seen, files, hasHashes ? Infinity : pieceBytes, eventStartIn);
  const originUs = pieces.length > 1 ? originUsOf(await collect(files.range(file, 0, ORIGIN_SAMPLE_BYTES))) : undefined;
  const origin = { path: file.path, firstPath, baseShiftNs, isPyTorch: isPyTorch(seen) };
  const common = { hasEnvelope: hasEnvelope(seen), origin, named, originUs };
  // What a file says of its ranks counts for more than its name.
  const mayStateRanks = isPyTorch(seen) || (/rank|\[[A-Z]P\d/i.test(seen.headText) && !isDfTracer(seen));
  const rank = mayStateRanks ? undefined : named?.rank;
  return pieces.map((piece) => ({
    spec: { ...piece, ...common },
    bytes: piece.to - piece.from,
    group: firstPath,
    rank,
  }));
}

async function readPiece(spec: Spec, files: Files, builder: PartBuilder): Promise<Note> {
  const { file, from } = spec;
  const report = (kind: FindingKind, cause: string, count = 1): void => {
    builder.damage(
      kind,
      cause,
      from === 0 ? { file: file.path, line: stream.line } : { file: file.path, byte: from },
      count,
    );
  };
  const events = new EventWriter(spec.origin, builder, report);
  const stream = new RecordStream(events.record, events);
  const envelope = new Envelope(from > 0 || !spec.hasEnvelope);
  let hasIndentedLists = false;
  let listEndLine: number | undefined;
  let hasOrigin = spec.originUs !== undefined;
  events.originUs = spec.originUs ?? 0;
  await feed(untilDamaged(textOfPiece(spec, files), file, builder), file.path, (bytes, _offset, isLast) => {
    if (!hasOrigin && !isLast && bytes.length < ORIGIN_SAMPLE_BYTES) return 0;
    if (!hasOrigin) events.originUs = originUsOf(bytes);
    hasOrigin = true;
    hasIndentedLists ||= INDENTED_LIST.test(textOf(bytes.subarray(0, LIST_SAMPLE_BYTES)));
    events.resume();
    let at = 0;
    while (at < bytes.length) {
      const rest = bytes.subarray(at);
      if (!envelope.isInList) {
        const used = envelope.parse(rest);
        stream.line += Json.countNewlines(rest, 0, used);
        at += used;
        continue;
      }
      at += stream.parse(rest, isLast, spec.hasEnvelope);
      if (!(spec.hasEnvelope && stream.isClosed && bytes[at - 1] === Json.CLOSE_LIST)) break;
      envelope.isInList = stream.isClosed = false;
      listEndLine = stream.line;
    }
    return at;
  });
  events.addListedSamples(envelope.samples);
  events.finish();
  if (envelope.strayRecords > 0 || envelope.hasTail) {
    const cause =
      'more follows the end of the list of events, as when two processes write to one file, and was left out';
    builder.damage(
      'skipped-records',
      cause,
      { file: file.path, line: from === 0 ? listEndLine : undefined },
      envelope.strayRecords,
    );
  }
  if (spec.to === file.size) {
    // A bare list may lack its bracket, but an object may not.
    if (events.threads.pids.size === 0 && !stream.isTorn) report('truncated-file', 'the file holds no events', 0);
    else if (stream.isTorn || (spec.hasEnvelope && !envelope.isClosed))
      report('truncated-file', 'the file ends early', 0);
  } else if (stream.isTorn) events.onDamage();
  const threads = [...events.threads.all.values()].flatMap(({ pid, tid, sums }) => (sums ? { pid, tid, sums } : []));
  const former = { path: file.path, originNs: BigInt(events.originUs) * 1000n, threads, hasIndentedLists };
  return { ...envelope.facts, path: spec.origin.firstPath, named: spec.named, pids: events.threads.pids, former };
}

/** Without this, the converted trace of a job that hung would have no finding at all. */
function openCallFindings(processes: ProcessRecord[]): Finding[] {
  const open = processes.flatMap(({ rank = 0, lanes }) =>
    lanes.flatMap(({ openCalls, strings }) =>
      openCalls
        .filter(({ name }) => isMpiKind(strings.kinds[name]))
        .map(({ name }) => ({ rank, name: strings.texts[name] })),
    ),
  );
  if (open.length === 0) return [];
  const ranksOf = (calls: typeof open): number[] => [...new Set(calls.map(({ rank }) => rank))].sort((a, b) => a - b);
  const evidence = [...groupBy(open, ({ name }) => name)].map(
    ([name, calls]) => `${name} on ${nameRanks(ranksOf(calls))}`,
  );
  const message = `${countOf(open.length, 'MPI call')} never returned. Chrome JSON does not say what a call waits for, so it cannot tell why.`;
  return [
    finding('capture-note', ranksOf(open), message, {
      evidence,
      advice: 'Open the trace that this file was made from.',
    }),
  ];
}

export const chromeReader: Reader<Spec, null, Note> = {
  description: 'Chrome Trace Event JSON, also from PyTorch and DFTracer (.json, .pfw)',
  find: findChromeTraces,

  async plan(candidate, files, pieceBytes) {
    const tasks: Task<Spec>[][] = [];
    const named = ranksInPaths(candidate.files.map(({ file }) => file.path));
    for (const cycles of await cyclesOf(candidate.files, named, files)) {
      for (const cycle of cycles) tasks.push(await tasksOf(cycle, cycles[0].seen.file.path, files, pieceBytes));
    }
    return { tasks: tasks.flat(), shared: null };
  },

  read: (spec, _shared, files, builder) => readPiece(spec, files, builder),

  conclude(pidRecords, notes, _shared, candidate) {
    if (pidRecords.length === 0) throw new InputError(`${candidate.path}: the trace is empty: it holds no events`);
    resolveStackKeys(
      pidRecords,
      new Map(notes.flatMap(({ former, stackFrames }) => (stackFrames ? [[former.path, stackFrames]] : []))),
    );
    const former = formerLanesOf(pidRecords, notes);
    const { processes, findings } = gatherRanks(pidRecords, notes);
    return { facts: NO_FACTS, processes, former, findings: [...findings, ...openCallFindings(processes)] };
  },
};
