// No event is lost, wherever a chunk ends, and what is not read is reported.
import { expect, test } from 'vitest';
import { Envelope } from '../../src/formats/chrome/envelope.ts';
import { EventRecord } from '../../src/formats/chrome/record.ts';
import { RecordStream } from '../../src/formats/json/record-stream.ts';
import { callsOf, loadTrace } from '../support/load.ts';
import { kindsOf } from './inputs.ts';

const ARGS = [
  { dims: [['float'], [], ['a "b"', '']], nested: { list: [{ key: 'x' }, { key: '}' }], empty: {} } },
  { text: 'ends in {', more: '{"key": 1}, "b": \\', unicode: 'größe ✓', word: null, flag: true },
  { negative: -12.5, exponent: 1e-9, big: 1234567890123, list: [1, [2, ']'], '['] },
];
const EVENTS = [...ARGS, ARGS[0]].map((args, ts) => ({ ph: 'X', name: `e${ts % 3}`, ts: ts + 1, dur: 1, args }));
const WHOLE = { schemaVersion: 1, traceEvents: EVENTS, distributedInfo: { rank: 0 } };
const SPELLINGS = {
  compact: JSON.stringify(WHOLE),
  indented: JSON.stringify(WHOLE, null, 2),
  'tabs and CRLF': JSON.stringify(WHOLE, null, '\t').replaceAll('\n', '\r\n'),
  'a line for each token': JSON.stringify(WHOLE, null, 1).replace(/\n +/g, '\n'),
  'objects that start a line': JSON.stringify(WHOLE).replaceAll('{"key":"', '\n{"key":"'),
  'space before commas': JSON.stringify(WHOLE, null, 1).replaceAll(',\n', ' \n,'),
};

/** The reader joins a chunk to what is left of the last, so the parser is given each cut directly. */
function recordsCutAt(list: Uint8Array, cut: number) {
  const record = new EventRecord();
  const records = [];
  const stream = new RecordStream(record, {
    onRecord: () =>
      records.push(
        record.wasRepaired ? 'repaired' : record.layout.types.map((_, field) => record.textOf(field)).join(),
      ),
    onDamage: () => records.push('damage'),
  });
  const used = stream.parse(list.slice(0, cut), false, true);
  if (!stream.isClosed) stream.parse(list.slice(used), true, true);
  return records;
}

test.each(Object.entries(SPELLINGS))('JSON, %s, reads the same when it is split at any byte', async (_, text) => {
  const bytes = new TextEncoder().encode(text);
  const list = bytes.subarray(new Envelope(false).parse(bytes));
  const whole = recordsCutAt(list, 0);
  expect(whole.map((record) => record.slice(0, 4))).toEqual(EVENTS.map(({ name }) => `X,${name}`));
  const wrongCuts = Array.from(list, (_, cut) => cut).filter(
    (cut) => recordsCutAt(list, cut).join('\n') !== whole.join('\n'),
  );
  expect(wrongCuts).toEqual([]);
  const trace = await loadTrace({ 't.json': text }, { chunkBytes: 1 });
  expect([callsOf(trace).length, trace.findings]).toEqual([EVENTS.length, []]);
});

const record = JSON.stringify(EVENTS[0]);

test.each([
  ['the tail of a longer file', `ame": "x", "ts": 4}, ${record}, ${record}]}`, 2],
  ['records', `\n${record}\n${record}\n${record}`, 3],
  ['a second file', SPELLINGS.indented, EVENTS.length],
  ['a line of a log', '\nsrun: error', 1],
])('%s after the closing brace is reported', async (_, tail, count) => {
  const trace = await loadTrace({ 't.json': SPELLINGS.compact + tail }, { chunkBytes: 7 });
  expect([callsOf(trace).length, trace.findings]).toMatchObject([EVENTS.length, [{ kind: 'skipped-records', count }]]);
});

test('without a header too, records outside the list are reported; padding is not', async () => {
  const kindsAfter = async (tail) => kindsOf(await loadTrace({ 'rank0.json': `{"traceEvents": [${record}]${tail}` }));
  expect(await kindsAfter(`}\n${record}\n`)).toEqual(['skipped-records']);
  expect(await kindsAfter(`, ${record}}`)).toEqual(['skipped-records']);
  expect(await kindsAfter('}\r\n\0\0\0')).toEqual([]);
  expect(await kindsAfter(`}\n{"traceEvents": [${record}]}`)).toEqual([]);
});
