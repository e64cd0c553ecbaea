import type { StringId } from '../../model/strings.ts';
import { Digits } from '../files/digits.ts';
import { isLineEnd } from '../files/lines.ts';
import type { EventWriter } from './events.ts';
import type { Fields } from './fields.ts';
import type { Header } from './header.ts';
import { type Head, LineHeads } from './line-heads.ts';
import { LineTails } from './line-tails.ts';
import { EVENT, FIRST_PAIR, isWhole, STATE } from './record-kinds.ts';

const ZERO = 48;
const COLON = 58;
const TWO_DIGITS = 100;

/** The quick way, for well-formed states and events of a thread that has been met. It writes a line whole or not at all. */
export class UsualLines {
  // Not small integers, so that the engine stores them as doubles from the start.
  lastNs = -0;
  private timeNs = -0;
  private readonly digits = new Digits();
  private readonly heads: LineHeads;
  private readonly tails = new LineTails();
  /** By state; 0 for one that has not been met, or is not drawn. */
  private readonly stateNames = new Int32Array(TWO_DIGITS);
  private readonly nsPerTick: number;
  /** Later times need exact arithmetic. */
  private readonly plainUpToNs: number;

  constructor(
    header: Header,
    private readonly fields: Fields,
    private readonly events: EventWriter,
  ) {
    this.heads = new LineHeads(header.nodes.length);
    this.nsPerTick = header.nsPerTick;
    this.plainUpToNs = header.originNs === 0n ? Number.MAX_SAFE_INTEGER : -Infinity;
  }

  /** Gives the line's end, or -1. `offset` is where the line starts in the file. */
  read(bytes: Uint8Array, from: number, offset: number): number {
    const { digits } = this;
    digits.use(bytes);
    const head = this.heads.find(digits.view, from, bytes.length);
    if (head === null) return -1;
    const timeAt = from + head.length;
    this.timeNs = digits.read(timeAt) * this.nsPerTick;
    const at = digits.end;
    if (at === timeAt || bytes[at] !== COLON || this.timeNs > this.plainUpToNs) return -1;
    return head.kind === STATE ? this.state(head, bytes, at + 1) : this.event(head, bytes, from, at + 1, offset);
  }

  /** From a whole line that was read the slow way. */
  learnHead(head: Head, bytes: Uint8Array, from: number): void {
    if (head.kind !== STATE && head.kind !== EVENT) return;
    const { digits, heads } = this;
    digits.use(bytes);
    if (heads.find(digits.view, from, bytes.length) === null) heads.learn(head, digits.view, from);
  }

  learnState(state: number, name: StringId): void {
    if (state >= 0 && state < TWO_DIGITS) this.stateNames[state] = name;
  }

  private state({ lane }: Head, bytes: Uint8Array, endAt: number): number {
    const { digits } = this;
    const endNs = digits.read(endAt) * this.nsPerTick;
    let at = digits.end;
    if (at === endAt || bytes[at] !== COLON || !(endNs >= this.timeNs && endNs <= this.plainUpToNs)) return -1;
    let state = bytes[++at] - ZERO;
    if (state >>> 0 > 9) return -1;
    let next = bytes[++at];
    if ((next - ZERO) >>> 0 <= 9) {
      state = 10 * state + next - ZERO;
      next = bytes[++at];
    }
    const name = this.stateNames[state];
    if (name === 0 || !isLineEnd(next)) return -1;
    if (endNs > this.lastNs) this.lastNs = endNs;
    lane.call(name, this.timeNs, endNs);
    return at;
  }

  private event(head: Head, bytes: Uint8Array, from: number, pairsAt: number, offset: number): number {
    const { timeNs } = this;
    const tail = this.tails.find(this.digits.view, pairsAt, bytes.length);
    if (tail === null) return this.eventWithNewPairs(head, bytes, from, pairsAt, offset);
    if (timeNs > this.lastNs) this.lastNs = timeNs;
    if (tail.pairs.leaves >= 0) head.lane.leave(timeNs, tail.pairs.leaves);
    else this.events.write(head, tail.pairs, timeNs, offset);
    return pairsAt + tail.length - 1;
  }

  private eventWithNewPairs(head: Head, bytes: Uint8Array, from: number, pairsAt: number, offset: number): number {
    const { fields, timeNs } = this;
    const end = fields.parse(bytes, from, FIRST_PAIR, pairsAt);
    if (!isWhole(EVENT, fields.count)) return -1;
    const pairs = this.events.readPairs();
    this.tails.learn(pairs, this.digits.view, pairsAt, end + 1);
    if (timeNs > this.lastNs) this.lastNs = timeNs;
    this.events.write(head, pairs, timeNs, offset);
    return end;
  }
}
