import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeText } from './text-file.ts';
import { type Call, EPOCH_US, forEachCall } from './workload.ts';

const WORLD = '"comm": "MPI_COMM_WORLD"';

/** A call's arguments as JSON members. TAU itself writes no point-to-point calls, but the other formats do. */
export function argumentsOf({ kind, bytes, peer, tag, root, path }: Call) {
  if (kind === 'write') return `"fd": 16, "pathname": "${path}", "return": ${bytes}`;
  if (kind === 'waitall') return '"count": 4';
  if (kind !== 'collective')
    return `"size": ${bytes}, "${kind === 'isend' ? 'dest' : 'source'}": ${peer}, "tag": ${tag}, ${WORLD}`;
  return bytes === 0 ? WORLD : `"size": ${bytes}, "root": ${Math.max(0, root)}, ${WORLD}`;
}

export function generate(ranks: number, events: number, folder: string) {
  mkdirSync(folder, { recursive: true });
  for (let rank = 0; rank < ranks; rank++) {
    writeText(join(folder, `rank${String(rank).padStart(5, '0')}.trace`), (write) => {
      let endUs = 0;
      write('[\n');
      forEachCall(rank, ranks, events, (call) => {
        const type = call.kind === 'write' ? 'POSIX' : 'MPI';
        const times = `"timestamp": ${EPOCH_US + call.startUs}, "duration": ${call.durationUs}`;
        write(`{${times}, "step": 0, "type": "${type}", "function": "${call.name}", ${argumentsOf(call)}},\n`);
        endUs = call.startUs + call.durationUs;
      });
      write(
        `{"timestamp": ${EPOCH_US + endUs}, "duration": 1, "step": 0, "type": "none", "function": "program exit"}\n]\n`,
      );
    });
  }
}
