import { expect, test } from 'vitest';
import { withSites } from '../../src/analysis/stacks/finding-sites.ts';
import { sealParts, summarisingSink } from '../../src/engine/load/batch.ts';
import { assembleTrace } from '../../src/model/assemble.ts';
import { finding } from '../../src/model/findings.ts';
import { PartBuilder } from '../../src/model/part-builder.ts';
import { MEMORY_SPOOL } from '../../src/model/rows.ts';
import { blocksOf } from '../../src/model/scan.ts';
import { sampleBlocksOf, siteOfCall, stackOfCall } from '../../src/model/stacks/lookup.ts';
import { framesOf } from '../../src/model/stacks/stack-table.ts';
import { buildTrace } from '../support/load.ts';

const names = (frames) => frames.map((frame) => frame.function).join(';');

test('calls and samples keep their stacks when the pieces of a file are joined', () => {
  const parts = [
    ['a', 'b'],
    ['c', 'a'],
  ].map((functions, piece) => {
    const builder = new PartBuilder();
    const lane = builder.lane(Object.assign(builder.process('p'), { rank: 0 }), 0);
    const stacks = functions.map((name) => builder.stacks.stackOf([{ function: 'main' }, { function: name }]));
    if (piece === 0) {
      lane.call(builder.strings.nameOf('outer'), 0, 1e6);
      lane.stack(stacks[1]);
    }
    for (let i = 0; i < 5000; i++) {
      const timeNs = (piece * 5000 + i) * 10 + 1;
      lane.call(builder.strings.nameOf('MPI_Barrier'), timeNs, timeNs + 5);
      lane.stack(stacks[i % 2]);
      lane.sample(timeNs + 7, stacks[1 - (i % 2)], 10);
    }
    return builder.finish();
  });
  const empty = buildTrace(() => {});
  const sink = summarisingSink((page) => empty.store.put(page));
  const trace = { ...empty, lanes: assembleTrace(empty, sealParts(parts, MEMORY_SPOOL, sink)).lanes };
  const [lane] = trace.lanes;
  expect([1, 2, 9999, 10000].map((row) => names(stackOfCall(trace, { lane: 0, row })))).toEqual([
    'main;a',
    'main;b',
    'main;c',
    'main;a',
  ]);
  for (const { block } of blocksOf(trace, lane)) expect(names(framesOf(lane.stacks, block.stack[0]))).toBe('main;b');
  const sampled = [...sampleBlocksOf(trace, lane)].flatMap(({ stack }) => [...stack]);
  expect(sampled).toHaveLength(10000);
  expect([0, 9999].map((i) => names(framesOf(lane.stacks, sampled[i])))).toEqual(['main;b', 'main;c']);
});

test('the site of a call is its first frame outside MPI and its bindings, and a finding says it', () => {
  const trace = buildTrace((builder) => {
    const lane = builder.lane(Object.assign(builder.process('p'), { rank: 2 }), 0);
    lane.call(builder.strings.nameOf('MPI_Send'), 0, 5);
    lane.stack(
      builder.stacks.stackOf([
        { function: 'solve', file: 'src/main.f90', line: 30 },
        { function: 'exchange', file: 'src/halo.f90', line: 88 },
        { function: 'mpi_send_f08_', module: '/lib/libmpi_usempif08.so.40' },
        { module: '/lib/libmpi_mpifh.so.40', address: 16 },
      ]),
    );
  });
  const site = { rank: 2, function: 'exchange', file: 'src/halo.f90', line: 88 };
  expect(siteOfCall(trace, { lane: 0, row: 0 })).toEqual(site);
  expect(withSites(trace, finding('deadlock', [2], 'Stuck.', { calls: [{ lane: 0, row: 0 }] }))).toMatchObject({
    sites: [site],
    message: 'Stuck. In the code: rank 2 in exchange (halo.f90:88), called from solve (main.f90:30).',
  });
});
