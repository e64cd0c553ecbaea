import type { StringId } from '../../model/strings.ts';
import type { EventWriter, Head, Pairs } from './events.ts';
import type { Header } from './header.ts';
import { EVENT } from './record-kinds.ts';
import type { Tape } from './tape.ts';
import { DOUBLES_PER_ENTRY, END, Entry, INTS_PER_ENTRY, TIME } from './tape-code.ts';

const QUICK_STATES = 128;

function put<Item>(items: (Item | null)[], index: number, item: Item): void {
  while (items.length <= index) items.push(null);
  items[index] = item;
}

/** The quick way, for states and events whose head, and pairs or state, an earlier line of the piece had too. */
export class UsualLines {
  // Not a small integer, so that the engine stores it as a double from the start.
  lastNs = -0;
  /** Both go by the tape's numbers of texts. */
  private readonly heads: (Head | null)[] = [null];
  private readonly tails: (Pairs | null)[] = [null];
  /** By state; 0 for one that has not been met, or is not drawn. */
  private readonly stateNames = new Int32Array(QUICK_STATES);
  private readonly nsPerTick: number;
  /** Later times need exact arithmetic. */
  private readonly plainUpToNs: number;

  constructor(
    header: Header,
    private readonly events: EventWriter,
  ) {
    this.nsPerTick = header.nsPerTick;
    this.plainUpToNs = header.originNs === 0n ? Number.MAX_SAFE_INTEGER : -Infinity;
  }

  /** Writes entries from `first` on, and gives the first that it cannot. `offset` leads from an address to the file. */
  write({ ints, doubles, entryCount }: Tape, first: number, offset: number): number {
    const { heads, tails, stateNames, nsPerTick, plainUpToNs } = this;
    let { lastNs } = this;
    let entry = first;
    for (; entry < entryCount; entry++) {
      const headId = ints[entry * INTS_PER_ENTRY + Entry.head];
      const tail = ints[entry * INTS_PER_ENTRY + Entry.tail];
      const head = headId < heads.length ? heads[headId] : null;
      const timeNs = doubles[entry * DOUBLES_PER_ENTRY + TIME] * nsPerTick;
      if (head === null || timeNs > plainUpToNs) break;
      if (head.states !== null) {
        const endNs = doubles[entry * DOUBLES_PER_ENTRY + END] * nsPerTick;
        const name = tail < QUICK_STATES ? stateNames[tail] : 0;
        if (name === 0 || endNs < timeNs || endNs > plainUpToNs) break;
        head.states.add(name, timeNs, endNs);
        if (endNs > lastNs) lastNs = endNs;
        continue;
      }
      const pairs = tail < tails.length ? tails[tail] : null;
      if (pairs === null) break;
      if (pairs.entry !== null) {
        this.events.enter(head, pairs.entry, timeNs, offset + ints[entry * INTS_PER_ENTRY + Entry.start]);
      } else if (!head.lane.leaveLatest(timeNs, pairs.leaves)) break;
      if (timeNs > lastNs) lastNs = timeNs;
    }
    this.lastNs = lastNs;
    return entry;
  }

  /** Null for a head that has not been met. */
  headOf({ ints }: Tape, entry: number): Head | null {
    return this.heads[ints[entry * INTS_PER_ENTRY + Entry.head]] ?? null;
  }

  /** Of an event; null for pairs that have not been met. */
  pairsOf({ ints }: Tape, entry: number): Pairs | null {
    return this.tails[ints[entry * INTS_PER_ENTRY + Entry.tail]] ?? null;
  }

  /** From a whole line that was just read the slow way. */
  learn({ ints }: Tape, entry: number, head: Head): void {
    const headId = ints[entry * INTS_PER_ENTRY + Entry.head];
    const tail = ints[entry * INTS_PER_ENTRY + Entry.tail];
    if (headId === 0) return;
    put(this.heads, headId, head);
    const pairs = head.kind === EVENT && tail !== 0 ? this.events.lastingPairs() : null;
    if (pairs) put(this.tails, tail, pairs);
  }

  learnState(state: number, name: StringId): void {
    if (state >= 0 && state < QUICK_STATES) this.stateNames[state] = name;
  }
}
