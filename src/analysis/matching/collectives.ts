import { objectList } from '../../base/object-list.ts';
import { Flow, type Semantics } from '../../model/call-semantics.ts';
import { type Column, exact, packColumns, unpackColumns } from '../../model/columns.ts';
import type { CallId } from '../../model/findings.ts';
import type { PageId, PageStore } from '../../model/store.ts';
import { type Group, type Groups, type Member, worldRankOf } from '../base/groups.ts';
import type { Endpoint, Track } from './track.ts';

/** One call of a collective, as its member made it. */
export interface Attendance {
  meeting: Meeting;
  member: Member;
  track: Track;
  row: number;
  role: Semantics;
  flow: Flow;
  bytes: number;
  /** A world rank; negative when there is none, or it is unknown. */
  rootRank: number;
  /** The replay has come to this call. */
  isReplayed: boolean;
}

/** The k-th collective of a group. It lives until every member's call has been seen. */
export class Meeting {
  arrived = 0;
  /** The arrival that the others need: the root's where data flows from it, else the last. On the aligned axis. */
  awaitedNs = -Infinity;
  awaitedLane = -1;
  hasRoot = false;
  /** The first call that named a root, or else the first call. */
  model: Attendance | null = null;
  /** Calls that differ from the model. */
  dissenters: Attendance[] | null = null;
  /** Among the rehearsal's meetings, or -1. */
  place = -1;
  // How far the replay has come.
  replayedCount = 0;
  isRootReplayed = false;
  waiters: Track[] | null = null;
  nextAbsentSeat = 0;
  /** How many members it needs. */
  readonly size: number;

  constructor(
    readonly group: Group,
    readonly ordinal: number,
  ) {
    this.size = group.members.length;
  }
}

const PAGE_BITS = 12;
const PAGE_MEETINGS = 1 << PAGE_BITS;

interface MeetingPage {
  awaitedNs: Column;
  awaitedLane: Column;
}

function decodeMeetingPage(page: Uint8Array): MeetingPage {
  const [awaitedNs, awaitedLane] = unpackColumns(page) as Column[];
  return { awaitedNs, awaitedLane };
}

/** A group's meetings: the oldest in pages, then some in plain lists, then those that are still open. */
export class Agenda {
  readonly pages: PageId[] = [];
  awaitedNs: number[] = [];
  awaitedLane: number[] = [];
  readonly open = objectList<Meeting>();
  closedCount = 0;
  reviewAt = 64;
  /** The first meeting whose calls differ. Later ones cannot be paired. */
  mismatch: Meeting | null = null;
  /** The first meeting that some member never came to. */
  shunned: Meeting | null = null;
  /** Its order may differ between members without any fault, since it stands for several communicators. */
  isOrderFree = false;
}

/** Pairs the k-th collective call of each member of a group. */
export class Collectives {
  /** By group. */
  readonly agendas: (Agenda | undefined)[] = [];
  /** By member: how many calls it has made. */
  readonly counts: number[] = [];
  /** By member, in fours: the lane, block, op and ordinal at which a run of its calls within one block starts. */
  readonly runsOfMember: (number[] | undefined)[] = [];
  /** By lane and block, in pairs: the op and the ordinal of the same runs. */
  readonly runsOfBlock: (number[] | undefined)[][];
  /** The page that was read last. */
  private page: MeetingPage | null = null;
  private pageId = -1;

  constructor(
    private readonly store: PageStore,
    private readonly groups: Groups,
    private readonly endpoints: readonly Endpoint[],
    laneCount: number,
  ) {
    this.runsOfBlock = Array.from({ length: laneCount }, () => []);
    this.makeRoom();
  }

  /** The meeting of the member's next call, which is op `op` of that block. */
  nextMeeting(member: Member, lane: number, block: number, op: number): Meeting {
    const runs = member.index < this.counts.length ? this.runsOfMember[member.index] : undefined;
    if (runs === undefined || runs[runs.length - 3] !== block || runs[runs.length - 4] !== lane) {
      this.startRun(member, lane, block, op);
    }
    const ordinal = this.counts[member.index]++;
    const agenda = this.agendas[member.group.index] as Agenda;
    if (ordinal - agenda.closedCount === agenda.open.length) this.openMeeting(member.group, agenda, ordinal);
    return agenda.open[ordinal - agenda.closedCount];
  }

  attend(call: Attendance, startNs: number, mayReorder: boolean): void {
    const { meeting, member, rootRank } = call;
    const agenda = this.agendas[member.group.index] as Agenda;
    if (mayReorder && !member.group.isExact) agenda.isOrderFree = true;
    meeting.arrived++;
    const isSource = call.flow === Flow.fromRoot && rootRank === member.process.rank;
    if (isSource || (!meeting.hasRoot && startNs > meeting.awaitedNs)) {
      meeting.awaitedNs = startNs;
      meeting.awaitedLane = call.track.index;
      meeting.hasRoot = isSource;
    }
    const { model } = meeting;
    if (model === null) {
      meeting.model = call;
    } else if (model.role !== call.role || (rootRank >= 0 && model.rootRank >= 0 && rootRank !== model.rootRank)) {
      if (meeting.ordinal < (agenda.mismatch?.ordinal ?? Infinity)) agenda.mismatch = meeting;
      meeting.dissenters ??= [];
      if (agenda.mismatch === meeting) meeting.dissenters.push(call);
    } else if (model.rootRank < 0 && rootRank >= 0) {
      meeting.model = call;
    }
  }

  close(): void {
    for (const [index, agenda] of this.agendas.entries()) {
      if (!agenda) continue;
      this.closeMeetings(this.groups.all[index], agenda, Infinity);
      if (agenda.awaitedLane.length > 0) this.putPageAway(agenda);
    }
  }

  /** After `close`: who the others needed at a meeting, and when it came. False when the meeting is not whole. */
  readAwaited(group: Group, ordinal: number, into: { lane: number; timeNs: number }): boolean {
    const agenda = this.agendas[group.index];
    if (!agenda || (agenda.mismatch !== null && ordinal >= agenda.mismatch.ordinal)) return false;
    const pageId = agenda.pages[ordinal >>> PAGE_BITS];
    if (pageId !== this.pageId) {
      this.page = this.store.read(pageId, decodeMeetingPage);
      this.pageId = pageId;
    }
    const page = this.page as MeetingPage;
    into.lane = page.awaitedLane[ordinal & (PAGE_MEETINGS - 1)];
    into.timeNs = page.awaitedNs[ordinal & (PAGE_MEETINGS - 1)];
    return into.lane >= 0;
  }

  /** The members in the trace that have not come to the meeting. */
  absentFrom({ group, ordinal }: Meeting): Member[] {
    return group.members.filter((member) => this.counts[member.index] <= ordinal);
  }

  private startRun(member: Member, lane: number, block: number, op: number): void {
    if (member.index >= this.counts.length) this.makeRoom();
    const ordinal = this.counts[member.index];
    this.runsOfMember[member.index] ??= [];
    this.runsOfMember[member.index]?.push(lane, block, op, ordinal);
    this.runsOfBlock[lane][block] ??= [];
    this.runsOfBlock[lane][block].push(op, ordinal);
    this.agendas[member.group.index] ??= new Agenda();
  }

  private openMeeting(group: Group, agenda: Agenda, ordinal: number): void {
    if (agenda.open.length >= agenda.reviewAt) this.closeMeetings(group, agenda, ordinal);
    agenda.open.push(new Meeting(group, ordinal));
  }

  private makeRoom(): void {
    while (this.counts.length < this.groups.memberCount) {
      this.counts.push(0);
      this.runsOfMember.push(undefined);
    }
    while (this.agendas.length < this.groups.all.length) this.agendas.push(undefined);
  }

  private closeMeetings(group: Group, agenda: Agenda, before: number): void {
    let upTo = Math.min(before, agenda.closedCount + agenda.open.length);
    for (const member of group.members) {
      if (!this.endpoints[member.process.index].isSwept) upTo = Math.min(upTo, this.counts[member.index]);
    }
    for (const meeting of agenda.open.splice(0, upTo - agenda.closedCount)) {
      const isWhole = meeting.arrived === group.members.length;
      if (!isWhole) agenda.shunned ??= meeting;
      agenda.awaitedNs.push(meeting.awaitedNs);
      if (agenda.awaitedLane.push(isWhole ? meeting.awaitedLane : -1) === PAGE_MEETINGS) this.putPageAway(agenda);
    }
    agenda.closedCount = upTo;
    agenda.reviewAt = 2 * agenda.open.length + 64;
  }

  private putPageAway(agenda: Agenda): void {
    const columns = [exact(Float64Array.from(agenda.awaitedNs)), exact(Int32Array.from(agenda.awaitedLane))];
    agenda.pages.push(this.store.put(packColumns(columns)));
    agenda.awaitedNs = [];
    agenda.awaitedLane = [];
  }
}

/** Some tracers give root 0 for calls that have none, and each side of an intercommunicator spells it differently. */
export function rootRankOf(role: Semantics, member: Member, peer: number): number {
  return role.isRooted && !member.group.isInter ? worldRankOf(member, peer) : -1;
}

/** In every MPI, it cannot return before the root, or else every member, has come. */
export function waitsForOthers({ flow, rootRank, member }: Attendance): boolean {
  if (flow === Flow.fromRoot) return rootRank >= 0;
  return flow === Flow.everyone || (flow === Flow.toRoot && rootRank === member.process.rank);
}

export function idOf({ track, row }: { track: Track; row: number }): CallId {
  return { lane: track.lane.index, row };
}
