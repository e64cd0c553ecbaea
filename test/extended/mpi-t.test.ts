import { afterAll, expect, test } from 'vitest';
import { argOffsets, decodeArgs } from '../../src/model/args.ts';
import { pointsAt } from '../../src/model/trace.ts';
import { linesOf, traceOf } from '../capture/inspect.ts';
import { pointsOf } from '../support/load.ts';
import { compile, record, removeScratch } from '../support/mpi.ts';
import { mpiAt } from './tools.ts';

afterAll(removeScratch);

// No distribution packages an MPICH with MPI_T events; docs/recording.md says how to build one.
const prefix = process.env.RANKLINE_MPIT_PREFIX;

test.skipIf(!prefix)(
  'real MPI_T events become markers with their fields, and queue lengths become counters',
  async () => {
    const mpi = mpiAt('MPICH with MPI_T events', prefix);
    const trace = await traceOf(await record(mpi, 2, [await compile(mpi, 'unexpected.c')]));
    expect(trace.findings).toEqual([]);
    expect(linesOf(trace, 1).filter((line) => line.startsWith('Recv'))).toHaveLength(6);

    const named = (name: string) => pointsOf(trace).filter((point) => point.rank === 1 && point.name === name);
    expect(named('unexp_message_enqueued').length).toBeGreaterThanOrEqual(5);
    expect(named('unexp_message_dequeued')).toHaveLength(named('unexp_message_enqueued').length);
    expect(
      named('unexpected messages')
        .map(({ value }) => value)
        .slice(-6),
    ).toEqual([5, 4, 3, 2, 1, 0]);

    // The first field is the sender.
    const [{ series, strings }] = trace.processes[1].lanes;
    const [meta] = series.find(({ name }) => strings.texts[name] === 'unexp_message_enqueued')?.blocks ?? [];
    const { args, argLength } = pointsAt(trace, meta);
    const fields = decodeArgs(args, 0, argOffsets(argLength)[1], strings.texts);
    expect(fields).toMatchObject([{ key: 'field 0', value: 0 }, { key: 'field 1' }]);
  },
);
