import { InputError } from '../../base/errors.ts';
import type { FindingKind } from '../../model/findings.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import { NO_FACTS } from '../../model/records.ts';
import { feed } from '../files/feed.ts';
import { collect, type Files, untilDamaged } from '../files/files.ts';
import { type Piece, splitFile, textOfPiece } from '../files/split.ts';
import { RecordStream } from '../json/record-stream.ts';
import * as Json from '../json/syntax.ts';
import type { Reader, SeenFile, Task } from '../reader.ts';
import { rankInName } from '../runs.ts';
import { Envelope } from './envelope.ts';
import { EventWriter } from './events.ts';
import { findChromeTraces, hasEnvelope, isDfTracer, isPyTorch } from './find.ts';
import { ABSENT } from './layout.ts';
import { ORIGIN_SAMPLE_BYTES, originUsOf } from './origin.ts';
import { gatherRanks, type Note } from './ranks.ts';
import { EventRecord } from './record.ts';

interface Spec extends Piece {
  hasEnvelope: boolean;
  /** PyTorch numbers its flows anew in each file. */
  flowScope: number;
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
      const { ph, ts } = record.layout.own;
      if (ph !== ABSENT && ts !== ABSENT && !record.wasRepaired) return at;
    }
    if (byte !== Json.COMMA && !Json.isSpace(byte)) followsObject = byte === Json.CLOSE_OBJECT;
  }
  return -1;
}

async function tasksOf(seen: SeenFile, index: number, files: Files, pieceBytes: number): Promise<Task<Spec>[]> {
  const { file } = seen;
  // DFTracer names a path once and then gives its hash, so no piece could be read without those before it.
  const hasHashes = isDfTracer(seen) && /"(hhash|fhash|HH)"/.test(seen.headText);
  const pieces = await splitFile(seen, files, hasHashes ? Infinity : pieceBytes, eventStartIn);
  const originUs = pieces.length > 1 ? originUsOf(await collect(files.range(file, 0, ORIGIN_SAMPLE_BYTES))) : undefined;
  const common = { hasEnvelope: hasEnvelope(seen), flowScope: isPyTorch(seen) ? index + 1 : 0, originUs };
  const rank = isPyTorch(seen) || seen.headText.includes('"rankline"') ? undefined : rankInName(file.path);
  return pieces.map((piece) => ({
    spec: { ...piece, ...common },
    bytes: piece.to - piece.from,
    group: file.path,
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
  const events = new EventWriter(file.path, spec.flowScope, builder, report);
  const stream = new RecordStream(events.record, events);
  const envelope = new Envelope(from > 0 || !spec.hasEnvelope);
  let hasOrigin = spec.originUs !== undefined;
  events.originUs = spec.originUs ?? 0;
  await feed(untilDamaged(textOfPiece(spec, files), file, builder), file.path, (bytes, _offset, isLast) => {
    if (!hasOrigin && !isLast && bytes.length < ORIGIN_SAMPLE_BYTES) return 0;
    if (!hasOrigin) events.originUs = originUsOf(bytes);
    hasOrigin = true;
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
    }
    return at;
  });
  events.finish();
  if (spec.to === file.size) {
    // A bare list may lack its bracket, but an object may not.
    if (events.threads.pids.size === 0 && !stream.isTorn) report('truncated-file', 'the file holds no events', 0);
    else if (stream.isTorn || (spec.hasEnvelope && !envelope.isClosed))
      report('truncated-file', 'the file ends early', 0);
  } else if (stream.isTorn) events.onDamage();
  return { ...envelope.facts, path: file.path, pids: events.threads.pids };
}

export const chromeReader: Reader<Spec, null, Note> = {
  description: 'Chrome Trace Event JSON, also from PyTorch and DFTracer (.json, .pfw)',
  find: findChromeTraces,

  async plan(candidate, files, pieceBytes) {
    const tasks: Task<Spec>[][] = [];
    for (const [index, seen] of candidate.files.entries()) tasks.push(await tasksOf(seen, index, files, pieceBytes));
    return { tasks: tasks.flat(), shared: null };
  },

  read: (spec, _shared, files, builder) => readPiece(spec, files, builder),

  conclude(pidRecords, notes, _shared, candidate) {
    if (pidRecords.length === 0) throw new InputError(`${candidate.path}: no trace events were found in this JSON`);
    return { facts: NO_FACTS, ...gatherRanks(pidRecords, notes) };
  },
};
