// The recorder counts the requests that are alive at MPI_Finalize, and says which calls made the first few, and when.
import { capitalised, countOf, nameRanks } from '../../base/units.ts';
import { type CallId, type Finding, finding } from '../../model/findings.ts';
import { blocksOf } from '../../model/scan.ts';
import type { Lane, Trace } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';
import { type CallWithArgs, textOf, visitCallsWith } from './call-arguments.ts';

const MAX_CALLS = 8;
/** A call that follows a folded run is drawn a little later than it began. */
const SLACK_NS = 1e6;

/** The call of that name, on any thread of the lane's process, that began nearest to a time of the lane. */
function callAt(trace: Trace, reference: Lane, name: string, timeNs: number): CallId[] {
  let nearest: CallId[] = [];
  let distanceNs = SLACK_NS;
  for (const lane of trace.processes[reference.process].lanes) {
    const ownNs = timeNs + reference.shiftNs - lane.shiftNs;
    for (const { block, meta } of blocksOf(trace, lane, { fromNs: ownNs - SLACK_NS, toNs: ownNs + SLACK_NS })) {
      for (let index = block.carried; index < block.count; index++) {
        const offNs = Math.abs(block.startNs[index] - ownNs);
        if (offNs >= distanceNs || lane.strings.texts[block.name[index]] !== name) continue;
        distanceNs = offNs;
        nearest = [{ lane: lane.index, row: meta.firstRow + index - block.carried }];
      }
    }
  }
  return nearest;
}

export async function requestLeakFindings(context: Context): Promise<Finding[]> {
  const { trace } = context;
  const ranks: number[] = [];
  const makers = new Set<string>();
  const calls: CallId[] = [];
  let count = 0;
  for (const lane of trace.lanes) {
    await visitCallsWith(context, lane, 'leaked requests', ({ args, startNs }: CallWithArgs) => {
      ranks.push(trace.processes[lane.process].rank);
      count += Number(textOf(args, 'leaked requests'));
      for (const [index, { key, value }] of args.entries()) {
        if (key !== 'leaked by') continue;
        makers.add(`${value}`);
        const madeNs = startNs - Number(args[index + 1]?.value);
        if (calls.length < MAX_CALLS) calls.push(...callAt(trace, lane, `${value}`, madeNs));
      }
    });
  }
  if (ranks.length === 0) return [];
  const requests = `${countOf(count, 'request', 'requests')} from ${[...makers].sort().join(' and ')}`;
  const message = `${capitalised(nameRanks(ranks))} finalized with ${requests} that ${count === 1 ? 'was' : 'were'} never completed or freed.`;
  const advice =
    'Complete every request with a Wait or Test call, and free persistent ones with MPI_Request_free. Until then its buffer is in use, and a new request in the same variable loses it for good.';
  return [finding('request-leak', ranks, message, { advice, count, calls })];
}
