import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeText } from './text-file.ts';
import { CALLS_PER_STEP, type Call, forEachCall } from './workload.ts';

/** Extrae's event type, value and state for each call. */
const CODES = new Map([
  ['MPI_Isend', [50000001, 3, 10]],
  ['MPI_Irecv', [50000001, 4, 11]],
  ['MPI_Waitall', [50000001, 6, 8]],
  ['MPI_Bcast', [50000002, 7, 13]],
  ['MPI_Barrier', [50000002, 8, 13]],
  ['MPI_Allreduce', [50000002, 10, 13]],
  ['write', [40000004, 2, 12]],
]);
const FILE_NAME = 40000059;

function detailsOf(call: Call, rank: number) {
  if (call.kind === 'write') return `:40000011:${call.bytes}:${FILE_NAME}:${rank + 1}`;
  if (call.kind !== 'collective') return '';
  return `:50100001:${call.bytes}:50100002:${call.bytes}:50100004:1${call.root === rank ? ':50100003:1' : ''}`;
}

/** Start and end of every call, in nanoseconds. A .prv is in time order, so all ranks are needed at once. */
function collect(ranks: number, events: number) {
  return Array.from({ length: ranks }, (_, rank) => {
    const calls: {
      name: string;
      startNs: number;
      endNs: number;
      details: string;
      peer: number;
      tag: number;
      bytes: number;
    }[] = [];
    forEachCall(rank, ranks, events, (call) => {
      const { name, startUs, durationUs, peer, tag, bytes } = call;
      const details = detailsOf(call, rank);
      calls.push({ name, startNs: startUs * 1000, endNs: (startUs + durationUs) * 1000, details, peer, tag, bytes });
    });
    return calls;
  });
}

function pcfText(ranks: number) {
  const blocks = [...CODES].map(([name, [type, value]]) => [type, `${value} ${name}`] as const);
  const files = Array.from(
    { length: ranks },
    (_, rank) => [FILE_NAME, `${rank + 1} checkpoint/rank${rank}.h5`] as const,
  );
  return [50000001, 50000002, 40000004, FILE_NAME]
    .map((type) => {
      const values = [...blocks, ...files].filter(([own]) => own === type).map(([, line]) => line);
      return `EVENT_TYPE\n0 ${type} Type ${type}\nVALUES\n${values.join('\n')}\n\n`;
    })
    .join('');
}

export function generate(ranks: number, events: number, folder: string) {
  const all = collect(ranks, events);
  const tasks = all.map((_, rank) => rank + 1);
  const endNs = all.reduce((last, calls) => Math.max(last, calls[calls.length - 1].endNs), 0);
  const where = (rank: number) => `${rank + 1}:1:${rank + 1}:1`;
  writeFileSync(join(folder, 'trace.pcf'), pcfText(ranks));
  writeText(join(folder, 'trace.prv'), (write) => {
    write(`#Paraver (01/01/2026 at 00:00):${endNs}_ns:1(${ranks}):1:${ranks}(${tasks.map(() => '1:1')}),1\n`);
    write(`c:1:1:${ranks}:${tasks.join(':')}\n`);
    for (let first = 0; first < all[0].length; first += CALLS_PER_STEP) {
      const lines: [number, string][] = [];
      all.forEach((calls, rank) => {
        for (let index = first; index < first + CALLS_PER_STEP; index++) {
          const { name, startNs, endNs, details, peer, tag, bytes } = calls[index];
          const [type, value, state] = CODES.get(name) as number[];
          lines.push([
            startNs,
            `1:${where(rank)}:${startNs}:${endNs}:${state}\n2:${where(rank)}:${startNs}:${type}:${value}${details}\n`,
          ]);
          const running = index + 1 < calls.length ? `1:${where(rank)}:${endNs}:${calls[index + 1].startNs}:1\n` : '';
          lines.push([endNs, `${running}2:${where(rank)}:${endNs}:${type}:0\n`]);
          if (name !== 'MPI_Isend') continue;
          const [posted, wait] = [all[peer][first + tag - 1], all[peer][first + 4]];
          lines.push([
            endNs,
            `3:${where(rank)}:${startNs}:${endNs}:${where(peer)}:${posted.endNs}:${wait.endNs}:${bytes}:${tag}\n`,
          ]);
        }
      });
      for (const [, text] of lines.sort((a, b) => a[0] - b[0])) write(text);
    }
  });
}
