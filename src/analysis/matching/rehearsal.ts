import { grown } from '../../model/columns.ts';
import { Flow } from '../base/roles.ts';
import { type Attendance, waitsForOthers } from './collectives.ts';
import type { MessageEnd } from './message-end.ts';
import type { Replayer } from './replay.ts';
import type { Track } from './track.ts';

// A step is four integers. For a message, `NEED` is the partner's lane, and `VALUE` how many steps that must have passed.
// For a collective, `NEED` is the complement of some flags, and `VALUE` the meeting's place.
const NEED = 0;
const VALUE = 1;
const WAITERS = 2;
const FIELDS = 4;
const [ARRIVES, IS_ROOT, NEEDS_ALL, NEEDS_ROOT, LEAVES, NO_PARTNER_YET] = [1, 2, 4, 8, 16, 32];

// So is a meeting. `WAITERS` is the first of a list of lanes, in both.
const ABSENT = 0;
const HAS_ROOT = 1;
const STAYING = 3;

const NOBODY = -1;
/** With more steps waiting than this for each lane, and than the least in all, something is stuck. */
const MAX_STEPS_EACH = 192;
const LEAST_MAX_STEPS = 1 << 16;

class Walker {
  /** A ring. */
  steps = new Int32Array(4 * FIELDS);
  added = 0;
  passed = 0;
  /** It is on no list, since it has no steps or does not know whom it waits for. */
  isIdle = true;
  nextInList = NOBODY;

  constructor(readonly neverWaits: boolean) {}

  placeOf(step: number): number {
    return (step * FIELDS) & (this.steps.length - 1);
  }
}

/**
 * Takes the steps of `Replay`, at a fraction of its cost: it keeps only counts, and so can say whether the run gets
 * through without buffering, but not why it does not. Most runs do, and need no replay.
 */
export class Rehearsal implements Replayer {
  readonly cycles = [];
  isStuck = false;
  private readonly walkers: Walker[];
  private firstDue = NOBODY;
  private waitingSteps = 0;
  private meetings = new Int32Array(64 * FIELDS);
  private meetingsEnd = 0;
  private readonly freeMeetings: number[] = [];

  constructor(tracks: Track[]) {
    this.walkers = tracks.map(({ endpoint }) => new Walker(endpoint.mpiTracks.length > 1));
  }

  post(track: Track, end: MessageEnd): void {
    end.stepsBefore = end.isReplayed ? 0 : this.walkers[track.index].added;
  }

  wait(track: Track, end: MessageEnd): void {
    const walker = this.walkers[track.index];
    const { partner } = end;
    if (walker.neverWaits || end.isLost) return;
    if (partner === null) {
      end.step = walker.added;
      this.add(track.index, ~NO_PARTNER_YET, 0);
    } else if (this.walkers[partner.track.index].passed < partner.stepsBefore) {
      this.add(track.index, partner.track.index, partner.stepsBefore);
    }
  }

  review(end: MessageEnd): void {
    const { step, partner } = end;
    if (step < 0) return;
    const lane = end.doneTrack.index;
    const walker = this.walkers[lane];
    const at = walker.placeOf(step);
    walker.steps[at + NEED] = partner === null ? lane : partner.track.index;
    walker.steps[at + VALUE] = partner === null ? 0 : partner.stepsBefore;
    end.step = -1;
    if (step === walker.passed) this.rouse(lane, walker);
  }

  postCollective(track: Track, call: Attendance): void {
    const flags = this.arrivalOf(call);
    this.add(track.index, ~flags, call.meeting.place);
  }

  waitForCollective(track: Track, call: Attendance): void {
    // A blocking call that has a request too is waited for twice, but leaves once.
    if (call.isReplayed && call.role.blocksOnCollective) return;
    const waits = !this.walkers[track.index].neverWaits && waitsForOthers(call);
    const need = !waits ? 0 : call.flow === Flow.fromRoot ? NEEDS_ROOT : NEEDS_ALL;
    const flags = (call.isReplayed ? 0 : this.arrivalOf(call)) | need | LEAVES;
    this.add(track.index, ~flags, call.meeting.place);
  }

  advance(): void {
    for (let lane = this.firstDue; lane !== NOBODY; lane = this.firstDue) {
      const walker = this.walkers[lane];
      const { passed } = walker;
      this.firstDue = walker.nextInList;
      this.walk(lane, walker);
      this.waitingSteps -= walker.passed - passed;
    }
    this.isStuck = this.waitingSteps > Math.max(LEAST_MAX_STEPS, MAX_STEPS_EACH * this.walkers.length);
  }

  finish(): void {
    this.advance();
    this.isStuck = this.waitingSteps > 0;
  }

  private arrivalOf(call: Attendance): number {
    const { meeting, rootRank, seat } = call;
    call.isReplayed = true;
    if (meeting.place < 0) meeting.place = this.newMeeting(meeting.size);
    return rootRank >= 0 && rootRank === seat.process.rank ? ARRIVES | IS_ROOT : ARRIVES;
  }

  private newMeeting(size: number): number {
    const place = this.freeMeetings.pop() ?? this.meetingsEnd;
    this.meetingsEnd = Math.max(this.meetingsEnd, place + FIELDS);
    if (place === this.meetings.length) this.meetings = grown(this.meetings, 2 * place);
    const { meetings } = this;
    meetings[place + ABSENT] = meetings[place + STAYING] = size;
    meetings[place + HAS_ROOT] = 0;
    meetings[place + WAITERS] = NOBODY;
    return place;
  }

  private add(lane: number, need: number, value: number): void {
    const walker = this.walkers[lane];
    if ((walker.added - walker.passed) * FIELDS === walker.steps.length) {
      // Two copies of a ring hold each step at both places that it may have in one of twice the size.
      const { steps } = walker;
      walker.steps = grown(steps, 2 * steps.length);
      walker.steps.set(steps, steps.length);
    }
    const { steps } = walker;
    const at = walker.placeOf(walker.added);
    steps[at + NEED] = need;
    steps[at + VALUE] = value;
    steps[at + WAITERS] = NOBODY;
    this.waitingSteps++;
    if (walker.added++ === walker.passed) this.rouse(lane, walker);
  }

  private rouse(lane: number, walker: Walker): void {
    if (!walker.isIdle) return;
    walker.isIdle = false;
    walker.nextInList = this.firstDue;
    this.firstDue = lane;
  }

  /** Makes the lanes of the list at `at` due. */
  private release(lists: Int32Array, at: number): void {
    for (let lane = lists[at]; lane !== NOBODY; lane = lists[at]) {
      const walker = this.walkers[lane];
      lists[at] = walker.nextInList;
      walker.nextInList = this.firstDue;
      this.firstDue = lane;
    }
  }

  private walk(lane: number, walker: Walker): void {
    const { meetings, walkers } = this;
    const { steps } = walker;
    for (; walker.passed < walker.added; walker.passed++) {
      const at = walker.placeOf(walker.passed);
      const need = steps[at + NEED];
      const value = steps[at + VALUE];
      if (need === ~NO_PARTNER_YET) break;
      if (need >= 0 ? walkers[need].passed < value : !this.meet(steps, at, value)) {
        const lists = need >= 0 ? walkers[need].steps : meetings;
        const listAt = (need >= 0 ? walkers[need].placeOf(value - 1) : value) + WAITERS;
        walker.nextInList = lists[listAt];
        lists[listAt] = lane;
        return;
      }
      this.release(steps, at + WAITERS);
    }
    walker.isIdle = true;
  }

  /** False when the lane must wait at this step. */
  private meet(steps: Int32Array, at: number, place: number): boolean {
    const { meetings } = this;
    const flags = ~steps[at + NEED];
    if (flags & ARRIVES) {
      steps[at + NEED] = ~(flags & ~ARRIVES);
      meetings[place + HAS_ROOT] |= flags & IS_ROOT;
      if (--meetings[place + ABSENT] === 0 || flags & IS_ROOT) this.release(meetings, place + WAITERS);
    }
    const isWaiting = flags & NEEDS_ALL || (flags & NEEDS_ROOT && meetings[place + HAS_ROOT] === 0);
    if (isWaiting && meetings[place + ABSENT] > 0) return false;
    if (flags & LEAVES && --meetings[place + STAYING] === 0) this.freeMeetings.push(place);
    return true;
  }
}
