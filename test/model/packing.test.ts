import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LaneWriter } from '../../src/model/lane-writer.ts';
import { OpKind } from '../../src/model/ops.ts';
import { packRows, unpackRows } from '../../src/model/packed-rows.ts';
import { PackingSpool } from '../../src/model/packing-spool.ts';
import { MEMORY_SPOOL, type Spool } from '../../src/model/rows.ts';
import { buildTrace, callsOf, pointsOf } from '../support/load.ts';

const timeNs = fc.oneof(fc.nat(300), fc.nat(2 ** 31 - 1), fc.maxSafeNat());
const value = fc.oneof(
  timeNs,
  fc.double().map((number) => number + 0),
  fc.integer(),
);
const event = fc.tuple(fc.nat(4), timeNs, timeNs, value, fc.integer());

test('rows that were packed give the same trace as rows that were not', () => {
  const repacking: Spool = {
    ...MEMORY_SPOOL,
    put: ({ rows, args }, rowCount) => ({ rows: unpackRows(packRows(rows, rowCount).slice(), rowCount), args }),
  };
  fc.assert(
    fc.property(fc.array(event, { minLength: 1, maxLength: 60 }), (events) => {
      const [plain, packed] = [MEMORY_SPOOL, repacking].map((spool) => {
        const trace = buildTrace(
          (builder) => {
            const lane = builder.lane(Object.assign(builder.process('p'), { rank: 0 }), 0);
            const name = builder.strings.nameOf('work');
            for (const [type, startNs, endNs, number, int] of events) {
              if (type === 0) lane.counter(name, startNs, number);
              else if (type === 1) lane.opAt(startNs, OpKind.send, int, ~int, int >> 3, number, endNs);
              else lane.call(name, startNs, type === 2 ? Infinity : endNs);
              if (type === 3) lane.args.number(name, number);
              if (type === 4) lane.op(OpKind.received, int, int >> 9, ~int, endNs, startNs);
            }
          },
          {},
          spool,
        );
        return [callsOf(trace), pointsOf(trace), trace.lanes[0].sentBytes];
      });
      expect(packed).toEqual(plain);
    }),
    { seed: 3, numRuns: 200 },
  );
});

test('a call with its op waits to be sealed in under 20 bytes', () => {
  const spool = new PackingSpool(false);
  const lane = new LaneWriter('0', spool);
  const count = 400_000;
  for (let call = 0; call < count; call++) {
    lane.call(1 + (call % 3), 5000 * call, 5000 * call + 900 + (call % 1000));
    lane.op(OpKind.send, call % 4, 0, 0, 4096, call);
  }
  lane.finish();
  expect(spool.heldBytes / count).toBeLessThan(20);
});
