// The archive's .def file as it is written: tables whose entries refer to each other by id, in any order.
import { ChunkParser } from './chunks.ts';
import { UNDEFINED } from './cursor.ts';

const Definition = {
  clock: 5,
  string: 10,
  attribute: 11,
  systemNode: 12,
  locationGroup: 13,
  location: 14,
  region: 15,
  group: 18,
  metricMember: 19,
  metricClass: 20,
  metricInstance: 21,
  comm: 22,
  parameter: 23,
  window: 24,
  sourceLocation: 33,
  callingContext: 34,
  interruptGenerator: 36,
  regularFile: 38,
  directory: 39,
  ioHandle: 40,
  interComm: 43,
} as const;

export const GroupType = { locations: 4, members: 5, self: 6 } as const;
export const MPI_PARADIGM = 4;

/** Before version 1.2 there were only MPI groups, under these numbers. */
const OLD_GROUP_TYPES = new Map<number, number>([
  [4, GroupType.members],
  [5, GroupType.self],
  [6, GroupType.locations],
]);

export interface Group {
  type: number;
  paradigm: number;
  /** Places in its paradigm's list of locations. */
  members: number[];
  /** Events name its members by those places, and not by their ranks in the group. */
  hasGlobalPeers: boolean;
}

export class GlobalDefinitions extends ChunkParser {
  ticksPerSecond = 0n;
  startTicks = 0n;
  readonly strings = new Map<number, string>();
  readonly attributeNames = new Map<number, number>();
  readonly parameterNames = new Map<number, number>();
  readonly systemNodes = new Map<number, { name: number; className: number; parent: number }>();
  readonly locationGroups = new Map<number, { name: number; systemNode: number; creator: number }>();
  /** By the id in decimal, which also names the location's files. */
  readonly locations = new Map<string, { name: number; type: number; eventCount: number; group: number }>();
  readonly regions = new Map<number, { name: number; role: number }>();
  /** The locations that take part in each paradigm. For MPI, their order is that of the ranks. */
  readonly paradigmLocations = new Map<number, string[]>();
  readonly groups = new Map<number, Group>();
  readonly comms = new Map<number, { name: number; groups: number[]; parent: number }>();
  readonly metricMembers = new Map<number, { name: number; unit: number; scale: number; mode: number }>();
  readonly metricClasses = new Map<number, number[]>();
  readonly metricInstances = new Map<number, number>();
  readonly windowComms = new Map<number, number>();
  readonly sourceLocations = new Map<number, { file: number; line: number }>();
  readonly contexts = new Map<number, { region: number; source: number; parent: number }>();
  /** By interrupt generator, for those that go by time. */
  readonly samplePeriodsNs = new Map<number, number>();
  readonly fileNames = new Map<number, number>();
  readonly ioHandles = new Map<number, { name: number; file: number; paradigm: number; parent: number }>();

  constructor(chunkBytes: number) {
    super(chunkBytes, false);
  }

  textOf(id: number | undefined): string {
    return this.strings.get(id ?? UNDEFINED) ?? '';
  }

  protected record(kind: number): void {
    const { cursor } = this;
    const next = (): number => cursor.uint();
    const self = next();
    if (kind === Definition.clock) [this.ticksPerSecond, this.startTicks] = [cursor.exact(), cursor.exactUint()];
    else if (kind === Definition.string) this.strings.set(self, cursor.text());
    else if (kind === Definition.location) {
      this.locations.set(String(cursor.exact()), {
        name: next(),
        type: cursor.byte(),
        eventCount: next(),
        group: next(),
      });
    } else if (kind === Definition.metricClass) this.metricClasses.set(self, cursor.list(cursor.byte(), next));
    else if (kind === Definition.metricInstance) this.metricInstances.set(self, next());
    else if (kind === Definition.callingContext)
      this.contexts.set(self, { region: next(), source: next(), parent: next() });
    else if (kind === Definition.sourceLocation) this.sourceLocations.set(self, { file: next(), line: next() });
    else this.named(kind, self, next());
  }

  private named(kind: number, self: number, name: number): void {
    const { cursor } = this;
    const next = (): number => cursor.uint();
    if (kind === Definition.attribute) this.attributeNames.set(self, name);
    else if (kind === Definition.parameter) this.parameterNames.set(self, name);
    else if (kind === Definition.systemNode) this.systemNodes.set(self, { name, className: next(), parent: next() });
    else if (kind === Definition.locationGroup) {
      cursor.byte();
      this.locationGroups.set(self, { name, systemNode: next(), creator: next() });
    } else if (kind === Definition.region) this.region(self, name);
    else if (kind === Definition.group) this.group(self);
    else if (kind === Definition.metricMember) this.metricMember(self, name);
    else if (kind === Definition.comm) this.comm(self, name);
    else if (kind === Definition.interComm) this.comms.set(self, { name, groups: [next(), next()], parent: next() });
    else if (kind === Definition.window) this.windowComms.set(self, next());
    else if (kind === Definition.regularFile || kind === Definition.directory) this.fileNames.set(self, name);
    else if (kind === Definition.ioHandle) this.ioHandle(self, name);
    else if (kind === Definition.interruptGenerator) this.interruptGenerator(self);
  }

  private interruptGenerator(self: number): void {
    const { cursor } = this;
    const isTimed = cursor.byte() === 0;
    const seconds = (cursor.byte() === 0 ? 2 : 10) ** cursor.int() * cursor.uint();
    if (isTimed && seconds > 0 && seconds < 3600) this.samplePeriodsNs.set(self, Math.round(seconds * 1e9));
  }

  private ioHandle(self: number, name: number): void {
    const { cursor } = this;
    const [file, paradigm, _flags, _comm, parent] = [
      cursor.uint(),
      cursor.byte(),
      cursor.uint(),
      cursor.uint(),
      cursor.uint(),
    ];
    this.ioHandles.set(self, { name, file, paradigm, parent });
  }

  private region(self: number, name: number): void {
    const { cursor } = this;
    // Past the description and old type; then the source file, its two lines and the canonical name.
    cursor.uint();
    cursor.byte();
    cursor.list(4, () => cursor.uint());
    this.regions.set(self, { name, role: cursor.byte() });
  }

  /** EZTrace's I/O module defines a nameless communicator and a group of one under the ids of the world's. */
  private comm(self: number, name: number): void {
    const comm = { name, groups: [this.cursor.uint()], parent: this.cursor.uint() };
    if (name !== UNDEFINED || !this.comms.has(self)) this.comms.set(self, comm);
  }

  private group(self: number): void {
    const { cursor } = this;
    const oldType = cursor.byte();
    const members = cursor.list(cursor.uint(), () => cursor.exactUint());
    const type = cursor.hasMore ? cursor.byte() : (OLD_GROUP_TYPES.get(oldType) ?? 0);
    const paradigm = cursor.hasMore ? cursor.byte() : MPI_PARADIGM;
    const hasGlobalPeers = cursor.hasMore && (cursor.uint() & 1) === 1;
    // Kept apart, since EZTrace gives one id to the list of locations and to the world's group.
    if (type === GroupType.locations) this.paradigmLocations.set(paradigm, members.map(String));
    else if (members.length >= (this.groups.get(self)?.members.length ?? 0))
      this.groups.set(self, { type, paradigm, members: members.map(Number), hasGlobalPeers });
  }

  private metricMember(self: number, name: number): void {
    const { cursor } = this;
    // The mode lies between the description and the metric's type, and the type of its values.
    cursor.uint();
    cursor.byte();
    const mode = cursor.byte();
    cursor.byte();
    const base = cursor.byte() === 0 ? 2 : 10;
    this.metricMembers.set(self, { name, mode, scale: base ** cursor.int(), unit: cursor.uint() });
  }
}
