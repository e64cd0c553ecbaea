// Requests and calls in words.

import { capitalised, formatBytes, nameRanks } from '../../base/units.ts';
import type { CallId } from '../../model/findings.ts';
import { ANY_SOURCE, ANY_TAG, isFileOp, OpKind } from '../../model/ops.ts';
import { findRow, type Lane, type Process, type Trace } from '../../model/trace.ts';
import { type Context, nameOfCall } from '../base/context.ts';
import type { Group } from '../base/groups.ts';
import { mainLaneOf } from '../base/mpi-span.ts';
import { MessageEnd, type Request } from '../matching/requests.ts';

export const MAX_EVIDENCE = 8;

export function joined(sentences: string[]): string {
  const more = sentences.length > 3 ? '; and others elsewhere' : '';
  return `${capitalised(sentences.slice(0, 3).join('; '))}${more}.`;
}

/** The verb that agrees with a list of ranks. */
export function agree(ranks: readonly number[], singular: string, plural: string): string {
  return `${nameRanks(ranks)} ${new Set(ranks).size === 1 ? singular : plural}`;
}

export function limited(lines: string[], total = lines.length): string[] {
  return total > MAX_EVIDENCE ? [...lines.slice(0, MAX_EVIDENCE), `and ${total - MAX_EVIDENCE} more`] : lines;
}

export function nameGroup(group: Group): string {
  if (group.index === 0) return group.label;
  const ranks = group.ranks ? Array.from(group.ranks) : group.members.map(({ process }) => process.rank);
  return `the communicator of ${nameRanks(ranks)}`;
}

/** `of 1 MiB to rank 1, tag 7`, `from any rank, tag 7` or `on MPI_COMM_WORLD, root 0`. */
export function detailsOf(request: Request): string {
  if (!(request instanceof MessageEnd)) {
    return `on ${nameGroup(request.instance.group)}${request.rootRank >= 0 ? `, root ${request.rootRank}` : ''}`;
  }
  const { isSend, peerRank, tag, bytes, member } = request;
  const peer = peerRank === ANY_SOURCE ? 'any rank' : peerRank < 0 ? 'an unknown rank' : `rank ${peerRank}`;
  const where = member && member.group.index !== 0 ? `, on ${nameGroup(member.group)}` : '';
  return `${isSend ? `of ${formatBytes(bytes)} to` : 'from'} ${peer}, ${tag === ANY_TAG ? 'any tag' : `tag ${tag}`}${where}`;
}

/** `MPI_Send of 1 MiB to rank 1, tag 7`, or `MPI_Wait for MPI_Irecv from rank 1, tag 7`. */
export function describeWait(trace: Trace, call: CallId, request: Request): string {
  const posting = request.posting.id;
  const isSameCall = posting.lane === call.lane && posting.row === call.row;
  return `${nameOfCall(trace, call)}${isSameCall ? '' : ` for ${nameOfCall(trace, posting)}`} ${detailsOf(request)}`;
}

export interface Sighting {
  call: CallId;
  /** That call never returned. */
  isOpen: boolean;
  /** `in fwrite` or `after MPI_Barrier`. */
  place: string;
  /** ` to ckpt.h5`, or empty. */
  file: string;
  /** `, inside solve`, or empty. */
  region: string;
}

/** The last that was seen of a process. */
export function lastSighting(context: Context, process: Process): Sighting | null {
  const { trace, semantics } = context;
  const lane = mainLaneOf(context, process.lanes);
  if (!lane) return null;
  const openCalls = process.ending === 'closed' && !trace.facts.openCalls ? [] : lane.openCalls;
  const row =
    openCalls.findLast(({ name }) => semantics[lane.nameIds[name]].isCommunication)?.row ?? lane.callCount - 1;
  const call = { lane: lane.index, row };
  const name = nameOfCall(trace, call);
  const around = openCalls.findLast((open) => open.row < row);
  const region = around ? `, inside ${lane.strings.texts[around.name]}` : '';
  const isOpen = openCalls.some((open) => open.row === row);
  return { call, isOpen, place: `${isOpen ? 'in' : 'after'} ${name}`, file: fileOf(trace, lane, row), region };
}

function fileOf(trace: Trace, lane: Lane, row: number): string {
  const place = findRow(trace, lane, row);
  const ops = place?.block.ops;
  const op = place && ops ? ops.call.lastIndexOf(place.index) : -1;
  if (!ops || op < 0 || !isFileOp(ops.kind[op]) || !lane.strings.texts[ops.comm[op]]) return '';
  const word = ops.kind[op] === OpKind.fileWrite ? 'to' : ops.kind[op] === OpKind.fileRead ? 'from' : 'on';
  return ` ${word} ${lane.strings.texts[ops.comm[op]]}`;
}
