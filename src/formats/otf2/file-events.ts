import { CallKind } from '../../model/call-kind.ts';
import { OpKind } from '../../model/ops.ts';
import { Mapping } from './local-definitions.ts';
import type { Location, Region } from './location.ts';

const Event = { create: 69, destroy: 70, seek: 72, begin: 75, complete: 78 } as const;
const FILE_EVENTS = new Set<number>(Object.values(Event));
/** By OTF2's operation mode; the third is a flush. */
const TRANSFERS = [OpKind.fileRead, OpKind.fileWrite];
const MAX_LAYERS = 8;
/** EZTrace gives these no role, so they are known by their names and by the file events inside them. */
const FILE_CALL =
  /^(f?(open|close|read|write|seeko?|sync)|p(read|write)v?|(read|write)v|lseek|creat|openat|dup2?)(64)?$/;

export function isFileEvent(kind: number): boolean {
  return FILE_EVENTS.has(kind);
}

/** Turns the records of file I/O into ops. */
export class FileEvents {
  private readonly transfers = new Map<number, OpKind>();
  /** The handles that have begun a transfer and not completed it, and those that have moved any bytes. */
  private readonly underWay = new Set<number>();
  private readonly counted = new Set<number>();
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
      if (this.requestedBytes > 0) {
        this.underWay.add(handle);
        this.counted.add(handle);
      }
      return;
    }
    if (kind === Event.complete) this.underWay.delete(handle);
    const path = location.strings.idOf(location.archive.ioHandles.get(handle)?.path ?? '');
    const countsItems = location.isInFreshCall && location.region !== undefined && this.learn(location.region);
    const result = kind === Event.complete ? Math.max(0, cursor.uint()) : 0;
    const op = (kind === Event.complete ? this.transfers.get(handle) : undefined) ?? OpKind.fileOther;
    if (this.isInnerLayer(handle)) {
      if (result > 0 && location.isInFreshCall) location.lane.args.number(location.strings.idOf('bytes'), result);
      return;
    }
    location.ending(op, 0, 0, path, countsItems && result > 0 ? Math.max(0, this.requestedBytes) : result);
  }

  /** An MPI_File_write and the pwrite inside it move the same bytes in the same time. The outer layer counts them. */
  private isInnerLayer(handle: number): boolean {
    const { ioHandles } = this.location.archive;
    const own = ioHandles.get(handle);
    if (!own) return false;
    let { parent } = own;
    for (let depth = 0; depth < MAX_LAYERS && ioHandles.has(parent); depth++) {
      if (this.counted.has(parent)) return true;
      parent = ioHandles.get(parent)?.parent ?? -1;
    }
    // Not every tracer names the parent.
    for (const other of this.underWay) {
      const outer = ioHandles.get(other);
      if (outer?.path === own.path && outer.paradigm !== own.paradigm) return true;
    }
    return false;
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
