// What OTF2's own reader says of an archive, in the shape in which the tests see ours.
import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { NO_PEER, NULL_PEER, OpKind, SELF_COMM, WORLD_COMM } from '../../src/model/ops.ts';
import { communicatorOf } from '../../src/model/trace.ts';
import { callsOf, loadTrace, pointsOf } from '../support/load.ts';

const print = (...args: string[]) =>
  execFileSync('otf2-print', args, { encoding: 'utf8', maxBuffer: 1 << 28, stdio: ['ignore', 'pipe', 'ignore'] });

const OPS = new Map([
  ['MPI_SEND', OpKind.send],
  ['MPI_ISEND', OpKind.send],
  ['MPI_RECV', OpKind.received],
  ['MPI_IRECV', OpKind.received],
  ['MPI_IRECV_REQUEST', OpKind.receivePosted],
  ['MPI_ISEND_COMPLETE', OpKind.completed],
  ['MPI_REQUEST_CANCELLED', OpKind.cancelled],
  ['MPI_COLLECTIVE_END', OpKind.collective],
]);

function opOf(kind: number, text: string) {
  const number = (key: string) => Number(new RegExp(`(?:${key}): (\\d+)`).exec(text)?.[1] ?? Number.NaN);
  const peer = number('Receiver|Sender|Root');
  const request = number('Request') + 2 || 0;
  if (kind === OpKind.receivePosted || kind === OpKind.completed || kind === OpKind.cancelled) return { kind, request };
  const bytes = kind === OpKind.collective ? Math.max(number('Sent'), number('Received')) : number('Length');
  const commName = /Communicator: "([^"]+)"/.exec(text)?.[1];
  const place = Number.isNaN(peer) ? NO_PEER : peer >= 2 ** 31 ? NULL_PEER : peer;
  return { kind, peer: place, tag: number('Tag') || 0, bytes, request, ...(commName ? { commName } : {}) };
}

function printed(anchor: string) {
  const [, rate, start] = /Ticks per Seconds: (\d+), Global Offset: (\d+)/.exec(print('-G', anchor)) as string[];
  const nsOf = (ticks: string) => Number(((BigInt(ticks) - BigInt(start)) * 10n ** 12n) / BigInt(rate)) / 1000;
  type Call = { name: string; startNs: number; endNs: number; ops: object[] };
  const locations = new Map<string, { calls: Call[]; open: Call[]; samples: [string, number, number][] }>();
  for (const line of print(anchor).split('\n')) {
    const [, event, id, ticks, text] = /^([A-Z_]+) +(\d+) +(\d+) *(.*)$/.exec(line) ?? [];
    if (!event) continue;
    const location = locations.get(id) ?? { calls: [], open: [], samples: [] };
    locations.set(id, location);
    const kind = OPS.get(event);
    if (event === 'ENTER') {
      const call = {
        name: /Region: "(.*)" </.exec(text)?.[1] as string,
        startNs: nsOf(ticks),
        endNs: Number.NaN,
        ops: [],
      };
      location.calls.push(call);
      location.open.push(call);
    } else if (event === 'LEAVE') {
      // EZTrace leaves its last two regions in the order in which it entered them.
      const place = location.open.findLastIndex(({ name }) => text.includes(`"${name}"`));
      location.open.splice(place, 1)[0].endNs = nsOf(ticks);
    } else if (kind !== undefined && !/Operation: (DESTROY|DEALLOCATE|ALLOCATE)/.test(text))
      location.open.at(-1)?.ops.push(opOf(kind, text));
    for (const [, name, value] of event === 'METRIC' ? text.matchAll(/\("([^"]+)" <\d+>; \w+; ([^)]+)\)/g) : []) {
      location.samples.push([name, nsOf(ticks), Number(value)]);
    }
  }
  return locations;
}

/** Compares every call, message record and metric sample. Gives the number of calls. */
export async function expectSameAsOtf2Print(anchor: string) {
  const trace = await loadTrace(anchor);
  const originNs = Number(trace.originNs);
  const [calls, points] = [callsOf(trace), pointsOf(trace)];
  const expectTime = (ours: number, theirs: number) => {
    if (!(Math.abs(ours + originNs - theirs) <= 0.501)) expect(ours + originNs).toBe(theirs);
  };
  const locations = printed(anchor);
  expect(trace.lanes.map(({ key }) => key).sort()).toEqual([...locations.keys()].sort());
  for (const lane of trace.lanes) {
    const { calls: theirs, samples } = locations.get(lane.key) ?? { calls: [], samples: [] };
    const ours = calls.filter(({ thread, name }) => thread === lane.key && name !== 'Trace buffer flush');
    const nameOf = (comm: number) =>
      ({ [WORLD_COMM]: 'MPI_COMM_WORLD', [SELF_COMM]: 'MPI_COMM_SELF' })[comm] ??
      communicatorOf(trace, trace.processes[lane.process], comm)?.label;
    expect(ours.map(({ name }) => name)).toEqual(theirs.map(({ name }) => name));
    ours.forEach(({ startNs, durationNs }, row) => {
      expectTime(startNs, theirs[row].startNs);
      if (Number.isNaN(theirs[row].endNs))
        expect(lane.openCalls.map((call) => call.startNs + lane.shiftNs)).toContain(startNs);
      else expectTime(startNs + durationNs, theirs[row].endNs);
    });
    const messageOps = ours.map(({ ops }) =>
      ops.filter((op) => !('path' in op)).map((op) => ({ ...op, commName: nameOf(op.comm as number) })),
    );
    expect(messageOps).toMatchObject(theirs.map(({ ops }) => ops));
    const counted = points.filter(({ thread, kind }) => thread === lane.key && kind === 'counter');
    expect(counted).toHaveLength(samples.length);
    for (const [name, timeNs, value] of samples) {
      const [sample] = counted.splice(
        counted.findIndex((point) => point.name.startsWith(name)),
        1,
      );
      expect(sample.value).toBeCloseTo(value, 4);
      expectTime(sample.timeNs, timeNs);
    }
  }
  return calls.length;
}
