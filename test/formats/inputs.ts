import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { listFiles } from '../../src/cli/list-files.ts';
import type { Trace } from '../../src/model/trace.ts';
import { generateInto } from '../bench/generate/generated.ts';
import { callsOf, fixture, pointsOf, scratchFolder } from '../support/load.ts';

export type Contents = Record<string, Buffer>;

export function contentsAt(path: string): Contents {
  const files = listFiles(path).filter((file) => basename(file.path) !== 'expected.json');
  return Object.fromEntries(files.map((file) => [file.path, readFileSync(file.source)]));
}

export const fixtureContents = (path: string) => contentsAt(fixture(path));

/** The benchmarks' program in one of their formats, in a folder that is removed after the test. */
export async function generatedFolder(format: string, ranks: number, calls: number) {
  const folder = `${scratchFolder()}/run`;
  await generateInto(format, ranks, calls, folder);
  return folder;
}

export function mapFiles(contents: Contents, change: (path: string, bytes: Buffer) => [string, Buffer]): Contents {
  return Object.fromEntries(Object.entries(contents).map(([path, bytes]) => change(path, bytes)));
}

export const kindsOf = (trace: Trace) => trace.findings.map(({ kind }) => kind);

/** All that was read, without what depends on where a record lies in its file. */
export function contentOf(trace: Trace) {
  const calls = callsOf(trace).map((call) => ({ ...call, ops: call.ops.map(({ request, ...op }) => op) }));
  const rows = trace.processes.map(({ rank, host, lanes }) => [rank, host, lanes.map(({ label }) => label)]);
  return { format: trace.format, rows, calls, points: pointsOf(trace), findings: kindsOf(trace), facts: trace.facts };
}

/** `rank thread name start+duration`, for tests that write their trace in a few lines. */
export function briefOf(trace: Trace) {
  return callsOf(trace).map(
    ({ rank, thread, name, startNs, durationNs }) => `${rank} ${thread.trim()} ${name} ${startNs}+${durationNs}`,
  );
}

/** A paired send and receive, like the ends of a flow, must have the same number. */
export function pairsOf(trace: Trace, outKind: number, inKind: number) {
  const ends = callsOf(trace).flatMap((call) => call.ops.map((op) => ({ ...op, call: `${call.rank} ${call.name}` })));
  const targets = new Map(ends.filter(({ kind }) => kind === inKind).map(({ request, call }) => [request, call]));
  return ends.filter(({ kind }) => kind === outKind).map(({ request, call }) => `${call} > ${targets.get(request)}`);
}

/** A .cali file. Each event is its attributes and values, all stored in the record itself. */
export function cali(events: Record<string, string | number>[]) {
  const ids = new Map<string, number>();
  const lines = events.flatMap((event) => {
    const fresh = Object.keys(event).filter((name) => !ids.has(name));
    for (const name of fresh) ids.set(name, 20 + ids.size);
    const nodes = fresh.map(
      (name) => `__rec=node,id=${ids.get(name)},attr=8,data=${name},parent=${typeof event[name] === 'number' ? 1 : 3}`,
    );
    return [
      ...nodes,
      `__rec=ctx,attr=${Object.keys(event)
        .map((name) => ids.get(name))
        .join('=')},data=${Object.values(event).join('=')}`,
    ];
  });
  return `${lines.join('\n')}\n__rec=globals\n`;
}
