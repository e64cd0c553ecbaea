// A .cali file defines a tree of attribute and value pairs, and each event refers to a few of its nodes.
import { type Communicator, FIRST_OWN_COMM, UNKNOWN_COMM, WORLD_COMM } from '../../model/ops.ts';
import type { StringTable } from '../../model/strings.ts';

/** The things that an event can say. Each is a number; text is a string id. */
export const Slot = {
  timeNs: 0,
  /** Since the thread's previous event. */
  gapNs: 1,
  rank: 2,
  worldSize: 3,
  pthread: 4,
  ompThread: 5,
  /** The id of the `event.begin#`, `event.end#` or `event.set#` attribute, and its value. */
  trigger: 6,
  triggerValue: 7,
  mpiFunction: 8,
  destination: 9,
  source: 10,
  tag: 11,
  bytes: 12,
  collective: 13,
  root: 14,
  comm: 15,
  startSeconds: 16,
  startNanoseconds: 17,
  deviceActivity: 18,
  commNumber: 19,
} as const;
export const SLOT_COUNT = Object.keys(Slot).length;
export const NO_SLOT = -1;

const SLOTS = new Map<string, number>([
  ['time.offset.ns', Slot.timeNs],
  ['time.offset', Slot.timeNs],
  ['time.duration.ns', Slot.gapNs],
  ['mpi.rank', Slot.rank],
  ['mpi.world.size', Slot.worldSize],
  ['pthread.id', Slot.pthread],
  ['omp.thread.id', Slot.ompThread],
  ['mpi.function', Slot.mpiFunction],
  ['mpi.msg.dst', Slot.destination],
  ['mpi.msg.src', Slot.source],
  ['mpi.msg.tag', Slot.tag],
  ['mpi.msg.size', Slot.bytes],
  ['mpi.coll.type', Slot.collective],
  ['mpi.coll.root', Slot.root],
  ['mpi.comm', Slot.commNumber],
  ['mpi.comm.is_world', Slot.comm],
  ['mpi.comm.list', Slot.comm],
  ['starttime.sec', Slot.startSeconds],
  ['starttime.nsec', Slot.startNanoseconds],
  ['cupti.activity.start', Slot.deviceActivity],
  ['rocm.starttime', Slot.deviceActivity],
]);

const NS_PER_UNIT = new Map([
  ['nsec', 1],
  ['usec', 1e3],
  ['msec', 1e6],
  ['sec', 1e9],
]);

/** Nodes 0 to 11 are never written: they are the types, and the attributes that describe attributes. */
const BUILT_IN_COUNT = 12;
const NAME_ATTRIBUTE = 8;
/** An attribute takes one of these very strings, which compare sooner than a copy. */
const ACTIONS = ['begin', 'end', 'set'] as const;
const NUMBER_TYPES = [1, 2, 5];

export interface Attribute {
  id: number;
  name: string;
  slot: number;
  /** Its values are kept as string ids. */
  isText: boolean;
  /** What a number is multiplied by. */
  scale: number;
  /** For a trigger: what happens, and the string id of the attribute that it happens to. */
  action: (typeof ACTIONS)[number] | null;
  subject: number;
}

interface TreeNode {
  /** Pairs of a slot and its value, for the whole path to the root. */
  slots: readonly number[];
  /** The built-in node at the root, and the nearest `time.unit`: what an attribute's ancestors say of it. */
  type: number;
  nsPerUnit: number | undefined;
}

const NO_PARENT: TreeNode = { slots: [], type: -1, nsPerUnit: undefined };

/** `01:0:0:0:3:0:0:0:` holds 32-bit ranks, low byte first. */
function membersOf(list: string): Int32Array {
  const bytes = Uint8Array.from(list.split(':'), (hex) => Number.parseInt(hex, 16));
  const view = new DataView(bytes.buffer);
  return Int32Array.from({ length: bytes.length >> 2 }, (_, index) => view.getInt32(4 * index, true));
}

export class Tree {
  readonly nodes = new Map<number, TreeNode>();
  readonly attributes = new Map<number, Attribute>();
  /** Caliper's own numbers differ between ranks, so those with the same members count as one. */
  readonly communicators = new Map<number, Communicator>();
  private readonly commIds = new Map<string, number>();

  constructor(private readonly strings: StringTable) {
    for (let id = 0; id < BUILT_IN_COUNT; id++) this.nodes.set(id, { ...NO_PARENT, type: id });
  }

  /** Gives false if its parent or attribute is unknown. What it does say is kept even so. */
  define(id: number, attributeId: number, data: string, parentId: number | undefined): boolean {
    // The earliest versions wrote the built-in nodes too.
    if (id < BUILT_IN_COUNT) return true;
    const known = parentId === undefined ? NO_PARENT : this.nodes.get(parentId);
    const parent = known ?? NO_PARENT;
    const attribute = this.attributes.get(attributeId);
    if (attributeId === NAME_ATTRIBUTE) this.attributes.set(id, this.newAttribute(id, data, parent));
    this.nodes.set(id, attribute ? this.childOf(parent, attribute, data) : parent);
    return known !== undefined && (attribute !== undefined || attributeId < BUILT_IN_COUNT);
  }

  valueOf(attribute: Attribute, data: string): number {
    if (attribute.slot === Slot.comm) return this.commOf(attribute, data);
    if (attribute.isText) return attribute.action === 'begin' ? this.strings.nameOf(data) : this.strings.idOf(data);
    const number = Number.parseFloat(data) * attribute.scale;
    return attribute.slot === Slot.timeNs ? Math.round(number) : number;
  }

  private childOf(parent: TreeNode, attribute: Attribute, data: string): TreeNode {
    if (attribute.name === 'time.unit') return { ...parent, nsPerUnit: NS_PER_UNIT.get(data) };
    if (attribute.slot === NO_SLOT) return parent;
    const own = [attribute.slot, this.valueOf(attribute, data)];
    if (attribute.action) own.push(Slot.trigger, attribute.id);
    const inherited = parent.slots.filter((_, index) => {
      const slot = parent.slots[index & ~1];
      return slot !== own[0] && slot !== own[2];
    });
    return { ...parent, slots: [...inherited, ...own] };
  }

  private newAttribute(id: number, name: string, parent: TreeNode): Attribute {
    const [, action, subject] = /^event\.(begin|end|set)#(.*)$/s.exec(name) ?? [];
    const slot = action ? Slot.triggerValue : (SLOTS.get(name) ?? NO_SLOT);
    return {
      id,
      name,
      slot,
      isText: action ? !NUMBER_TYPES.includes(parent.type) : slot === Slot.mpiFunction,
      scale: name === 'time.offset' ? (parent.nsPerUnit ?? 1e3) : 1,
      action: ACTIONS.find((known) => known === action) ?? null,
      subject: action ? this.strings.nameOf(subject) : 0,
    };
  }

  private commOf(attribute: Attribute, data: string): number {
    if (attribute.name === 'mpi.comm.is_world') return /^(true|1)$/i.test(data) ? WORLD_COMM : UNKNOWN_COMM;
    let id = this.commIds.get(data);
    if (id === undefined) {
      id = FIRST_OWN_COMM + this.commIds.size;
      this.commIds.set(data, id);
      this.communicators.set(id, { label: `communicator ${id}`, members: membersOf(data) });
    }
    return id;
  }
}
