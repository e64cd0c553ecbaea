import { ChunkParser } from './chunks.ts';

const [MAPPING_TABLE, CLOCK_OFFSET] = [5, 6];
const SPARSE = 1;

export const Mapping = {
  string: 0,
  attribute: 1,
  region: 3,
  metric: 5,
  comm: 6,
  parameter: 7,
  window: 8,
  callingContext: 10,
  interruptGenerator: 11,
  ioHandle: 13,
} as const;

export interface ClockOffset {
  ticks: bigint;
  offsetTicks: bigint;
}

/** A location's .def file: from its own ids to the global ones, and from its clock to the global one. */
export class LocalDefinitions extends ChunkParser {
  readonly offsets: ClockOffset[] = [];
  private readonly mappings: (Map<number, number> | undefined)[] = [];

  constructor(chunkBytes: number) {
    super(chunkBytes, false);
  }

  globalId(mapping: number, localId: number): number {
    return this.mappings[mapping]?.get(localId) ?? localId;
  }

  protected record(kind: number): void {
    const { cursor, offsets } = this;
    if (kind === CLOCK_OFFSET) {
      cursor.fixed(8);
      const offset = { ticks: cursor.exact(), offsetTicks: BigInt.asIntN(64, cursor.exactUint()) };
      if (offset.ticks > (offsets.at(-1)?.ticks ?? -1n)) offsets.push(offset);
    } else if (kind === MAPPING_TABLE) {
      const [mapping, count, isSparse] = [cursor.byte(), cursor.uint(), cursor.byte() === SPARSE];
      const ids = new Map<number, number>();
      for (let index = 0; index < count && cursor.hasMore; index++)
        ids.set(isSparse ? cursor.uint() : index, cursor.uint());
      if (mapping >= 0) this.mappings[mapping] = ids;
    }
  }
}
