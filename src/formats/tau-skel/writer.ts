import { firstWhere } from '../../base/search.ts';
import { countOf } from '../../base/units.ts';
import { CallKind, mpiVerbOf } from '../../model/call-kind.ts';
import { ENDLESS } from '../../model/scan.ts';
import type { Process, Trace } from '../../model/trace.ts';
import type { Source, Writer } from '../writer.ts';
import { argumentsOf, jsonMembers, microseconds } from '../writing/arguments.ts';
import { type Call, distinctCallsOf, pointsOf } from '../writing/events.ts';
import { encoded, type FileText } from '../writing/text.ts';

const OWN_KEYS = new Set(['timestamp', 'duration', 'step', 'type', 'function', 'tid', 'pid', 'ph', 'args']);

function typeOf({ name, kind }: Call): string {
  if (kind === CallKind.fileIo) return mpiVerbOf(name) === null ? 'POSIX' : 'MPI';
  return kind > CallKind.fileIo ? 'MPI' : 'USER';
}

function* recordsOf(source: Source, process: Process): Generator<string> {
  // A time below 0 is no time in this format.
  const originNs = source.originNs > 0n ? source.originNs : 0n;
  const [originUs, extraNs] = [Number(originNs / 1000n), Number(originNs % 1000n)];
  const steps = process.lanes
    .flatMap((lane) => [...pointsOf({ ...source, stretch: ENDLESS }, lane, 'step')])
    .sort((a, b) => a.timeNs - b.timeNs);
  const head = (startNs: number, durationNs: number, type: string, name: string): string => {
    const step = steps[firstWhere(steps, ({ timeNs }) => timeNs > startNs) - 1]?.value ?? 0;
    const times = `"timestamp": ${microseconds(startNs + extraNs, originUs)}, "duration": ${microseconds(durationNs)}`;
    return `{${times}, "step": ${step}, "type": "${type}", "function": ${JSON.stringify(name)}`;
  };
  const lanes = process.lanes.filter((lane) => lane.callCount > 0);
  let endNs = 0;
  yield '[\n';
  for (const [place, lane] of lanes.entries()) {
    const thread = lanes.length > 1 ? `, "tid": ${place}` : '';
    for (const call of distinctCallsOf(source, lane)) {
      const args = [...argumentsOf(source.trace, lane, call)];
      if (call.count > 1) args.push({ key: 'rankline_calls', value: call.count });
      if (call.neverReturned) args.push({ key: 'never_returned', value: 'true', isJson: true });
      const members = args.length > 0 ? `, ${jsonMembers(args, OWN_KEYS)}` : '';
      yield `${head(call.startNs, call.durationNs, typeOf(call), call.name)}${thread}${members}},\n`;
      endNs = Math.max(endNs, call.startNs + call.durationNs);
    }
  }
  yield `${head(endNs, 1000, 'none', 'program exit')}}\n]\n`;
}

/** TAU's `timestamp`, `duration` and `function` dialect, as valid JSON. */
function* fileTextOf(source: Source): Generator<FileText> {
  const copies = new Map<number, number>();
  for (const process of source.processes) {
    const copy = (copies.get(process.rank) ?? 0) + 1;
    copies.set(process.rank, copy);
    const file = `rank${String(process.rank).padStart(5, '0')}${copy > 1 ? `-copy${copy}` : ''}.trace`;
    for (const text of recordsOf(source, process)) yield { file, text };
  }
}

function leftOut({ lanes }: Trace): string[] {
  let points = 0;
  for (const { series } of lanes) for (const { kind, count } of series) if (kind !== 'step') points += count;
  const lost = countOf(points, 'marker or counter sample', 'markers and counter samples');
  return points > 0 ? [`TAU skel holds only calls: ${lost} left out.`] : [];
}

export const tauSkelWriter: Writer = {
  name: 'skel',
  hint: 'One file for each rank',
  ending: '-skel.zip',
  mediaType: 'application/zip',
  isFolder: true,
  leftOut,
  write: (source) => encoded(fileTextOf(source)),
};
