import { join } from 'node:path';
import { argumentsOf } from './skel.ts';
import { writeText } from './text-file.ts';
import { forEachCall } from './workload.ts';

/** One file, `trace.json`, which Perfetto, Catapult and speedscope open too. */
export function generate(ranks: number, events: number, folder: string) {
  writeText(join(folder, 'trace.json'), (write) => {
    write('{"traceEvents": [');
    for (let rank = 0; rank < ranks; rank++) {
      const place = `"pid": ${rank}, "tid": ${rank}`;
      write(
        `${rank === 0 ? '' : ','}\n{"name": "process_name", "ph": "M", ${place}, "args": {"name": "rank ${rank}"}}`,
      );
      forEachCall(rank, ranks, events, (call) => {
        const head = `"name": "${call.name}", "cat": "${call.kind === 'write' ? 'POSIX' : 'MPI'}", "ph": "X"`;
        write(
          `,\n{${head}, "ts": ${call.startUs}, "dur": ${call.durationUs}, ${place}, "args": {${argumentsOf(call)}}}`,
        );
      });
    }
    write('\n]}\n');
  });
}
