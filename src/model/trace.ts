import { firstWhere } from '../base/search.ts';
import {
  type Block,
  type BlockMeta,
  decodeBlock,
  decodePointBlock,
  type PointBlock,
  type PointBlockMeta,
} from './block.ts';
import type { CallKind } from './call-kind.ts';
import type { Finding } from './findings.ts';
import type { Communicator } from './ops.ts';
import type { Facts, FormatName, LaneRecord, ProcessFacts } from './records.ts';
import type { PageStore } from './store.ts';

/** An index into `Trace.names`. */
export type NameId = number;

/** The name of a call, a marker or a counter. */
export interface Name {
  text: string;
  kind: CallKind;
  shade: number;
}

export interface Lane extends LaneRecord {
  /** Its place in `Trace.lanes`. */
  index: number;
  /** Its process's place in `Trace.processes`. */
  process: number;
  /** From the string ids that name its calls and series to the trace's names. */
  nameIds: Int32Array;
  /** Added to its times, this gives recorded time: what its process's clock said, less `Trace.originNs`. */
  shiftNs: number;
}

export interface Process extends ProcessFacts {
  index: number;
  rank: number;
  lanes: Lane[];
}

/** Corrected time is `recorded * (1 + drift) + offsetNs`. */
export interface ClockCorrection {
  offsetNs: number;
  drift: number;
}

export interface Alignment {
  /** `none` when the recorded times are kept. */
  method: 'none' | 'collectives' | 'messages' | 'collectives+messages';
  explanation: string;
  /** By process. */
  corrections: ClockCorrection[];
  uncertaintyNs: (number | null)[];
}

/** How version 0.1 read a trace that is now read differently. See `first-reading.ts`. */
export interface FirstReading {
  /** 0.1 may have lost some events of this trace, and so have given it another fingerprint. */
  isUncertain: boolean;
  /** 0.1 never moved this trace's clocks, and now they may be moved. Its times are then raw ones. */
  wasUnaligned: boolean;

  fingerprint: string;
  /** Added to a time on 0.1's raw axis. */
  shiftNs: number;
  /** By 0.1's index. Null for a lane that is gone. Calls and points each keep their numbers unless some came or went. */
  lanes: ({ index: number; formerRank: number; rank: number; keepsCalls: boolean; keepsPoints: boolean } | null)[];
}

/** What a part of a trace keeps of the whole, so that its events stay where they were on the axis. */
export interface Excerpt extends Record<'raw' | 'aligned', { startNs: number; durationNs: number }> {
  originNs: bigint;
  alignment: Alignment;
  /** Without this, waits cannot be traced to their cause. The parts that version 0.1 wrote never have it. */
  hasEveryRank?: boolean;
  /** For a run that marks no steps. The edges are in recorded time, and the last one starts no step. */
  foundSteps?: { explanation: string; ofProcess: { firstNumber: number; edgesNs: number[] }[] };
}

/** Of a trace that came in a shared file. */
export interface SharedOrigin {
  fingerprint: string;
  /** The view that it opens with, as in a link. */
  view: string;
}

/** A trace that has been read. Its events are in the store; reach them block by block. */
export interface Trace {
  format: FormatName;
  /** The folder or file, as the user would name it. */
  title: string;
  facts: Facts;
  worldSize: number | null;
  /** The earliest recorded time, on the recorder's clock. */
  originNs: bigint;
  /** By ascending rank. A rank that was recorded twice has two. */
  processes: Process[];
  lanes: Lane[];
  /** In the order of their text. */
  names: Name[];
  /** For formats whose communicator ids mean the same in every process. A process's own table comes first. */
  communicators: Map<number, Communicator>;
  /** What reading found; the analyses add theirs elsewhere. */
  findings: Finding[];
  store: PageStore;
  /** The program's source around a line, where the engine can read the machine's files. */
  sourceAround?(file: string, line: number): { firstLine: number; lines: string[] } | { cannotTell: string } | null;
  /** Set for a part of a trace. Its `findings` are all those of the whole, and the analyses add none. */
  excerpt?: Excerpt;
  shared?: SharedOrigin;
  firstReading?: FirstReading;
}

export function blockAt(trace: Trace, meta: BlockMeta): Block {
  return trace.store.read(meta.page, decodeBlock);
}

export function pointsAt(trace: Trace, meta: PointBlockMeta): PointBlock {
  return trace.store.read(meta.page, decodePointBlock);
}

export interface CallPlace {
  meta: BlockMeta;
  block: Block;
  index: number;
}

export function findRow(trace: Trace, lane: Lane, row: number): CallPlace | null {
  const meta = lane.blocks[firstWhere(lane.blocks, (block) => block.firstRow + block.rowCount > row)];
  if (!meta || !Number.isInteger(row) || row < 0) return null;
  const block = blockAt(trace, meta);
  return { meta, block, index: block.carried + row - meta.firstRow };
}

export function communicatorOf(trace: Trace, process: Process, id: number): Communicator | undefined {
  return process.communicators.get(id) ?? trace.communicators.get(id);
}

/** The string ids of a lane's states that only repeat a call. */
export function restatedNamesOf({ totals }: Pick<Lane, 'totals'>): number[] {
  return totals.filter(({ isRestated }) => isRestated).map(({ name }) => name);
}
