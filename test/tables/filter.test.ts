import fc from 'fast-check';
import { expect, test } from 'vitest';
import { completionsAt, looksLikeFilter } from '../../src/protocol/filter/complete.ts';
import { matcherOf } from '../../src/protocol/filter/match.ts';
import { mistakeIn, parseFilter } from '../../src/protocol/filter/parse.ts';
import { quoted } from '../../src/protocol/filter/tokens.ts';
import { everyRow, rowsIn, sourceOf } from '../../src/protocol/rows/batch.ts';
import { FirstRows } from '../../src/protocol/rows/first-rows.ts';
import { RowGrouper } from '../../src/protocol/rows/group.ts';
import { batchOf, bytesColumn, durationColumn, labelColumn, textColumn } from '../../src/reports/columns.ts';
import { objectsOf } from './ask.ts';

type Row = [name: string, rank: number, bytes: number | null, durationNs: number, tag: number | null];

const COLUMNS = [
  textColumn('name', '', (row: Row) => row[0]),
  labelColumn('rank', '', (row: Row) => row[1]),
  bytesColumn('bytes', '', (row: Row) => row[2]),
  durationColumn('durationNs', '', (row: Row) => row[3]),
  labelColumn('tag', '', (row: Row) => row[4]),
];

const ROWS: Row[] = [
  ['MPI_Isend', 0, 1_000_000, 500, 7],
  ['MPI_Send', 3, 1_048_577, 2_000_000, 3],
  ['MPI_Irecv', 8, null, 1_999_999, null],
  ['say "and" (or not)', 5, 0, 4350, 0],
  ['', 4, 4350, 0, -1],
];

const passing = (filter: string, rows = ROWS) => [
  ...rowsIn(matcherOf(parseFilter(filter, COLUMNS))(sourceOf(batchOf(COLUMNS, rows)))),
];

test.each([
  ['', [0, 1, 2, 3, 4]],
  ['bytes > 1MiB and rank in 0-3,8', [1]],
  ['name ~ "MPI_I*" or durationNs >= 2ms', [0, 1, 2]],
  ['tag == 7', [0]],
  ['size>1000000', [1]],
  ['size >= 1 MB', [0, 1]],
  ['bytes = 4.35kB || duration == 4.35µs', [3, 4]],
  ['rank == 0 or rank == 3 and tag == 0', [0]],
  ['(rank == 0 OR rank == 3) AND NOT tag == 7', [1]],
  ['rank not in (0, 3 - 4)', [2, 3]],
  ['duration in 1-2ms', [1, 2]],
  ['duration in 1e-6s-5us', [3]],
  ['tag == -1', [4]],
  ['tag == rank', [1]],
  ['tag != 7', [1, 3, 4]],
  ['not tag == 7', [1, 2, 3, 4]],
  ['tag not in 0-5', [0, 4]],
  ['tag == null', [2]],
  ['name != ""', [0, 1, 2, 3]],
  ['name in MPI_Send, MPI_Irecv', [1, 2]],
  ['name !~ *_?send', [1, 2, 3]],
  ['name == “MPI_Send”', [1]],
  [String.raw`name == "say \"and\" (or not)"`, [3]],
  ['name ~ "MPI_S.nd"', []],
])('%s', (filter, expected) => expect(passing(filter)).toEqual(expected));

test.each([
  ['byts > 5', 'byts', 'there is no column "byts"; there are name, rank, bytes'],
  ['rank == 1 and bytes > 2ms', '2ms', 'bytes needs a size'],
  ['duration > 5MiB', '5MiB', 'durationNs needs a time'],
  ['rank == 1 rank == 2', 'rank', 'expected "and" or "or"'],
  ['not (rank == 1', '(', 'never closed'],
  ['rank == 1)', ')', 'never opened'],
  ['name == "MPI', '"MPI', 'quote is never closed'],
  ['rank in 0,5-2', '5-2', 'from low to high'],
  ['name > 3', '>', 'name is text'],
  ['rank ~ 3', '~', 'rank is a number'],
  ['rank == 1 and', '', 'expected the name of a column'],
  ['rank > process.exit(1)', 'process.exit', 'rank needs a number'],
  ['constructor == 1', 'constructor', 'there is no column'],
  [`${'('.repeat(50_000)}rank == 1`, '(', 'too many brackets'],
])('a mistake is pointed at: %#', (filter, culprit, problem) => {
  const mistake = mistakeIn(filter, COLUMNS);
  expect(mistake?.problem).toContain(problem);
  expect(filter.slice(mistake?.place.from, mistake?.place.to)).toBe(culprit);
});

test('any text is a filter or a mistake, and any name can be quoted', () => {
  const pieces = fc.constantFrom(...'name rank tag in not and or ( ) , - == < ~ 1 2ms " \\ * null'.split(' '), ' ');
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 12 }), fc.string({ unit: 'grapheme', minLength: 1 }), (parts, name) => {
      const text = parts.join(' ');
      if (!mistakeIn(text, COLUMNS))
        expect(passing(`not (${text.trim() || 'rank >= 0'})`).length + passing(text).length).toBe(ROWS.length);
      expect(
        passing(`name == ${quoted(name)}`, [
          [name, 0, 0, 0, 0],
          [`${name}x`, 0, 0, 0, 0],
        ]),
      ).toEqual([0]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a pattern of many stars is answered', () => {
  expect(passing(`name ~ "${'*a'.repeat(40)}b"`, [['a'.repeat(5000), 0, 0, 0, 0]])).toEqual([]);
});

test('completes columns and names, and tells a filter from words', () => {
  const options = (text: string) =>
    completionsAt(text, text.length, COLUMNS, () => ['MPI_Send', 'write']).options.map((option) => option.text);
  expect(['rank == 1 and (du', 'name == "mpi_', 'rank == ', 'rank'].map(options)).toEqual([
    ['durationNs'],
    ['"MPI_Send"'],
    [],
    [],
  ]);
  expect(['size>1', 'not (rank not in 1)', 'MPI_Send', '/tmp/a b', 'not', '('].map(looksLikeFilter)).toEqual([
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});

const anyRows = fc.array(
  fc.tuple(fc.constantFrom('a', 'b10', 'b9', ''), fc.nat(3), fc.option(fc.nat(50)), fc.nat(1000), fc.option(fc.nat(2))),
  { maxLength: 60, size: 'max' },
);

function poured(sink, batches) {
  for (const batch of batches) sink.add(sourceOf(batch), rowsIn(everyRow(batch.count)));
  return sink.finish();
}

test('groups of the groups of pieces are the plain groups', () => {
  fc.assert(
    fc.property(anyRows, anyRows, (some, more) => {
      const keys = ['name', 'tag'];
      const { columns } = new RowGrouper(COLUMNS, keys);
      const pieces = [some, more].map((rows) => poured(new RowGrouper(COLUMNS, keys), [batchOf(COLUMNS, rows)]));
      const groups = objectsOf(columns, poured(new RowGrouper(columns, keys), pieces));
      const all = [...some, ...more];
      expect(groups).toHaveLength(new Set(all.map((row) => `${row[0]} ${row[4]}`)).size);
      for (const group of groups) {
        const own = all.filter((row) => row[0] === (group.name ?? '') && row[4] === group.tag);
        const sumOf = (at: 2 | 3) =>
          own.reduce((sum: number | null, row) => (row[at] === null ? sum : (sum ?? 0) + row[at]), null);
        expect(group).toMatchObject({ count: own.length, bytes: sumOf(2), durationNs: sumOf(3) });
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('the first rows in an order are those of a full sort', () => {
  const order = fc.record({ column: fc.constantFrom('name', 'bytes'), isDescending: fc.boolean() });
  fc.assert(
    fc.property(fc.array(anyRows, { maxLength: 4 }), order, fc.integer({ min: 1, max: 9 }), (pieces, by, most) => {
      const first = poured(
        new FirstRows(COLUMNS, most, by),
        pieces.map((rows) => batchOf(COLUMNS, rows)),
      );
      const keyOf = (row) =>
        row.name === null && by.column === 'name'
          ? null
          : by.column === 'name'
            ? ['a', 'b9', 'b10'].indexOf(row.name)
            : row.bytes;
      const all = objectsOf(COLUMNS, batchOf(COLUMNS, pieces.flat()));
      const sorted = all
        .filter((row) => keyOf(row) !== null)
        .sort((a, b) => (by.isDescending ? -1 : 1) * (keyOf(a) - keyOf(b)));
      expect(objectsOf(COLUMNS, first)).toEqual(
        [...sorted, ...all.filter((row) => keyOf(row) === null)].slice(0, most),
      );
    }),
    { seed: 1, numRuns: 80 },
  );
});
