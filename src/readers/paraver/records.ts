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
import { EventWriter, FIRST_PAIR } from './events.ts';
import { STATE_NAMES } from './extrae-names.ts';
import { Fields } from './fields.ts';
import type { Header } from './header.ts';
import type { Labels } from './labels.ts';

const [STATE, EVENT, MESSAGE, COLLECTIVE] = [1, 2, 3, 4];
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
  collectives: number;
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
  private readonly lanes: (LaneWriter[] | undefined)[];
  private readonly stateNames = new Map<number, StringId>();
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
    this.lanes = new Array(this.header.nodes.length).fill(undefined);
    this.communicators = new Communicators(this.header);
    this.events = new EventWriter(this.fields, definitions.labels, this.communicators, builder.strings);
  }

  tally(): Tally {
    const { mpiCalls, collectives, beginnings } = this.events;
    return { mpiCalls, collectives, beginnings, messages: this.messages, lastNs: this.lastNs, isTorn: this.isTorn };
  }

  protected line(bytes: Uint8Array, from: number): number {
    if ((bytes[from] > 57 || bytes[from] < 48) && HEADER_LINE_STARTS.has(bytes[from])) return lineEndAt(bytes, from);
    const end = this.fields.parse(bytes, from);
    const { values, count } = this.fields;
    const kind = values[0];
    const isWhole =
      kind === EVENT
        ? count > FIRST_PAIR && count % 2 === 0
        : count === (kind === STATE ? 8 : kind === MESSAGE ? 15 : kind === COLLECTIVE ? 11 : -1);
    // A last line may have lost digits and still look whole. In a whole file, the header's end is reached by now.
    if (this.isUnterminated && !(isWhole && this.reachesEnd())) {
      this.isTorn = true;
      this.builder.damage('truncated-file', 'it ends inside a record', this.place(), 0);
    } else if (!isWhole) this.skip('it is not a whole Paraver record');
    else if (kind === STATE) this.state();
    else if (kind === EVENT) this.event();
    else if (kind === MESSAGE) this.message();
    else this.collective();
    return end;
  }

  private reachesEnd(): boolean {
    const timeNs = this.timeAt(this.fields.values[0] === STATE ? 6 : 5);
    return this.lastNs >= this.header.endNs || timeNs >= this.header.endNs;
  }

  private state(): void {
    const name = this.stateNameOf(this.fields.values[7]);
    const startNs = this.timeAt(5);
    const endNs = this.timeAt(6);
    const lane = name === 0 ? null : this.laneAt(2, 1);
    if (!lane) return;
    if (startNs >= 0 && endNs >= 0) lane.call(name, startNs, endNs);
    else this.suspect();
  }

  private event(): void {
    const lane = this.laneAt(2, 0);
    if (!lane) return;
    const rank = this.fields.values[3] - 1;
    const timeNs = this.timeAt(5);
    if (timeNs >= 0) {
      this.events.write(lane, rank, timeNs, this.lineOffset + 1);
      return;
    }
    this.events.writeOffAxis(lane, rank);
    this.suspect();
  }

  /** From the logical send, when its call was entered, to the physical receive, when its call returned. */
  private message(): void {
    const { values } = this.fields;
    const sender = this.laneAt(2, 0);
    const receiver = sender && this.laneAt(8, 0);
    if (!sender || !receiver) return;
    const sendNs = this.timeAt(5);
    const receiveNs = this.timeAt(12);
    if (sendNs < 0 || receiveNs < 0) {
      this.suspect();
      return;
    }
    const id = this.lineOffset + 1;
    sender.opAt(sendNs, OpKind.pairedSend, values[9] - 1, values[14], WORLD_COMM, values[13], id);
    receiver.opEnding(receiveNs, OpKind.pairedReceive, values[3] - 1, values[14], WORLD_COMM, values[13], id);
    this.messages++;
  }

  /** Old traces give a collective's communicator and sizes in a record of its own. */
  private collective(): void {
    const { values } = this.fields;
    const lane = this.laneAt(2, 0);
    const timeNs = this.timeAt(5);
    if (!lane || timeNs < 0) return;
    const comm = this.communicators.idOf(values[6]);
    lane.opAt(timeNs, OpKind.collective, NO_PEER, 0, comm, Math.max(values[7], values[8]));
    this.events.collectives++;
  }

  /** Negative for a time that cannot be right, such as a negative one that wrapped round to near 2^64. */
  private timeAt(index: number): number {
    const { nsPerTick, originNs } = this.header;
    let timeNs = this.fields.values[index] * nsPerTick;
    if (timeNs > Number.MAX_SAFE_INTEGER || originNs !== 0n) {
      timeNs = Number(this.fields.exact(index) * BigInt(nsPerTick) - originNs);
      if (timeNs > Number.MAX_SAFE_INTEGER) return -1;
    }
    if (timeNs > this.lastNs) this.lastNs = timeNs;
    return timeNs;
  }

  /** For the fields `application:task:thread` from `index` on. `side` is 1 for the lane of states. */
  private laneAt(index: number, side: 0 | 1): LaneWriter | null {
    const { values } = this.fields;
    const task = values[index + 1];
    const thread = values[index + 2];
    if (values[index] !== 1) return this.skip('it belongs to another application; only application 1 is shown');
    if (!(task >= 1 && task <= this.lanes.length && thread >= 1 && thread <= MAX_THREADS)) {
      return this.skip('its task or thread is not in the header');
    }
    return this.lanes[task - 1]?.[2 * thread - 2 + side] ?? this.newLane(task - 1, thread, side);
  }

  private newLane(rank: number, thread: number, side: 0 | 1): LaneWriter {
    const key = side === 0 ? `${thread}` : `${thread}${STATES_SUFFIX}`;
    const lane = this.builder.lane(processOfRank(this.builder, rank, this.path), key);
    lane.order = 2 * thread - 2 + side;
    lane.originNs = this.header.originNs;
    this.lanes[rank] ??= [];
    this.lanes[rank][lane.order] = lane;
    return lane;
  }

  /** 0 for the time before a thread exists, which is not drawn. */
  private stateNameOf(state: number): StringId {
    let name = this.stateNames.get(state);
    if (name === undefined) {
      const text = this.definitions.labels.states.get(state) || (STATE_NAMES.get(state) ?? `State ${state}`);
      // A state that is named after an MPI call must not be counted as one.
      const safe = /^p?mpi_/i.test(text) ? `In ${text}` : text;
      name = /^not created$/i.test(text) ? 0 : this.builder.strings.nameOf(safe, CallKind.runtime);
      this.stateNames.set(state, name);
    }
    return name;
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
