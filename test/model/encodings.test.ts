import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatDuration, formatRanks, parseDuration, parseRanks } from '../../src/base/units.ts';
import { ArgWriter, decodeArgs } from '../../src/model/args.ts';
import { narrow, packColumns, unpackColumns } from '../../src/model/columns.ts';
import { decodeWire, encodeWire } from '../../src/protocol/wire.ts';

const anyNumber = fc.oneof(
  fc.integer({ min: -200, max: 200 }),
  fc.integer(),
  fc.maxSafeInteger(),
  fc.double().map((value) => value + 0),
);

test('a packed column gives back its values', () => {
  fc.assert(
    fc.property(fc.array(fc.array(anyNumber)), (columns) => {
      const page = packColumns(columns.map((values) => narrow(new Float64Array(values))));
      expect(unpackColumns(page).map((values) => [...values])).toEqual(columns);
    }),
    { seed: 3 },
  );
});

test.each([
  [127, 1],
  [-128, 1],
  [128, 2],
  [-32_768, 2],
  [32_768, 4],
  [-(2 ** 31), 4],
  [2 ** 31, 8],
  [0.5, 8],
])('%d is packed in %d bytes', (value, bytes) => {
  const [column] = unpackColumns(packColumns([narrow(new Float64Array([1, value]))]));
  expect([column.BYTES_PER_ELEMENT, column[1]]).toEqual([bytes, value]);
});

test('arguments give back their numbers and texts', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(anyNumber, fc.string({ unit: 'grapheme' }))), (values) => {
      const writer = new ArgWriter();
      for (const value of values) {
        if (typeof value === 'number') writer.number(1, value);
        else writer.text(1, value);
      }
      expect(decodeArgs(writer.bytes, 0, writer.length, ['', 'key']).map(({ value }) => value)).toEqual(values);
    }),
    { seed: 4 },
  );
});

test('the wire keeps what JSON would lose, and names that look like its own marks', () => {
  const value = {
    numbers: [NaN, Infinity, -Infinity, 0.1],
    arrays: [new Float32Array([1.5, NaN]), new Uint8ClampedArray([1, 2, 3]).subarray(1), new Int32Array(0)],
    map: new Map([[1, { inner: new Float64Array([2 ** 60]) }]]),
    calls: Object.fromEntries([
      ['__proto__', 1],
      ['\u0000', ['number', '7']],
    ]),
  };
  const decoded = decodeWire(encodeWire(value));
  expect(decoded).toEqual(value);
  expect(Object.keys(decoded.calls)).toEqual(['__proto__', '\u0000']);
});

test('rank lists read as people write them', () => {
  expect([0, 1, 2, 3, 4, 8, 9].filter(parseRanks(' 0 - 2, 8 '))).toEqual([0, 1, 2, 8]);
  expect(parseRanks('4-')(16_383)).toBe(true);
  expect(formatRanks([8, 0, 1, 2, 3])).toBe('0-3,8');
  for (const bad of ['3-1', 'all', '1;2', '-4']) expect(() => parseRanks(bad)).toThrow(/write them like 0-3,8/);
});

test('times need a unit', () => {
  expect(['1.5s', '200ms', '40us', '40 µs', '7ns', '0', '2min'].map(parseDuration)).toEqual([
    1.5e9, 2e8, 4e4, 4e4, 7, 0, 12e10,
  ]);
  for (const bad of ['15', '1,5s', 'soon', '-1s']) expect(() => parseDuration(bad)).toThrow(/is not a time/);
  expect([0, 999, 999_900, 1_320_465_883].map(formatDuration)).toEqual(['0 ns', '999 ns', '1 ms', '1.32 s']);
});
