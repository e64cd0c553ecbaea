import type { Context } from '../../analysis/base/context.ts';
import type { Group } from '../../analysis/base/groups.ts';
import { capitalised } from '../../base/units.ts';
import type { Process } from '../../model/trace.ts';
import type { Action, Departures } from './actions.ts';
import { CollectiveCalls } from './collective-calls.ts';
import { FailedPolls } from './failed-polls.ts';
import { FileCalls } from './files.ts';
import { MessageCalls, type Writing } from './messages.ts';
import type { Call } from './recorded-calls.ts';

const POLL = /^(test(all|any|some)?|im?probe|request_get_status\w*)$/;
/** Leaving these out changes nothing that another rank or the file system could notice. */
const LOCAL =
  /^(init|finalize|comm_(rank|size|set_name|group|compare|test_inter)|cart_(shift|rank|coords|get)|dims_|type_|group_|op_|get_|wti|file_get_|file_\w+_end)/;
/** A loop that polls as fast as it can spends at most this between two polls. More is the program's work. */
const SPIN_NS_PER_POLL = 2000;
/** A trace's own spelling of a name never gets into a skeleton. */
const NAMED_FAMILIES: [RegExp, string][] = [
  [/^win_|^r?(put|get|accumulate|get_accumulate)$|^fetch_and_op$|^compare_and_swap$/, 'One-sided calls'],
  [/^i?neighbor_/, 'Neighbourhood collectives with a size for each neighbour, or on a graph,'],
  [
    /^(comm_|intercomm_|cart_|graph_|dist_graph_)/,
    'Calls that make or free intercommunicators, or communicators that the trace does not name,',
  ],
  [/^file_/, 'MPI-IO calls that move no data, or whose file the trace does not name,'],
  [/^$/, 'File calls that failed, move no data, or have no file'],
  [/./, 'MPI calls on intercommunicators, or whose arguments the trace lacks,'],
];

/** One rank's calls between `MPI_Init` and `MPI_Finalize` as actions. The time of what is left out becomes computation. */
export function actionsOf(
  context: Context,
  process: Process,
  calls: Call[],
  fileIds: Map<string, number>,
  departures: Departures,
): Action[] {
  const { groups } = context;
  const init = calls.find(({ verb }) => verb.startsWith('init') && verb !== 'initialized');
  const finalize = calls.findLast(({ verb }) => verb === 'finalize');
  const lanes = process.lanes.filter(({ callCount }) => callCount > 0);
  const firstNs = init?.endNs ?? Math.min(...lanes.map((lane) => lane.fromNs + lane.shiftNs));
  const lastNs = finalize?.startNs ?? Math.max(...lanes.map((lane) => lane.toNs + lane.shiftNs));
  const actions: Action[] = [];
  let [doneNs, gapNs] = [firstNs, 0];
  let call: Pick<Call, 'startNs' | 'endNs' | 'site' | 'frame'>;
  const pass = (): void => {
    gapNs += Math.max(0, call.startNs - doneNs);
    doneNs = Math.max(doneNs, call.endNs);
  };
  const out: Writing = {
    departures,
    groupOf(comm: number): Group | null {
      const group = groups.memberOf(process.index, comm)?.group;
      return group?.ranks && !group.isInter && group.ranks.length === group.members.length ? group : null;
    },
    add(verb, more) {
      const { site, frame, startNs, endNs } = call;
      const durationNs = Math.max(0, endNs - Math.max(startNs, doneNs));
      pass();
      const action = { verb, site, frame, startNs, durationNs, gapNs, ...more };
      gapNs = 0;
      actions.push(action);
      return action;
    },
  };
  const messages = new MessageCalls(out);
  const [collectives, files] = [new CollectiveCalls(out, process, messages), new FileCalls(out, fileIds)];
  const polls = new FailedPolls();
  for (const [at, next] of calls.entries()) {
    const { verb, startNs, endNs, count } = next;
    call = next;
    if (startNs < firstNs || startNs >= lastNs) {
      if (verb === '') departures.add('File calls before MPI_Init and after MPI_Finalize are left out', count);
      continue;
    }
    // The file calls inside an MPI-IO call are made again by that call.
    if (verb === '' && endNs <= doneNs && startNs < doneNs) continue;
    const before = actions.length;
    const isReplayed =
      verb === '' || verb.startsWith('file_') ? files.read(next) : messages.read(next) || collectives.read(next);
    const hasFailed = POLL.test(verb) && actions.length === before;
    if (!hasFailed && !LOCAL.test(verb)) polls.end(next, before);
    if (hasFailed) {
      departures.add(
        'Polls that found nothing are left out; the poll or receive that ended them waits in their place',
        count,
      );
      pass();
      const spinNs = Math.max(0, (calls[at + 1]?.startNs ?? lastNs) - endNs);
      if (spinNs < count * SPIN_NS_PER_POLL) doneNs += spinNs;
      polls.add(next, doneNs - startNs);
    } else if (!isReplayed && !LOCAL.test(verb)) {
      const family = NAMED_FAMILIES.find(([pattern]) => pattern.test(verb))?.[1] ?? '';
      departures.add(`${capitalised(family)} are left out, and their time becomes computation`, count);
    }
  }
  polls.end(null, actions.length);
  call = { startNs: Number.isFinite(lastNs) ? lastNs : 0, endNs: 0, site: 0 };
  out.add('finish');
  for (const { action, ns } of polls.work()) actions[action].gapNs += ns;
  return actions;
}
