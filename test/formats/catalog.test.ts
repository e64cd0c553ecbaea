import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { nodeStorage } from '../../src/cli/node-storage.ts';
import { unpackArchive } from '../../src/formats/files/archives.ts';
import { collect, Files } from '../../src/formats/files/files.ts';
import { sniff } from '../../src/formats/files/sniff.ts';
import { callsOf, filesOf, fixture, loadTrace, scratchFolder, testEngine } from '../support/load.ts';

const RING = fixture('recorded/tau-skel/ring-2020/skel');
const rankFile = (rank: number) => new Uint8Array(readFileSync(join(RING, `rank0000${rank}.trace`)));

function tarOf(format: string, ...flags: string[]) {
  const folder = scratchFolder();
  const long = `${'a long name é '.repeat(6)}/${'x'.repeat(60)}`;
  cpSync(RING, join(folder, long, 'skel'), { recursive: true });
  return new Uint8Array(
    execFileSync('tar', ['-C', folder, `--format=${format}`, '--sort=name', ...flags, '-cf', '-', '.']),
  );
}

test.each(['gnu', 'pax', 'ustar'])('a %s tar with long names reads like the folder, packed or not', async (format) => {
  const expected = callsOf(await loadTrace(RING));
  expect(callsOf(await loadTrace({ 'run.tar': tarOf(format) }, { chunkBytes: 333 }))).toEqual(expected);
  const packed = await loadTrace({ 'run.tgz': tarOf(format, '-z') });
  expect([callsOf(packed), packed.title.length > 150]).toEqual([expected, true]);
});

test.each([['--format=gnu'], ['--format=pax'], ['--format=pax', '--sparse-version=0.1'], ['--format=pax', '-z']])(
  'a member with holes has its bytes in their places: tar -S %s %s',
  async (...flags) => {
    const folder = scratchFolder();
    const path = join(folder, 'holes');
    writeFileSync(path, '');
    for (const size of [1 << 16, 1 << 18, 1 << 20]) {
      writeFileSync(path, rankFile(0), { flag: 'a' });
      truncateSync(path, size);
    }
    execFileSync('tar', ['-S', '--hole-detection=raw', ...flags, '-cf', 'run.tar', 'holes'], { cwd: folder });
    const files = new Files(nodeStorage);
    const { seen } = await sniff(filesOf(join(folder, 'run.tar')), files);
    const { members, damage } = await unpackArchive(seen[0], files);
    expect([members.map((member) => member.path), damage]).toEqual([['run.tar/holes'], []]);
    for (const [from, to] of [
      [0, 1 << 20],
      [100, 70_000],
      [60_000, 60_010],
    ]) {
      const bytes = await collect(files.range(members[0], from, to));
      expect(readFileSync(path).subarray(from, to).equals(bytes)).toBe(true);
    }
  },
);

test('a zip may hold a tar.gz, and its own members may be stored, deflated or gzipped', async () => {
  const expected = callsOf(await loadTrace(RING));
  expect(callsOf(await loadTrace({ 'outer.zip': zipSync({ 'run.tar.gz': tarOf('gnu', '-z') }) }))).toEqual(expected);
  const members = {
    'skel\\rank00000.trace': [rankFile(0), { level: 0 }],
    'skel\\rank00001.trace': rankFile(1),
    'skel\\rank00002.trace.gz': gzipSync(rankFile(2)),
    'skel\\rank00003.trace': rankFile(3),
    '__MACOSX/skel/._rank00003.trace': new Uint8Array(80),
  };
  expect(callsOf(await loadTrace({ 'run.zip': zipSync(members) }))).toEqual(expected);
});

test('a cut archive gives the ranks before the cut, and a finding that names it', async () => {
  const tar = tarOf('gnu');
  const trace = await loadTrace({ 'run.tar': tar.subarray(0, Math.floor(tar.length * 0.45)) });
  expect(trace.processes.map(({ rank }) => rank)).toEqual([0, 1]);
  expect(trace.findings).toContainEqual(expect.objectContaining({ kind: 'truncated-file', file: 'run.tar' }));
});

test('gzip in several members, or padded with zeros, reads like the plain file', async () => {
  const bytes = rankFile(1);
  const expected = callsOf(await loadTrace({ 'rank00001.trace': bytes }));
  const members = Buffer.concat([gzipSync(bytes.subarray(0, 999)), gzipSync(bytes.subarray(999))]);
  const padded = [1, 3, 4, 10_000].map((zeros) => Buffer.concat([members, Buffer.alloc(zeros)]));
  for (const content of [members, ...padded]) {
    const { findings } = await loadTrace({ 'rank00000.trace': content }, { chunkBytes: 101 });
    expect(findings.map(({ kind }) => kind)).not.toContain('truncated-file');
    expect(callsOf(await loadTrace({ 'rank00001.trace': content }, { chunkBytes: 101 }))).toEqual(expected);
  }
});

test('a damaged tar header costs only the members after it', async () => {
  const tar = Buffer.from(tarOf('ustar'));
  const at = tar.indexOf('rank00002.trace') & ~511;
  const trace = await loadTrace({ 'run.tar': tar.fill('7', at, at + 512) });
  expect(trace.processes.map(({ rank }) => rank)).toEqual([0, 1]);
  expect(trace.findings).toContainEqual(expect.objectContaining({ kind: 'truncated-file', file: 'run.tar' }));
});

test('a byte that is not UTF-8 keeps its record', async () => {
  const text = Buffer.from(rankFile(0)).toString('latin1').replaceAll('MPI_Barrier', 'caf\xe9');
  const calls = callsOf(await loadTrace({ 'rank00000.trace': Buffer.from(text, 'latin1') }));
  const whole = callsOf(await loadTrace({ 'rank00000.trace': rankFile(0) }));
  expect(calls.map(({ name }) => name)).toEqual(whole.map(({ name }) => name.replace('MPI_Barrier', 'caf\ufffd')));
});

test('a gzip file with a flipped bit is reported, not trusted', async () => {
  const packed = gzipSync(rankFile(1), { level: 0 });
  packed[Buffer.from(packed).indexOf('"duration": 533') + 12] ^= 1;
  const { findings } = await loadTrace({ 'rank00000.trace.gz': packed });
  expect(findings).toContainEqual(
    expect.objectContaining({ message: expect.stringMatching(/rank00000.trace.gz.*checksum/) }),
  );
});

test.each([
  [
    { 'run/notes.txt': 'hello', 'run/empty.dat': '' },
    /^run: no trace found in 2 files: empty.dat \(empty\), notes.txt\. .*TAU skel/,
  ],
  [{ 'run.zip': zipSync({ 'rank00000.trace': rankFile(0) }).subarray(0, 300) }, /^run.zip: .*cut short/],
  [{ 'run.tar.xz': new Uint8Array([0xfd, 0x37, 0x7a, 0x58, 0x5a, 0]) }, /run.tar.xz is packed with xz/],
  [
    { 'rank00000.trace': Buffer.from(`\ufeff${Buffer.from(rankFile(0))}`, 'utf16le') },
    /rank00000.trace is UTF-16.*iconv/,
  ],
  [{ 'a.cali': Buffer.from('\ufeff__rec=node,id=20', 'utf16le') }, /a.cali is UTF-16.*iconv/],
  [{ 'r.nsys-rep': 'NVIDIA Tegra Profiler Report 2' }, /r.nsys-rep is an Nsight Systems report/],
  [{ 'r.pftrace': Uint8Array.of(10, 2, 8, 1) }, /r.pftrace is a Perfetto protobuf.*traceconv json/],
  [{ 'run/tautrace.0.0.0.trc': '\0\0', 'run/events.0.edf': '9 dynamic_trace_events' }, /TAU.*tau_trace2json/],
  [{ 'host.xplane.pb': Uint8Array.of(10, 2, 8, 1) }, /XPlane.*trace.json.gz/],
  [{ '77_results.db': 'SQLite format 3\0' }, /rocprofv3.*rocpd convert/],
  [{ '77_results.json': '{"rocprofiler-sdk-tool":[{"metadata":{"pid":77}}]}' }, /rocprofv3.*otf2/],
  [{ log: '3.41\0\0\0\x0075d\0\0\0\0\0' }, /log is a Darshan log/],
  [{ 't.json': 'saving the trace\n{"traceEvents": []}' }, /t.json has other text before its JSON/],
  [{ 't.json': '[]' }, /^t.json: .*empty/],
  [{ 't.prv': '#Paraver (1/1/26 at 1:00):0_ns:0:1:2(1:1,1:1)\n' }, /^t.prv: .*empty/],
  [{ 't.cali': '__rec=node,id=20,attr=8,data=x\n' }, /^t.cali: .*empty/],
  [{ 'skel/rank00000.trace': '[\n]\n' }, /rank00000.trace: .*empty/],
  [{ 'skel/rank00000.trace': '' }, /^skel\/rank00000.trace: the trace is empty/],
])('what cannot be read is refused by name and cause: %#', async (files, message) => {
  await expect(loadTrace(files)).rejects.toThrow(message);
});

test('two runs are offered as a choice, and a copied rank keeps a row of its own', async () => {
  const files = {
    'all/a/rank00000.trace': rankFile(0),
    'all/b/rank00000.trace': rankFile(1),
    'all/b/rank00000 (1).trace': rankFile(1),
  };
  const result = await testEngine().open(filesOf(files)).opened;
  expect(result).toMatchObject({ outcome: 'choose', choices: [{ path: 'all/a' }, { path: 'all/b', fileCount: 2 }] });
  const trace = await loadTrace(files, { choice: result.choices[1] });
  expect(trace.processes.map(({ rank }) => rank)).toEqual([0, 0]);
  expect(trace.findings).toContainEqual(expect.objectContaining({ kind: 'duplicate-rank', ranks: [0] }));
});
