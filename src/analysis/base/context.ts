import type { Pacer } from '../../base/pacer.ts';
import type { Block, BlockMeta } from '../../model/block.ts';
import { rowOf } from '../../model/block.ts';
import { NO_SEMANTICS, type Semantics, semanticsOf } from '../../model/call-semantics.ts';
import { type Axis, toAxisNs } from '../../model/clock.ts';
import type { CallId, FindingKind } from '../../model/findings.ts';
import { findRow, type Lane, type Process, type Trace } from '../../model/trace.ts';
import type { PlacedCall } from '../../protocol/answer.ts';
import { Groups } from './groups.ts';

/** What every analysis starts from. */
export interface Context {
  trace: Trace;
  pacer: Pacer;
  /** By `NameId`. */
  semantics: Semantics[];
  groups: Groups;
  /** Why counting a rank's calls would give wrong pairs; null when no record is missing from the middle of a file. */
  gapReason: string | null;
}

const GAP_REASONS = new Map<FindingKind, string>([
  ['skipped-records', 'some records could not be read'],
  ['dropped-events', 'the recorder lost events'],
  ['suspect-times', 'some calls have no usable time'],
  ['duplicate-rank', 'a rank was recorded twice'],
  ['ranks-collapsed', 'several processes were recorded as one rank'],
]);

export function contextOf(trace: Trace, pacer: Pacer): Context {
  // What a bounded file has dropped is counted, and `bridgeGaps` makes up for it.
  const faults = trace.findings.filter(({ isCounted }) => !isCounted);
  const gapReason = faults.map(({ kind }) => GAP_REASONS.get(kind)).find((reason) => reason) ?? null;
  return { trace, pacer, semantics: semanticsOf(trace.names), groups: new Groups(trace), gapReason };
}

export const INIT_VERBS = /^init(_thread)?$/;
export const FINALIZE_VERBS = /^finalize$/;

/** How often the lanes made MPI calls whose verb matches. */
export function countVerbs(lanes: readonly Lane[], semantics: readonly Semantics[], pattern: RegExp): number {
  let count = 0;
  for (const lane of lanes) {
    for (const total of lane.totals) {
      const { verb } = semantics[lane.nameIds[total.name]];
      if (verb !== '' && pattern.test(verb)) count += total.count;
    }
  }
  return count;
}

export function hasFinalized({ semantics }: Context, process: Process): boolean {
  // A process may end one session and go on with another.
  const verbs = process.ending === 'closed' ? /^(session_)?finalize$/ : FINALIZE_VERBS;
  return countVerbs(process.lanes, semantics, verbs) > 0;
}

/** All of its MPI calls are on file, up to its last. */
export function ranToItsEnd(context: Context, process: Process): boolean {
  return hasFinalized(context, process) || (!context.trace.facts.finalize && process.ending === 'closed');
}

function locate(trace: Trace, axis: Axis, lane: Lane, meta: BlockMeta, block: Block, call: number): PlacedCall {
  const map = axis.maps[lane.index];
  return {
    id: { lane: lane.index, row: rowOf(meta, block, call) },
    rank: trace.processes[lane.process].rank,
    name: trace.names[lane.nameIds[block.name[call]]].text,
    startNs: toAxisNs(map, block.startNs[call]),
    endNs: toAxisNs(map, block.startNs[call] + block.durationNs[call]),
    depth: block.depth[call],
  };
}

export function locateId(trace: Trace, axis: Axis, id: CallId | null): PlacedCall | null {
  const lane = id && trace.lanes[id.lane];
  const place = lane && findRow(trace, lane, id.row);
  return place ? locate(trace, axis, lane, place.meta, place.block, place.index) : null;
}

export function nameOfCall(trace: Trace, id: CallId): string {
  const lane = trace.lanes[id.lane];
  const place = findRow(trace, lane, id.row);
  return place ? trace.names[lane.nameIds[place.block.name[place.index]]].text : 'an unrecorded call';
}

export function semanticsOfCall({ trace, semantics }: Context, id: CallId): Semantics {
  const lane = trace.lanes[id.lane];
  const place = findRow(trace, lane, id.row);
  return place ? semantics[lane.nameIds[place.block.name[place.index]]] : NO_SEMANTICS;
}
