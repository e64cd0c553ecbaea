import { groupBy } from '../../base/maps.ts';
import { PartBuilder } from '../../model/part-builder.ts';
import { textOf } from '../files/byte-strings.ts';
import { collect, type Files, untilDamaged } from '../files/files.ts';
import { lineEndAt } from '../files/lines.ts';
import { type Piece, splitFile, textOfPiece } from '../files/split.ts';
import type { Candidate, Reader, SeenFile } from '../reader.ts';
import { concludeParaver } from './conclude.ts';
import { HEADER_START, readHeader } from './header.ts';
import { parsePcf, parseRow } from './labels.ts';
import { type Definitions, processOfRank, RecordParser, type Tally } from './records.ts';

function isTrace(seen: SeenFile): boolean {
  return HEADER_START.test(seen.headText.slice(0, 256));
}

function candidatesAmong(namesakes: SeenFile[]): Candidate[] {
  const companions = namesakes.filter((seen) => !isTrace(seen) && !seen.name.endsWith('.prv'));
  const traces = namesakes.filter(isTrace);
  if (traces.length > 0) {
    return traces.map((seen) => ({ format: 'paraver', path: seen.file.path, files: [seen, ...companions] }));
  }
  const broken = namesakes.find((seen) => seen.name.endsWith('.prv'));
  const { path } = (broken ?? companions[0]).file;
  const cause = !broken
    ? 'it only holds the labels of a Paraver trace; open it together with the .prv file of the same name'
    : broken.file.size === 0
      ? 'the file is empty'
      : 'it does not start with a #Paraver header line';
  return [{ format: 'paraver', path, files: namesakes, refusal: `${path}: ${cause}` }];
}

/** Labels are optional, so a damaged file of them costs only what it would have named. */
async function companionText(
  candidate: Candidate,
  ending: string,
  files: Files,
  builder: PartBuilder,
): Promise<string> {
  const file = candidate.files.slice(1).find((seen) => seen.name.endsWith(ending))?.file;
  return file ? textOf(await collect(untilDamaged(files.text(file), file, builder))) : '';
}

function nextLineIn(bytes: Uint8Array): number {
  const end = lineEndAt(bytes, 0);
  return end < bytes.length ? end + 1 : -1;
}

export const paraverReader: Reader<Piece, Definitions, Tally> = {
  description: 'Paraver (.prv or .prv.gz, with its .pcf and .row)',

  find(files) {
    const ours = files.filter((seen) => /\.(prv|pcf|row)$/.test(seen.name) || isTrace(seen));
    const namesakes = groupBy(ours, (seen) => `${seen.folder}/${seen.name.replace(/\.[^.]*$/, '')}`);
    return [...namesakes.values()].flatMap(candidatesAmong);
  },

  async plan(candidate, files, pieceBytes) {
    const [trace] = candidate.files;
    const header = await readHeader(files.text(trace.file), trace.file.path);
    const builder = new PartBuilder();
    const labels = parsePcf(await companionText(candidate, '.pcf', files, builder));
    const levels = parseRow(await companionText(candidate, '.row', files, builder));
    const pieces = await splitFile(trace, files, pieceBytes, nextLineIn);
    const shared = { header, labels, levels, damage: builder.finish().damage };
    return {
      tasks: pieces.map((spec) => ({ spec, bytes: spec.to - spec.from, group: trace.file.path })),
      shared,
      worldSize: header.nodes.length,
    };
  },

  async read(piece, definitions, files, builder) {
    // Every task has a row, even one without records.
    const declared = piece.from === 0 ? definitions.header.nodes.length : 0;
    for (let rank = 0; rank < declared; rank++) processOfRank(builder, rank, piece.file.path);
    for (const { kind, cause, file } of piece.from === 0 ? definitions.damage : [])
      builder.damage(kind, cause, { file }, 0);
    const parser = new RecordParser(piece, definitions, builder);
    await parser.parse(untilDamaged(textOfPiece(piece, files), piece.file, builder));
    return parser.tally();
  },

  conclude: (processes, tallies, definitions, candidate) =>
    concludeParaver(processes, tallies, definitions, candidate.path),
};
