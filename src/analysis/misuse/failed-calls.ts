// Calls that returned an error, and calls with an argument that MPI forbids. The recorder judges the arguments.
import type { Arg } from '../../model/args.ts';
import { type CallId, type Finding, finding } from '../../model/findings.ts';
import { blocksOf } from '../../model/scan.ts';
import type { Lane, Trace } from '../../model/trace.ts';
import { type Context, hasFinalized } from '../base/context.ts';
import { argsOfCall, type CallWithArgs, textOf, visitCallsWith } from './call-arguments.ts';
import { Cases } from './cases.ts';

/** MPI ends a job within this long of a fatal error. A call that lasted longer had accepted its arguments. */
const MAX_ABORT_NS = 3e9;
/** Programs find out whether a file is there by trying these. */
const FILE_PROBES = /^MPI_File_(open|delete)$/;

/** Whether the program went on after a call had failed. */
export function wentOnAfter(context: Context, { lane: laneIndex, row }: CallId): boolean {
  const { trace, semantics } = context;
  const lane = trace.lanes[laneIndex];
  const process = trace.processes[lane.process];
  if (lane.openCalls.some((open) => open.row === row)) return false;
  if (hasFinalized(context, process) || process.ending === 'running') return true;
  for (const { block, meta } of blocksOf(trace, lane)) {
    for (let index = block.carried + Math.max(0, row + 1 - meta.firstRow); index < block.count; index++) {
      const { verb } = semantics[lane.nameIds[block.name[index]]];
      if (verb !== '' && verb !== 'abort') return true;
    }
  }
  return false;
}

/** Whether a call ended in an error: it returned one, or its error handler jumped out of it. */
export function hasFailed(args: Arg[]): boolean {
  return args.some(({ key }) => key === 'returned' || key === 'left by');
}

function faultOf(args: Arg[]): string | undefined {
  return textOf(args, 'forbidden') ?? textOf(args, 'suspected');
}

function keyOf(...parts: (string | undefined)[]): string {
  return parts.join().replace(/-?\d+/g, '');
}

function addFatal(cases: Cases, trace: Trace, lane: Lane): void {
  const { rank, ending } = trace.processes[lane.process];
  for (const { row, name: nameId, startNs } of lane.openCalls) {
    const id = { lane: lane.index, row };
    const args = argsOfCall(trace, id);
    const diedThere = ending !== 'running' && lane.toNs - startNs < MAX_ABORT_NS;
    const fault = textOf(args, 'forbidden') ?? (diedThere ? textOf(args, 'suspected') : undefined);
    if (fault === undefined) continue;
    const name = lane.strings.texts[nameId];
    cases.add(keyOf(name, fault), [rank], () =>
      finding('mpi-error', [rank], `${name} on rank ${rank} never returned: ${fault}.`, {
        advice:
          "Mend that call. By default MPI ends the whole job at an error, so the other ranks' ends follow from it.",
        calls: [id],
      }),
    );
  }
}

function addReturned(cases: Cases, rank: number, { id, name, args }: CallWithArgs, isHandled: boolean): void {
  if (isHandled && FILE_PROBES.test(name)) return;
  const errorClass = textOf(args, 'returned');
  const fault = faultOf(args);
  const sequel = isHandled ? 'The program went on.' : 'The rank ended there.';
  const outcome = errorClass ? `returned ${errorClass}` : 'was left through its error handler';
  const message = `${name} on rank ${rank} ${outcome}${fault ? `: ${fault}` : ''}. ${sequel}`;
  cases.add(keyOf(name, errorClass, fault, sequel), [rank], () =>
    finding('mpi-error', [rank], message, { severity: isHandled ? 'warning' : 'error', calls: [id] }),
  );
}

function addAccepted(cases: Cases, rank: number, { id, name, args }: CallWithArgs): void {
  const fault = textOf(args, 'forbidden');
  const message = `${name} on rank ${rank} breaks the standard: ${fault}. This MPI let it pass, but another may not.`;
  cases.add(keyOf(name, fault, 'accepted'), [rank], () =>
    finding('mpi-error', [rank], message, { severity: 'warning', calls: [id] }),
  );
}

/** `isExplained` says that another finding already tells why a call failed. */
export async function failedCallFindings(context: Context, isExplained: (call: CallId) => boolean): Promise<Finding[]> {
  const { trace } = context;
  const cases = new Cases();
  for (const lane of trace.lanes) {
    const { rank } = trace.processes[lane.process];
    addFatal(cases, trace, lane);
    await visitCallsWith(context, lane, 'forbidden', (call) => {
      const hasReturned = !lane.openCalls.some(({ row }) => row === call.id.row);
      if (hasReturned && !hasFailed(call.args)) addAccepted(cases, rank, call);
    });
    // A signal handler may jump out of a sound call too, so only one with a faulty argument counts.
    await visitCallsWith(context, lane, 'left by', (call) => {
      if (faultOf(call.args)) addReturned(cases, rank, call, wentOnAfter(context, call.id));
    });
    // A later failure shows that the program went on, so only the last one needs a look at what follows it.
    let last: CallWithArgs | undefined;
    await visitCallsWith(context, lane, 'returned', (call) => {
      if (last) addReturned(cases, rank, last, true);
      last = isExplained(call.id) ? undefined : call;
    });
    if (last) addReturned(cases, rank, last, wentOnAfter(context, last.id));
  }
  return cases.findings();
}
