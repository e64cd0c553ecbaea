// Every limit in docs/formats.md.
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { summaryJson } from '../../src/cli/summary-json.ts';
import { loadTrace, openEngine } from '../support/load.ts';
import { kindsOf } from './inputs.ts';

const PRV = '#Paraver (1/1/26 at 1:00):9_ns:0:1:1(1:1)\n';
const DAY_US = 86_400e6;
const slices = (list: object[]) => ({
  't.json': JSON.stringify(list.map((own) => ({ ph: 'X', name: 'a', pid: 0, tid: 0, ts: 1, dur: 5, ...own }))),
});

test.each([
  ['t.prv', `${PRV}2:1:1:1:1:1`, '\n'],
  ['t.cali', '__rec=node,id=20,attr=8,data=', '\n'],
  ['t.json', '[{"ph": "X", "ts": 1, "name": "', '"}]'],
])('%s: a whole record of 65 MiB is refused', async (name, start, end) => {
  const bytes = Buffer.alloc(65 << 20, '1');
  bytes.write(start);
  bytes.write(end, bytes.length - end.length);
  await expect(loadTrace({ [name]: bytes })).rejects.toThrow(`${name}: a record is longer than 64 MiB`);
});

test('a file that unpacks to a thousand times its size is refused', async () => {
  const blanks = gzipSync(Buffer.alloc(16 << 20, '\n'));
  const bomb = Buffer.concat([gzipSync(`${PRV}2:1:1:1:1:1:5:5\n`), ...new Array(18).fill(blanks)]);
  await expect(loadTrace({ 't.prv.gz': bomb })).rejects.toThrow(/t.prv.gz: unpacks to more than/);
});

test('103 days are drawn, a stray time beyond 104 is kept off the axis, and a longer span is refused', async () => {
  const at = (...days: number[]) => loadTrace(slices(days.map((day) => ({ ts: 17e14 + day * DAY_US }))));
  const [{ fromNs, toNs }] = (await at(0, 103)).lanes;
  expect(toNs - fromNs).toBe(103 * DAY_US * 1000 + 5000);
  expect(kindsOf(await at(0, 105))).toContain('suspect-times');
  await expect(at(0, 52, -53)).rejects.toThrow('t.json: its events span more than 104 days');
});

test('more ranks than the limit are refused', async () => {
  const count = (1 << 18) + 1;
  const header = `#Paraver (1/1/26 at 1:00):9_ns:0:1:${count}(${new Array(count).fill('1:1')})\n`;
  await expect(loadTrace({ 't.prv': header })).rejects.toThrow('t.prv: it has more than 262,144 ranks');
});

test('the summary keeps a value only where a rank has the name, and its JSON has them all', async () => {
  const own = Array.from({ length: 1200 }, (_, i) => ({ pid: i >> 2, name: `"${i}`, ts: 10 * i }));
  const trace = await openEngine(slices(own));
  const sparse = await trace.query('sparseSummary', null);
  expect(new Set(Object.values(sparse.calls).map(({ count }) => count.size))).toEqual(new Set([1]));
  const pieces = [...summaryJson(sparse)];
  expect(pieces.length).toBeGreaterThan(10);
  expect(pieces.join('')).toBe(`${JSON.stringify(await trace.query('summary', null))}\n`);
});
