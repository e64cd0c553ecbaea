import { countOf, formatBytes } from '../../base/units.ts';
import { type Replay, sizesSentence, writtenBytesOf } from './program.ts';

export const MAKEFILE = `MPICC ?= mpicc
CFLAGS ?= -O2 -Wall

skeleton: skeleton.c support/run.c support/messages.c support/files.c support/support.h
	$(MPICC) -std=gnu99 $(CFLAGS) -Isupport -o $@ $(filter %.c,$^)

clean:
	rm -f skeleton

.PHONY: clean
`;

/** What a user should know before running it, in whole sentences. */
export function factsOf(replay: Replay, hangs: boolean): string[] {
  const { stepCount, isRepeatable } = replay.phases;
  const repeatable = isRepeatable.filter(Boolean).length;
  const bytes = replay.ranks.reduce((sum, { actions }) => sum + writtenBytesOf(actions), 0);
  const scaling =
    repeatable === 0
      ? 'None is self-contained, so their number is fixed'
      : repeatable < stepCount
        ? `--steps repeats or skips the ${repeatable} that are self-contained`
        : '--steps repeats or skips them';
  return [
    ...(hangs ? ['The run hung, and so will this program: give it a timeout.'] : []),
    sizesSentence(replay),
    stepCount === 0 ? 'The run has no time steps.' : `It has ${countOf(stepCount, 'time step')}. ${scaling}.`,
    replay.fileCount === 0
      ? 'It writes no files.'
      : `It writes ${formatBytes(bytes)}, into a new folder skeleton-files-N that you may delete afterwards.`,
  ];
}

export function readmeOf(rankCount: number, facts: string[], departures: string[]): string {
  const list = (sentences: string[]): string => sentences.map((sentence) => `- ${sentence}\n`).join('');
  return `# Skeleton

An MPI program that makes the calls of a recorded run, with timed gaps in place of its computation. Rankline wrote it.

\`\`\`sh
make                       # or: make MPICC=mpicc.mpich
mpiexec -n ${rankCount} ./skeleton
\`\`\`

${list(facts)}
| Flag | Does |
|---|---|
| \`--steps N\` | Runs N time steps, repeating or skipping recorded ones evenly |
| \`--scale X\` | Multiplies every gap by X; 0 leaves only the calls |
| \`--sleep\`, \`--spin\` | Sleeps through the gaps, or as by default keeps the core busy |
| \`--folder DIR\` | Makes its new folder in DIR |
| \`--data DIR\` | Reads its data from DIR, and not from \`data\` beside the program |

\`skeleton.c\` has the calls. Each \`compute()\` and \`next()\` there reads one number from the rank's file in \`data\`, so
to drop a call, keep those of its line. \`support\` is the same in every skeleton.

## How it differs from the run

${list([
  'It sends zeros, as contiguous bytes; reductions work on plain numbers.',
  'A wildcard is the source and tag that it had in the run. Requests complete in the recorded order.',
  'Each rank has its own POSIX files, and its own region of a file of MPI-IO, which it goes through in order. What the run read and did not write is a hole in a file, and so is quick to read.',
  ...departures,
])}`;
}
