import { entryOf } from '../../base/maps.ts';
import {
  type Communicator,
  type CommunicatorOrigin,
  FIRST_OWN_COMM,
  SELF_COMM,
  UNKNOWN_COMM,
  WORLD_COMM,
} from '../../model/ops.ts';

const NAMED = new Map([
  ['MPI_COMM_WORLD', WORLD_COMM],
  ['MPI_COMM_SELF', SELF_COMM],
  ['MPI_COMM_NULL', UNKNOWN_COMM],
]);

/** Old TAU prints one handle as a whole pointer here and as its low 32 bits there, with or without `0x`. */
function lowBitsOf(handle: string): string {
  const digits = /^(?:0x)?([0-9a-f]+)$/i.exec(handle)?.[1];
  return digits ? digits.toLowerCase().padStart(8, '0').slice(-8) : handle;
}

/** Follows one rank's communicator handles, which MPI reuses, and gives each communicator an id of its own. */
export class Communicators {
  private readonly idByHandle = new Map<string, number>();
  /** The same by the scanner's string id, which spares the hot path any work on text. */
  private readonly idBySpelling = new Map<number, number>();
  private readonly creationsOn = new Map<number, number>();

  private hasWorld = false;

  constructor(private readonly table: Map<number, Communicator>) {}

  /** `worldIsPointer`: in the oldest dialect, the first handle that no call created is the world. */
  idOf(spelling: number, handle: string, worldIsPointer: boolean): number {
    return entryOf(this.idBySpelling, spelling, () => this.lookUp(handle, worldIsPointer));
  }

  create(handle: string, origin: Omit<CommunicatorOrigin, 'ordinal'>): void {
    const ordinal = this.creationsOn.get(origin.parent) ?? 0;
    this.creationsOn.set(origin.parent, ordinal + 1);
    if (NAMED.has(handle)) return;
    this.add({ label: handle, origin: { ...origin, ordinal } });
    this.idBySpelling.clear();
  }

  free(handle: string): void {
    this.idByHandle.delete(lowBitsOf(handle));
    this.idBySpelling.clear();
  }

  private lookUp(handle: string, worldIsPointer: boolean): number {
    let id = NAMED.get(handle.toUpperCase()) ?? this.idByHandle.get(lowBitsOf(handle));
    if (id === undefined && worldIsPointer && !this.hasWorld && /^(0x)?[0-9a-f]+$/i.test(handle)) {
      id = WORLD_COMM;
      this.idByHandle.set(lowBitsOf(handle), id);
    }
    this.hasWorld ||= id === WORLD_COMM;
    return id ?? this.add({ label: handle });
  }

  private add(communicator: Communicator): number {
    const id = FIRST_OWN_COMM + this.table.size;
    this.table.set(id, communicator);
    this.idByHandle.set(lowBitsOf(communicator.label), id);
    return id;
  }
}
