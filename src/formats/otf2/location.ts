import { CallKind, mpiVerbOf } from '../../model/call-kind.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import { type OpKind, sendModeOf } from '../../model/ops.ts';
import type { StringId, StringTable } from '../../model/strings.ts';
import type { Archive } from './archive.ts';
import type { Cursor } from './cursor.ts';
import { type LocalDefinitions, Mapping } from './local-definitions.ts';

export interface Region {
  name: StringId;
  /** As `mpiVerbOf` spells it; empty for other regions. */
  verb: string;
  sendMode: number;
  /** The archive itself says that it is a file call. */
  hasFileRole: boolean;
  /** Whether a record of a send, or of a receive, was seen inside it. */
  hasSent: boolean;
  hasReceived: boolean;
}

/** Where the reading of one location's events stands. */
export class Location {
  timeNs = 0;
  /** The region that was entered last. */
  region: Region | undefined;
  /** That region is still open and is the last thing written, so ops and arguments can be put on it directly. */
  isInFreshCall = false;
  readonly regions = new Map<number, Region>();

  constructor(
    readonly lane: LaneWriter,
    readonly cursor: Cursor,
    readonly archive: Archive,
    readonly local: LocalDefinitions,
    readonly strings: StringTable,
  ) {}

  /** Reads a reference, and gives its global id. */
  reference(mapping: number): number {
    return this.local.globalId(mapping, this.cursor.uint());
  }

  regionOf(globalId: number): Region {
    let region = this.regions.get(globalId);
    if (!region) {
      const defined = this.archive.regions.get(globalId);
      const text = defined?.name || `region ${globalId}`;
      const verb = mpiVerbOf(text) ?? '';
      const name = this.strings.nameOf(text, defined?.kind ?? CallKind.region);
      region = {
        name,
        verb,
        sendMode: sendModeOf(verb),
        hasFileRole: defined?.kind === CallKind.fileIo,
        hasSent: false,
        hasReceived: false,
      };
      this.regions.set(globalId, region);
    }
    return region;
  }

  textOf(localId: number): StringId {
    return this.strings.idOf(this.archive.strings.get(this.local.globalId(Mapping.string, localId)) ?? '');
  }

  /** An op that is recorded as its call begins. */
  starting(kind: OpKind, peer: number, tag: number, comm: number, bytes: number, request = 0, mode = 0): void {
    if (this.isInFreshCall) this.lane.op(kind, peer, tag, comm, bytes, request, mode);
    else this.lane.opAt(this.timeNs, kind, peer, tag, comm, bytes, request, mode);
  }

  /** An op that is recorded as its call ends. */
  ending(kind: OpKind, peer: number, tag: number, comm: number, bytes: number, request = 0): void {
    if (this.isInFreshCall) this.lane.op(kind, peer, tag, comm, bytes, request);
    else this.lane.opEnding(this.timeNs, kind, peer, tag, comm, bytes, request);
  }
}
