import { perKey } from '../../base/maps.ts';
import { CallKind } from '../../model/call-kind.ts';
import type { Damage } from '../../model/findings.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import { NO_PEER, OpKind, WORLD_COMM } from '../../model/ops.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import type { ProcessFacts } from '../../model/records.ts';
import type { StringId } from '../../model/strings.ts';
import { LineParser, lineEndAt } from '../files/lines.ts';
import type { Piece } from '../files/split.ts';
import { Communicators } from './communicators.ts';
import { EventWriter, type Head, type Pairs } from './events.ts';
import { Fields } from './fields.ts';
import { FormerEvents } from './first-reading.ts';
import type { Header } from './header.ts';
import { type Labels, stateTextOf } from './labels.ts';
import { EVENT, isWhole, MESSAGE, STATE } from './record-kinds.ts';

const MAX_THREADS = 1 << 16;
/** What a line that starts with one of these holds is read with the header. */
const HEADER_LINE_STARTS = new Set([...'#cCiIdD'].map((letter) => letter.charCodeAt(0)));

export const STATES_SUFFIX = ' states';

export interface Definitions {
  header: Header;
  labels: Labels;
  /** From the .row. */
  levels: Map<string, string[]>;
  /** Of the .pcf and the .row. */
  damage: Damage[];
}

/** What one piece of the file held. */
export interface Tally {
  mpiCalls: number;
  messages: number;
  collectives: EventWriter['collectives'];
  pausedRanks: Set<number>;
  former: Map<string, FormerEvents>;
  beginnings: Map<number, number>;
  lastNs: number;
  isTorn: boolean;
}

export function processOfRank(builder: PartBuilder, rank: number, path: string): ProcessFacts {
  return Object.assign(builder.process(String(rank)), { rank, file: path });
}

/** Reads the states, events and messages of a piece of a .prv. */
export class RecordParser extends LineParser {
  private readonly fields = new Fields();
  private readonly header: Header;
  private readonly communicators: Communicators;
  private readonly events: EventWriter;
  /** By rank; then two for each thread: its events, and its states. */
  private readonly heads: (Head[] | undefined)[];
  private readonly former = new Map<string, FormerEvents>();
  private readonly stateNames = perKey((state: number) => this.stateNameOf(state));
  private messages = 0;
  private lastNs = 0;
  private isTorn = false;

  constructor(
    piece: Piece,
    private readonly definitions: Definitions,
    private readonly builder: PartBuilder,
  ) {
    super(piece.file.path, piece.from);

    this.header = definitions.header;
    this.heads = new Array(this.header.nodes.length).fill(undefined);
    this.communicators = new Communicators(this.header);
    this.events = new EventWriter(
      this.fields,
      definitions.labels,
      this.header,
      this.communicators,
      builder.strings,
      builder.stacks,
    );
  }

  /** Once all has been read. */
  tally(): Tally {
    const { mpiCalls, collectives, pausedRanks, beginnings } = this.events;
    return {
      mpiCalls,
      collectives,
      pausedRanks,
      beginnings,
      former: this.former,
      messages: this.messages,
      lastNs: this.lastNs,
      isTorn: this.isTorn,
    };
  }

  protected line(bytes: Uint8Array, from: number): number {
    if (HEADER_LINE_STARTS.has(bytes[from])) return lineEndAt(bytes, from);
    this.fields.moveTo(bytes, from);
    const end = this.fields.parse();
    this.record();
    return end;
  }

  private record(): void {
    const { values, count } = this.fields;
    const kind = values[0];
    // A last line may have lost digits and still look whole. In a whole file, the header's end is reached by now.
    if (this.isUnterminated && !(isWhole(kind, count) && this.reachesEnd())) {
      this.isTorn = true;
      this.builder.damage('truncated-file', 'it ends inside a record', this.place(), 0);
      return;
    }
    if (!isWhole(kind, count)) {
      this.skip('it is not a whole Paraver record');
      return;
    }
    if (kind === STATE && this.stateNames(values[7]) === 0) {
      this.lastNs = Math.max(this.timeAt(6), this.lastNs);
      return;
    }
    const head = this.headAt(2, kind === STATE ? 1 : 0);
    if (head === null) return;
    if (kind === STATE) this.state(head.lane);
    else if (kind === EVENT) this.event(head, this.events.readPairs());
    else if (kind === MESSAGE) this.message(head);
    else this.collective(head);
  }

  private reachesEnd(): boolean {
    const timeNs = this.timeAt(this.fields.values[0] === STATE ? 6 : 5);
    return Math.max(timeNs, this.lastNs) >= this.header.endNs;
  }

  private state(lane: LaneWriter): void {
    const name = this.stateNames(this.fields.values[7]);
    const startNs = this.timeAt(5);
    const endNs = this.timeAt(6);
    if (startNs >= 0 && endNs >= 0) lane.call(name, startNs, endNs);
    else this.suspect();
  }

  private event(head: Head, pairs: Pairs): void {
    const timeNs = this.timeAt(5);
    if (timeNs >= 0) {
      this.events.write(head, pairs, timeNs, this.lineOffset);
      return;
    }
    this.events.writeOffAxis(head, pairs);
    this.suspect();
  }

  /** From the logical send, when its call was entered, to the physical receive, when its call returned. */
  private message(sender: Head): void {
    const { values } = this.fields;
    const receiver = this.headAt(8, 0);
    if (!receiver) return;
    const sendNs = this.timeAt(5);
    const receiveNs = this.timeAt(12);
    if (sendNs < 0 || receiveNs < 0) {
      this.suspect();
      return;
    }
    const id = this.lineOffset + 1;
    sender.former.fromNs = Math.min(sender.former.fromNs, sendNs);
    receiver.former.fromNs = Math.min(receiver.former.fromNs, receiveNs);
    sender.lane.opAt(sendNs, OpKind.pairedSend, values[9] - 1, values[14], WORLD_COMM, values[13], id);
    receiver.lane.opEnding(receiveNs, OpKind.pairedReceive, sender.rank, values[14], WORLD_COMM, values[13], id);
    this.messages++;
  }

  /** Old traces give a collective's communicator and sizes in a record of its own. */
  private collective({ lane, rank, former }: Head): void {
    const { values } = this.fields;
    const timeNs = this.timeAt(5);
    if (timeNs < 0) return;
    former.fromNs = Math.min(former.fromNs, timeNs);
    const comm = this.communicators.idOf(values[6]);
    lane.opAt(timeNs, OpKind.collective, NO_PEER, 0, comm, Math.max(values[7], values[8]));
    this.events.countCollective(comm, rank);
  }

  /** Negative for a time that cannot be right, such as a negative one that wrapped round to near 2^64. */
  private timeAt(index: number): number {
    let timeNs = this.fields.values[index] * this.header.nsPerTick;
    if (timeNs > Number.MAX_SAFE_INTEGER || this.header.originNs !== 0n) timeNs = this.exactTimeAt(index);
    if (timeNs > this.lastNs) this.lastNs = timeNs;
    return timeNs;
  }

  private exactTimeAt(index: number): number {
    const { nsPerTick, originNs } = this.header;
    const timeNs = Number(this.fields.exact(index) * BigInt(nsPerTick) - originNs);
    return timeNs > Number.MAX_SAFE_INTEGER ? -1 : timeNs;
  }

  /** For the fields `application:task:thread` from `index` on. `side` is 1 for the lane of states. */
  private headAt(index: number, side: 0 | 1): Head | null {
    const { values } = this.fields;
    const task = values[index + 1];
    const thread = values[index + 2];
    if (values[index] > 1 && values[index] <= this.header.applicationCount) return this.otherApplication();
    if (values[index] !== 1) return this.skip('its application is not in the header');
    if (!(task >= 1 && task <= this.heads.length && thread >= 1 && thread <= MAX_THREADS)) {
      return this.skip('its task or thread is not in the header');
    }
    return this.heads[task - 1]?.[2 * thread - 2 + side] ?? this.newHead(task - 1, thread, side);
  }

  private newHead(rank: number, thread: number, side: 0 | 1): Head {
    const key = side === 0 ? `${thread}` : `${thread}${STATES_SUFFIX}`;
    const lane = this.builder.lane(processOfRank(this.builder, rank, this.path), key);
    lane.order = 2 * thread - 2 + side;
    lane.originNs = this.header.originNs;
    this.heads[rank] ??= [];
    const head = { rank, thread, lane, former: new FormerEvents() };
    this.heads[rank][lane.order] = head;
    if (side === 0) this.former.set(`${rank} ${key}`, head.former);
    return head;
  }

  /** 0 for the time before a thread exists, which is not drawn. */
  private stateNameOf(state: number): StringId {
    const text = stateTextOf(state, this.definitions.labels);
    return /^not created$/i.test(text) ? 0 : this.builder.strings.nameOf(text, CallKind.runtime);
  }

  /** Nothing of application 1 is lost, so this casts no doubt on the analyses. */
  private otherApplication(): null {
    const kind = this.fields.values[0];
    this.timeAt(kind === STATE ? 6 : kind === MESSAGE ? 12 : 5);
    this.builder.damage('capture-note', 'it belongs to another application; only application 1 is shown', this.place());
    return null;
  }

  private suspect(): void {
    const cause = 'its time is negative or has wrapped round, and was kept off the axis';
    this.builder.damage('suspect-times', cause, this.place());
  }

  private skip(cause: string): null {
    this.builder.damage('skipped-records', cause, this.place());
    return null;
  }
}
