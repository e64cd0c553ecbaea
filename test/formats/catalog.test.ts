import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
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
  expect(trace.processes.length).toBeGreaterThan(0);
  expect(trace.findings).toContainEqual(expect.objectContaining({ kind: 'truncated-file', file: 'run.tar' }));
});

test('gzip in several members and UTF-16 read like the plain file', async () => {
  const bytes = rankFile(1);
  const expected = callsOf(await loadTrace({ 'rank00001.trace': bytes }));
  const members = Buffer.concat([gzipSync(bytes.subarray(0, 999)), gzipSync(bytes.subarray(999))]);
  const utf16 = Buffer.from(`\ufeff${Buffer.from(bytes)}`, 'utf16le');
  for (const content of [members, utf16]) {
    expect(callsOf(await loadTrace({ 'rank00001.trace': content }, { chunkBytes: 101 }))).toEqual(expected);
  }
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
  [{ 'skel/rank00000.trace': '' }, /^skel\/rank00000.trace: no trace records/],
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
