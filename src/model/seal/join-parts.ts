import { addTo, append, entryOf } from '../../base/maps.ts';
import type { LanePiece } from '../lane-writer.ts';
import type { Part } from '../part-builder.ts';
import type { ProcessFacts } from '../records.ts';
import type { CallKey } from '../rows.ts';
import { type Stacks, StackTable } from '../stacks/stack-table.ts';
import { type StringId, type Strings, StringTable } from '../strings.ts';
import type { JoinedRowChunk } from './row-cursor.ts';

/** A whole lane, not yet sorted. */
export interface JoinedLane {
  key: string;
  label: string | undefined;
  order: number | undefined;
  originNs: bigint;
  lastNs: number;
  strings: Strings;
  stacks: Stacks;
  chunks: JoinedRowChunk[];
  offAxis: Map<StringId, number>;
  strayEnds: number;
  begun: LanePiece['begun'];
  open: Map<CallKey, { chunk: JoinedRowChunk; row: number }[]>;
}

export interface JoinedProcess {
  facts: ProcessFacts;
  lanes: Map<string, JoinedLane>;
}

/** Fills `known` with what another task has learned of the same process. */
export function mergeFacts(known: ProcessFacts, { communicators, ...more }: ProcessFacts): void {
  for (const [field, value] of Object.entries(more)) {
    const overrides = field === 'ending' && known.ending === 'closed';
    if (value !== undefined && (overrides || known[field as keyof ProcessFacts] === undefined)) {
      Object.assign(known, { [field]: value });
    }
  }
  for (const [id, communicator] of communicators) known.communicators.set(id, communicator);
}

/** Joins the consecutive pieces of one file, and pairs the enters and leaves that they split. */
export function joinParts(parts: Part[]): JoinedProcess[] {
  const table = new StringTable();
  const strings = parts.length === 1 ? parts[0].strings : { texts: table.texts, kinds: table.kinds };
  const stackTable = new StackTable();
  const { stacks } = parts.length === 1 ? parts[0] : stackTable;
  const processes = new Map<string, JoinedProcess>();
  for (const part of parts) {
    const newIds = parts.length === 1 ? null : unlessSame(table.absorb(part.strings));
    const newStackIds = parts.length === 1 ? null : unlessSame(stackTable.absorb(part.stacks));
    for (const { facts, lanes } of part.processes) {
      const process = processes.get(facts.key) ?? { facts, lanes: new Map() };
      if (process.facts !== facts) mergeFacts(process.facts, facts);
      processes.set(facts.key, process);
      for (const piece of lanes) {
        const lane = entryOf(process.lanes, piece.key, () => emptyLane(piece, strings, stacks));
        appendPiece(lane, piece, newIds, newStackIds);
      }
    }
  }
  return [...processes.values()];
}

function unlessSame(newIds: Int32Array): Int32Array | null {
  return newIds.some((id, ownId) => id !== ownId) ? newIds : null;
}

function emptyLane({ key, label, order, originNs, begun }: LanePiece, strings: Strings, stacks: Stacks): JoinedLane {
  const empty = { lastNs: -Infinity, chunks: [], offAxis: new Map(), strayEnds: 0, open: new Map() };
  return { key, label, order, originNs, begun, strings, stacks, ...empty };
}

function appendPiece(
  lane: JoinedLane,
  piece: LanePiece,
  newIds: Int32Array | null,
  newStackIds: Int32Array | null,
): void {
  if (lane.lastNs === -Infinity) lane.originNs = piece.originNs;
  const shiftNs = Number(piece.originNs - lane.originNs);
  lane.label ??= piece.label;
  lane.order ??= piece.order;
  lane.lastNs = Math.max(lane.lastNs, piece.lastNs + shiftNs);
  for (const { key, timeNs, isOptional } of piece.unopened) {
    const entered = lane.open.get(key)?.pop();
    if (entered) entered.chunk.lateEnds.push(entered.row, timeNs + shiftNs - entered.chunk.shiftNs);
    else if (!isOptional) lane.strayEnds++;
  }
  const chunks = piece.chunks.map((chunk) => ({ newIds, newStackIds, shiftNs, ...chunk }));
  for (const chunk of chunks) lane.chunks.push(chunk);
  for (const { key, chunk, row } of piece.unclosed) {
    append(lane.open, key, { chunk: chunks[chunk], row });
  }
  for (const [pieceName, count] of piece.offAxis) {
    const name = newIds?.[pieceName] ?? pieceName;
    addTo(lane.offAxis, name, count);
  }
}
