import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { HEADER_BYTES, HeaderAt, MAGIC, VERSION } from './format.ts';

/** Ranks and sizes are -1 where they are not known. */
export interface Header {
  version: number;
  firstChunkOffset: number;
  rank: number;
  worldSize: number;
  launcherRank: number;
  launcherSize: number;
  pid: number;
  /** Why recording stopped before the process did, or 0. */
  stopErrno: number;
  originEpochNs: bigint;
  lastAliveNs: number;
  droppedEvents: number;
  hasExited: boolean;
  /** The files of one job agree on these two. */
  job: number;
  recordId: bigint;
  /** The number of the summary that stands for the dropped chunks; 0 if none was dropped. */
  summary: number;
  gapCause: number;
  host: string;
  program: string;
}

const decoder = new TextDecoder();

export function hasMagic(bytes: Uint8Array): boolean {
  for (let i = 0; i < MAGIC.length; i++) if (bytes[i] !== MAGIC.charCodeAt(i)) return false;
  return true;
}

function textIn(bytes: Uint8Array, from: number, to: number): string {
  const end = bytes.subarray(from, to).indexOf(0);
  return decoder.decode(bytes.subarray(from, end < 0 ? to : from + end));
}

/** Null for bytes that are not a whole, sound header. */
export function parseHeader(bytes: Uint8Array, path: string): Header | null {
  if (bytes.length < HEADER_BYTES || !hasMagic(bytes)) return null;
  const view = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  const int = (at: number): number => view.getInt32(at, true);
  const version = view.getUint32(HeaderAt.version, true);
  if (version > VERSION) {
    throw new InputError(
      `${path}: is in version ${version} of Rankline's trace format, and this Rankline reads up to version ${VERSION}; update Rankline`,
    );
  }
  const hasLongHeader = version > 1;
  const header: Header = {
    version,
    firstChunkOffset: int(HeaderAt.firstChunkOffset),
    rank: int(HeaderAt.rank),
    worldSize: int(HeaderAt.worldSize),
    launcherRank: int(HeaderAt.launcherRank),
    launcherSize: int(HeaderAt.launcherSize),
    pid: int(HeaderAt.pid),
    stopErrno: int(HeaderAt.stopErrno),
    originEpochNs: view.getBigInt64(HeaderAt.originEpochNs, true),
    lastAliveNs: Number(view.getBigInt64(HeaderAt.lastAliveNs, true)),
    droppedEvents: Number(view.getBigUint64(HeaderAt.droppedEvents, true)),
    hasExited: int(HeaderAt.hasExited) !== 0,
    job: int(HeaderAt.job),
    recordId: hasLongHeader ? view.getBigUint64(HeaderAt.recordId, true) : 0n,
    summary: hasLongHeader ? view.getUint32(HeaderAt.summary, true) : 0,
    gapCause: int(HeaderAt.gapCause),
    host: textIn(bytes, HeaderAt.host, HeaderAt.program),
    program: textIn(bytes, HeaderAt.program, HeaderAt.recordId),
  };
  const largestRank = Math.max(header.rank, header.launcherRank, header.worldSize - 1, header.launcherSize - 1);
  const isSound =
    version > 0 &&
    header.firstChunkOffset >= (hasLongHeader ? HEADER_BYTES : HeaderAt.recordId) &&
    largestRank < LIMITS.ranks;
  return isSound && header.lastAliveNs <= Number.MAX_SAFE_INTEGER ? header : null;
}

/** The launcher started several processes, but MPI told this one that it is alone. */
export function isWorldOfOne({ worldSize, launcherRank, launcherSize }: Header): boolean {
  return worldSize === 1 && (launcherSize > 1 || launcherRank > 0);
}
