import { CallKind } from '../../model/call-kind.ts';
import { OpKind } from '../../model/ops.ts';
import { Mapping } from './local-definitions.ts';
import type { Location, Region } from './location.ts';

const Event = { create: 69, destroy: 70, seek: 72, begin: 75, complete: 78 } as const;
const FILE_EVENTS = new Set<number>(Object.values(Event));
/** By OTF2's operation mode; the third is a flush. */
const TRANSFERS = [OpKind.fileRead, OpKind.fileWrite];
/** EZTrace gives these no role, so they are known by their names and by the file events inside them. */
const FILE_CALL =
  /^(f?(open|close|read|write|seeko?|sync)|p(read|write)v?|(read|write)v|lseek|creat|openat|dup2?)(64)?$/;

export function isFileEvent(kind: number): boolean {
  return FILE_EVENTS.has(kind);
}

/** Turns the records of file I/O into ops. */
export class FileEvents {
  private readonly transfers = new Map<number, OpKind>();
  private requestedBytes = 0;
  /** Whether each region's result counts items, as that of EZTrace's `fread` and `fwrite` does. */
  private readonly countsItems = new Map<Region, boolean>();

  constructor(private readonly location: Location) {}

  record(kind: number): void {
    const { location } = this;
    const { cursor } = location;
    const handle = location.reference(Mapping.ioHandle);
    if (kind === Event.begin) {
      this.transfers.set(handle, TRANSFERS[cursor.byte()] ?? OpKind.fileOther);
      cursor.uint();
      this.requestedBytes = cursor.uint();
      return;
    }
    const path = location.strings.idOf(location.archive.handlePaths.get(handle) ?? '');
    const countsItems = location.isInFreshCall && location.region !== undefined && this.learn(location.region);
    const result = kind === Event.complete ? Math.max(0, cursor.uint()) : 0;
    const op = (kind === Event.complete ? this.transfers.get(handle) : undefined) ?? OpKind.fileOther;
    location.ending(op, 0, 0, path, countsItems && result > 0 ? Math.max(0, this.requestedBytes) : result);
  }

  private learn(region: Region): boolean {
    let countsItems = this.countsItems.get(region);
    if (countsItems === undefined) {
      const { strings } = this.location;
      const text = strings.texts[region.name];
      countsItems = !region.hasFileRole && /^f(read|write)$/.test(text);
      if (FILE_CALL.test(text)) strings.nameOf(text, CallKind.fileIo);
      this.countsItems.set(region, countsItems);
    }
    return countsItems;
  }
}
