import { expect, test } from 'vitest';
import { FailedPolls } from '../../src/skeleton/replay/failed-polls.ts';

/** Each run is 100 ns of failed MPI_Testany, and then the given call. */
function workNs(endings) {
  const polls = new FailedPolls();
  for (const [action, verb] of endings.entries()) {
    polls.add({ verb: 'testany', site: 1 }, 100);
    polls.end({ verb, site: verb === 'testany' ? 1 : 2 }, action);
  }
  return polls.work().reduce((sum, { ns }) => sum + ns, 0);
}

test('a spin until success is waiting, and polls that are given up are work', () => {
  expect(workNs(Array(20).fill('testany'))).toBe(0);
  expect(workNs([...Array(20).fill('testany'), 'isend'])).toBe(100);
});

test("polls in the midst of work, as in HPCC's RandomAccess, are all work", () => {
  expect(workNs(Array(20).fill(['test', 'testany']).flat())).toBe(4000);
});
