// Where a click leads in a GPU job: from a kernel to its launch and its fellow members, and from the host to its kernels.

import { countOf, formatBytes, formatDuration } from '../../base/units.ts';
import type { Axis } from '../../model/clock.ts';
import type { CallId } from '../../model/findings.ts';
import { isGpuStream } from '../../model/gpu-streams.ts';
import type { Process } from '../../model/trace.ts';
import type { Partner, Partners } from '../../protocol/analysis.ts';
import type { PlacedCall } from '../../protocol/answer.ts';
import { type Context, locateId } from '../base/context.ts';
import { collectiveRowOf } from './collective-rows.ts';
import { correlationIn, launchesOf, visitKernels } from './kernels.ts';
import { doingIn, shortName } from './lateness.ts';
import { hasGpu, recordedStretchOf } from './times.ts';
import { timedCollectivesOf, waitNsOf } from './waits.ts';

/** A step launches thousands, and lines to them all would show nothing. */
const MOST_LAUNCHED = 64;

function isSame(a: CallId, b: CallId): boolean {
  return a.lane === b.lane && a.row === b.row;
}

class PartnerFinder {
  readonly partners: Partner[] = [];
  readonly sentences: string[] = [];
  last: PlacedCall | null = null;
  waitNs = 0;

  constructor(
    private readonly context: Context,
    private readonly axis: Axis,
    private readonly own: PlacedCall,
    private readonly process: Process,
  ) {}

  async addMembers(): Promise<void> {
    const { context, axis, own } = this;
    const collectives = await timedCollectivesOf(context, axis);
    const collective = collectives.find(({ members }) => members.some(({ id }) => isSame(id, own.id)));
    const member = collective?.members.find(({ id }) => isSame(id, own.id));
    if (!collective || !member) return;
    const { operation, bytes, bytesPerSecond } = collectiveRowOf(context.trace, collective);
    const speed = bytesPerSecond ? ` at ${formatBytes(bytesPerSecond)}/s` : '';
    this.sentences.push(bytes ? `${operation} of ${formatBytes(bytes)}${speed}.` : `${operation}.`);
    for (const other of collective.members) if (other !== member) this.add(other.id, 'member');
    if (collective.members.length === 1) return;
    const { first, last } = collective;
    const late = context.trace.processes[last.process];
    this.last = locateId(context.trace, axis, last.id);
    this.waitNs = waitNsOf(collective, member);
    const fromNs = member === last ? first.startNs : member.startNs;
    if (fromNs === last.startNs) return;
    const doing = await doingIn(context, late, recordedStretchOf({ axis, fromNs, toNs: last.startNs }, late));
    const lag = formatDuration(last.startNs - fromNs);
    const came =
      member === last ? `This rank came last, ${lag} after the first` : `Rank ${late.rank} came last, ${lag} later`;
    this.sentences.push(`${came}; meanwhile ${doing}.`);
  }

  async addLaunch(): Promise<void> {
    const { context, axis, own, process } = this;
    const stretch = recordedStretchOf({ axis, fromNs: own.startNs - 1, toNs: own.endNs }, process);
    let correlation: number | undefined;
    await visitKernels(
      context,
      process,
      (kernel) => {
        if (isSame(kernel.id, own.id)) correlation = correlationIn(kernel.args());
      },
      stretch,
    );
    const launch = correlation === undefined ? undefined : (await launchesOf(context, process)).get(correlation);
    const call = launch && this.add(launch.id, 'launch');
    if (!call) return;
    const within = launch.operator ? ` in ${shortName(launch.operator)}` : '';
    this.sentences.push(`Launched${within}, ${formatDuration(Math.max(0, own.startNs - call.startNs))} before it ran.`);
  }

  async addKernels(): Promise<void> {
    const { context, axis, own, process } = this;
    const stretch = recordedStretchOf({ axis, fromNs: own.startNs, toNs: own.endNs }, process);
    const launches = await launchesOf(context, process, stretch);
    for (const [correlation, { id, startNs }] of launches) {
      if (id.lane !== own.id.lane || id.row < own.id.row || startNs > stretch.toNs) launches.delete(correlation);
    }
    if (launches.size === 0) return;
    const ids: CallId[] = [];
    let totalNs = 0;
    await visitKernels(context, process, ({ id, startNs, endNs, args }) => {
      if (!launches.has(correlationIn(args()) ?? NaN)) return;
      ids.push(id);
      totalNs += endNs - startNs;
    });
    if (ids.length === 0) return;
    for (const id of ids.length > MOST_LAUNCHED ? [ids[0], ids[ids.length - 1]] : ids) this.add(id, 'kernel');
    this.sentences.push(
      `It launched ${countOf(ids.length, 'kernel or copy', 'kernels and copies')}, which ran for ${formatDuration(totalNs)}.`,
    );
  }

  private add(id: CallId, role: Partner['role']): PlacedCall | null {
    const call = locateId(this.context.trace, this.axis, id);
    if (call) this.partners.push({ ...call, role, bytes: 0 });
    return call;
  }
}

/** Null where the call has nothing to do with a GPU, or the trace links its kernels by flows alone. */
export async function gpuPartnersOf(context: Context, axis: Axis, id: CallId): Promise<Partners | null> {
  const own = locateId(context.trace, axis, id);
  if (!own) return null;
  const lane = context.trace.lanes[own.id.lane];
  const process = context.trace.processes[lane.process];
  if (!hasGpu(process)) return null;
  const finder = new PartnerFinder(context, axis, own, process);
  if (isGpuStream(lane)) {
    await finder.addMembers();
    await finder.addLaunch();
  } else await finder.addKernels();
  const { partners, sentences, last, waitNs } = finder;
  return partners.length === 0
    ? null
    : { partners, total: partners.length, last, waitNs, sentence: sentences.join(' ') };
}
