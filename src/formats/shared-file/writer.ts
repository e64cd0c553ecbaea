import type { Finding } from '../../model/findings.ts';
import { type Communicator, isFileOp } from '../../model/ops.ts';
import type { Lane, Process, Trace } from '../../model/trace.ts';
import type { Op } from '../writing/events.ts';
import { packJsonLine } from './bytes.ts';
import { ALL_TIME, LaneCut, type Stretch } from './cut.ts';
import { Anonymiser, type Disguise, NO_DISGUISE } from './disguise.ts';
import { EventLine } from './event-lines.ts';
import {
  Line,
  SHARED_MARK,
  SHARED_VERSION,
  type StoredCommunicator,
  type StoredHeader,
  type StoredProcess,
} from './format.ts';
import type { Pairing } from './pairing.ts';
import { KeptLane, Renumbering } from './renumbering.ts';

export interface Contents {
  processes: Process[];
  /** Null to keep the processes whole. */
  cut: { stretchOf(lane: Lane): Stretch; pairing: Pairing } | null;
  isAnonymous: boolean;
}

type Described = Omit<StoredHeader, 'lineCount' | 'communicators' | 'memberLists'>;

/** Writes a trace as the lines of a shared file: first `eventLines`, then `headerLine`. */
export class SharedWriter {
  readonly renumbering = new Renumbering();
  readonly disguise: Disguise;
  private readonly memberLists = new Map<string, number>();
  private readonly listOfMembers = new WeakMap<Int32Array, number>();
  private lineCount = 0;

  constructor(
    private readonly trace: Trace,
    private readonly contents: Contents,
  ) {
    this.disguise = contents.isAnonymous ? new Anonymiser() : NO_DISGUISE;
  }

  /** An empty text is a chance for other work. */
  *eventLines(): Generator<string> {
    yield `${SHARED_MARK} ${SHARED_VERSION}\n`;
    if (this.disguise instanceof Anonymiser) yield* this.teach(this.disguise);
    for (const [index, process] of this.contents.processes.entries()) {
      this.lineCount++;
      yield packJsonLine(Line.process, this.storedProcess(process, index));
      const keptLanes = process.lanes.map((lane) => new KeptLane(lane.index));
      for (const [place, lane] of process.lanes.entries()) {
        for (const line of this.linesOfLane(lane, place, keptLanes[place])) {
          this.lineCount++;
          yield line.packed();
        }
      }
      this.renumbering.addProcess(keptLanes);
    }
  }

  headerLine(described: Described): string {
    const findings = described.findings.map((finding) => this.storedFinding(finding));
    const communicators = this.storedCommunicators(this.trace.communicators);
    const memberLists = [...this.memberLists.keys()].map((list) => JSON.parse(`[${list}]`));
    const header: StoredHeader = { ...described, findings, communicators, memberLists, lineCount: this.lineCount };
    return packJsonLine(Line.header, header);
  }

  private cutOf(lane: Lane): LaneCut {
    return new LaneCut(this.trace, lane, this.contents.cut?.stretchOf(lane) ?? ALL_TIME);
  }

  /** A path or a host may be named in a region or a finding before the record that shows what it is. */
  private *teach(anonymiser: Anonymiser): Generator<string> {
    for (const { host } of this.trace.processes) if (host) anonymiser.learnHost(host);
    for (const { file } of [...this.trace.processes, ...this.trace.findings]) if (file) anonymiser.learnPath(file);
    for (const lane of this.contents.processes.flatMap(({ lanes }) => lanes)) {
      const cut = this.cutOf(lane);
      for (const { args, ops } of cut.calls()) {
        for (const arg of args) anonymiser.learnArg(arg);
        for (const { kind, comm } of ops) if (isFileOp(kind)) anonymiser.learnPath(lane.strings.texts[comm] ?? '');
      }
      for (const series of lane.series)
        for (const [, { args }] of cut.points(series)) for (const arg of args) anonymiser.learnArg(arg);
      yield '';
    }
  }

  private *linesOfLane(lane: Lane, place: number, kept: KeptLane): Generator<EventLine> {
    const { texts, kinds } = lane.strings;
    const cut = this.cutOf(lane);
    const pairing = this.contents.cut?.pairing;
    const stored = (op: Op, row: number): Op => pairing?.rewritten(op, { lane: lane.index, row }) ?? op;
    const offAxis = new Map(lane.totals.map(({ name, count }) => [texts[name], { kind: kinds[name], count }]));
    let line = new EventLine(place, texts, this.disguise);
    const takeLine = (): EventLine => {
      const full = line;
      line = new EventLine(place, texts, this.disguise);
      return full;
    };
    let reachesEnd = !pairing && Number.isFinite(lane.toNs);
    for (const call of cut.calls()) {
      line.call(call, pairing ? call.ops.map((op) => stored(op, call.row)) : call.ops);
      kept.keepCall(call.row);
      (offAxis.get(call.name) as { count: number }).count -= call.count;
      reachesEnd ||= call.neverReturned;
      if (line.isFull) yield takeLine();
    }
    line.rewind();
    for (const [timeNs, op] of cut.opsWithoutCall()) {
      line.opWithoutCall(timeNs, stored(op, -1));
      if (line.isFull) yield takeLine();
    }
    for (const [index, series] of lane.series.entries()) {
      for (const [row, point] of cut.points(series)) {
        line.point(point);
        kept.keepPoint(index, row, point.timeNs);
        if (line.isFull) yield takeLine();
      }
    }
    if (!pairing) for (const [name, { kind, count }] of offAxis) if (count > 0) line.offAxis(name, kind, count);
    if (reachesEnd) line.reach(lane.toNs);
    yield line;
  }

  private storedProcess(process: Process, index: number): StoredProcess {
    const { disguise } = this;
    const { isAnonymous } = this.contents;
    const { rank, worldSize, host, pid, label, file, clockBaseNs = 0n, ending } = process;
    return {
      ...{ index, rank, worldSize, ending, clockBaseNs: String(clockBaseNs) },
      ...{ host: host && disguise.host(host), file: file && disguise.path(file) },
      // A process's label is often its command line.
      ...(!isAnonymous && { pid, label }),
      communicators: this.storedCommunicators(process.communicators),
      lanes: process.lanes.map((lane, place) => ({
        key: isAnonymous ? String(place) : lane.key,
        label: disguise.threadLabel(lane.label, place),
        originNs: String(lane.originNs),
      })),
    };
  }

  /** Every member lists the same members, so each list is stored once. */
  private storedMembers(members: Int32Array | undefined): number | undefined {
    if (!members || this.listOfMembers.has(members)) return members && this.listOfMembers.get(members);
    const key = members.join();
    const list = this.memberLists.get(key) ?? this.memberLists.size;
    this.memberLists.set(key, list);
    this.listOfMembers.set(members, list);
    return list;
  }

  private storedCommunicators(communicators: Map<number, Communicator>): StoredCommunicator[] {
    return [...communicators].map(([id, { label, members, remoteMembers, origin }]) => ({
      id,
      label: this.disguise.words(label),
      members: this.storedMembers(members),
      remoteMembers: this.storedMembers(remoteMembers),
      origin,
    }));
  }

  private storedFinding(finding: Finding): Finding {
    const { disguise, renumbering } = this;
    const { message, evidence, advice, file, calls } = finding;
    return {
      ...finding,
      message: disguise.words(message),
      evidence: evidence?.map((line) => disguise.words(line)),
      advice: advice && disguise.words(advice),
      file: file && disguise.path(file),
      calls: calls?.flatMap((call) => renumbering.idOf(call) ?? []),
    };
  }
}
