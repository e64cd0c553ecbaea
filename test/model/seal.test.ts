import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { summarisingSink } from '../../src/engine/load/batch.ts';
import { assembleTrace } from '../../src/model/assemble.ts';
import type { LaneWriter } from '../../src/model/lane-writer.ts';
import { OpKind } from '../../src/model/ops.ts';
import { PartBuilder } from '../../src/model/part-builder.ts';
import { MEMORY_SPOOL } from '../../src/model/rows.ts';
import { joinParts } from '../../src/model/seal/join-parts.ts';
import { sealLane } from '../../src/model/seal/seal-lane.ts';
import { MemoryStore } from '../../src/model/store.ts';
import { buildTrace, callsOf, pointsOf } from '../support/load.ts';
import { nestedCalls, type PlainCall, randomOf } from '../support/random-calls.ts';

function oneLane(write: (lane: LaneWriter, builder: PartBuilder) => void) {
  return buildTrace((builder) => write(builder.lane(Object.assign(builder.process('p'), { rank: 0 }), 0), builder));
}

const plain = (calls: PlainCall[]) =>
  calls.map(({ name, startNs, durationNs, depth }) => `${name} ${startNs}+${durationNs} @${depth}`);

describe('sealing a lane', () => {
  test('gives the same nested calls, each with its own arguments and ops, in whatever order they are written', () => {
    fc.assert(
      fc.property(
        fc.integer(),
        fc.constantFrom('start', 'end', 'random'),
        fc.constantFrom(50, 20_000),
        (seed, order, count) => {
          const calls = nestedCalls(seed, count).map((call, id) => ({ ...call, id }));
          const random = randomOf(seed);
          const keys = calls.map(
            ({ startNs, durationNs }) => ({ start: 0, end: startNs + durationNs, random: random() })[order],
          );
          const trace = oneLane((lane, { strings }) => {
            for (const { name, startNs, durationNs, id } of calls.toSorted((a, b) => keys[a.id] - keys[b.id])) {
              lane.call(strings.nameOf(name), startNs, startNs + durationNs);
              if (id % 3) lane.args.number(strings.idOf('id'), id);
              lane.op(OpKind.send, 1, id, 0, 2 ** 40 + id);
            }
          });
          const sealed = callsOf(trace);
          expect(plain(sealed)).toEqual(plain(calls));
          expect(
            sealed.every(
              ({ args, ops }, id) =>
                args.id === (id % 3 ? id : undefined) && ops.length === 1 && ops[0].bytes === 2 ** 40 + id,
            ),
          ).toBe(true);
        },
      ),
      { seed: 1, numRuns: 16 },
    );
  });

  test('pairs enters and leaves across any split into pieces', () => {
    fc.assert(
      fc.property(fc.integer(), fc.integer({ min: 1, max: 9 }), (seed, pieceCount) => {
        const calls = nestedCalls(seed, 12_000);
        const edges = calls
          .flatMap((call) => [
            { timeNs: call.startNs, name: call.name, order: call.depth },
            { timeNs: call.startNs + call.durationNs, name: null, order: -1 - call.depth },
          ])
          .sort((a, b) => a.timeNs - b.timeNs || a.order - b.order);
        const size = Math.ceil(edges.length / pieceCount);
        const parts = Array.from({ length: pieceCount }, (_, piece) => {
          const builder = new PartBuilder();
          const lane = builder.lane(Object.assign(builder.process('p'), { rank: 0 }), 0);
          lane.originNs = BigInt(piece * 1000);
          for (const { timeNs, name } of edges.slice(piece * size, (piece + 1) * size)) {
            if (name) lane.enter(builder.strings.nameOf(name), timeNs - piece * 1000);
            else lane.leave(timeNs - piece * 1000);
          }
          return builder.finish();
        });
        const store = new MemoryStore();
        const [{ facts, lanes }] = joinParts(parts);
        const sealed = [...lanes.values()].map((lane) =>
          sealLane(
            lane,
            MEMORY_SPOOL,
            summarisingSink((page) => store.put(page)),
          ),
        );
        expect(plain(callsOf(assembleTrace({ store }, [{ ...facts, lanes: sealed }])))).toEqual(plain(calls));
      }),
      { seed: 2, numRuns: 8 },
    );
  });

  test('puts overlapping calls in rows where they do not collide, and reuses free rows', () => {
    const trace = oneLane((lane, { strings }) => {
      for (let i = 0; i < 10_000; i++) lane.call(strings.nameOf('async'), 10 * i, 10 * i + 25);
    });
    const rowEnds: number[] = [];
    for (const { depth, startNs, durationNs } of callsOf(trace)) {
      expect(rowEnds[depth] ?? 0).toBeLessThanOrEqual(startNs);
      rowEnds[depth] = startNs + durationNs;
    }
    expect(trace.lanes[0].depthCount).toBe(3);
  });

  test('keeps a call of no duration before the call that starts at the same time', () => {
    const trace = oneLane((lane, { strings }) => {
      lane.call(strings.nameOf('later'), 50, 60);
      lane.call(strings.nameOf('instant'), 0, 0);
      lane.call(strings.nameOf('next'), 0, 5);
    });
    expect(plain(callsOf(trace))).toEqual(['instant 0+0 @0', 'next 0+5 @0', 'later 50+10 @0']);
  });

  test('gives a timed op to the call that ends or to the call that starts, as the reader says', () => {
    const trace = oneLane((lane, { strings }) => {
      lane.call(strings.nameOf('MPI_Recv'), 0, 10);
      lane.call(strings.nameOf('MPI_Send'), 10, 20);
      lane.opAt(10, OpKind.send, 1, 0, 0, 8);
      lane.opEnding(10, OpKind.received, 1, 0, 0, 4);
    });
    expect(callsOf(trace).map(({ ops }) => ops.map(({ kind }) => kind))).toEqual([[OpKind.received], [OpKind.send]]);
  });

  test('lets calls that never returned last until the thread was last seen', () => {
    const trace = oneLane((lane, { strings }) => {
      lane.enter(strings.nameOf('main'), 0);
      lane.enter(strings.nameOf('MPI_Recv'), 40);
      lane.reach(100);
    });
    expect(plain(callsOf(trace))).toEqual(['main 0+100 @0', 'MPI_Recv 40+60 @1']);
    expect(trace.lanes[0].openCalls.map(({ row }) => row)).toEqual([0, 1]);
  });

  test('counts folded calls and calls off the axis, and keeps each series of points in order', () => {
    const trace = oneLane((lane, { strings }) => {
      lane.call(strings.nameOf('MPI_Test'), 0, 9);
      lane.repeat(770_000);
      lane.offAxis(strings.nameOf('MPI_Test'));
      for (let i = 5000; i > 0; i--) lane.marker(strings.idOf('tick'), i, i % 2);
    });
    expect(trace.lanes[0].totals).toMatchObject([{ count: 770_001, timeNs: 9 }]);
    expect(pointsOf(trace).map(({ timeNs }) => timeNs)).toEqual(Array.from({ length: 5000 }, (_, i) => i + 1));
  });
});
