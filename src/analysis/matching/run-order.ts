import { toAxisNs } from '../../model/clock.ts';
import { SendMode } from '../../model/ops.ts';
import { type Attendance, waitsForOthers } from './collectives.ts';
import type { MessageEnd } from './message-end.ts';
import type { Track } from './track.ts';

/**
 * Checks whether the run, as it was recorded, already did without buffering: every wait of the replay ended after what
 * it waits for began. Then time itself orders the waits, they form no cycle, and the replay can be spared. That holds
 * whatever the clocks are worth, since times that are wrong can only make the check fail.
 */
export class RunOrder {
  isBroken = false;
  /** By lane, in its own time. */
  private readonly waitedUntilNs: Float64Array;
  private partialMeetings = 0;

  constructor(laneCount: number) {
    this.waitedUntilNs = new Float64Array(laneCount).fill(-Infinity);
  }

  /** Once all ops have been seen. */
  get isProven(): boolean {
    return !this.isBroken && this.partialMeetings === 0;
  }

  post(track: Track, startNs: number): void {
    if (startNs < this.waitedUntilNs[track.index]) this.isBroken = true;
  }

  /** For an end that has just completed. */
  wait(end: MessageEnd): void {
    this.noteWait(end.doneTrack, end.doneNs);
    if (end.partner !== null) this.check(end, end.partner);
  }

  matched(send: MessageEnd, receive: MessageEnd): void {
    this.check(send, receive);
    this.check(receive, send);
  }

  /** Once its meeting has counted it. */
  attend({ meeting, track }: Attendance, startNs: number): void {
    this.post(track, startNs);
    if (meeting.arrived === 1) this.partialMeetings++;
    if (meeting.arrived < meeting.size) return;
    this.partialMeetings--;
    if (meeting.firstLeftNs < meeting.awaitedNs) this.isBroken = true;
  }

  leave(track: Track, call: Attendance, endNs: number): void {
    if (!waitsForOthers(call)) return;
    const { meeting } = call;
    this.noteWait(track, endNs);
    meeting.firstLeftNs = Math.min(meeting.firstLeftNs, toAxisNs(track.map, endNs));
    if (meeting.arrived >= meeting.size && meeting.firstLeftNs < meeting.awaitedNs) this.isBroken = true;
  }

  private noteWait({ index }: Track, endNs: number): void {
    this.waitedUntilNs[index] = Math.max(this.waitedUntilNs[index], endNs);
  }

  /** A send must end strictly later, or a whole cycle could hide within one tick of a coarse clock. */
  private check(end: MessageEnd, partner: MessageEnd): void {
    const leadNs = toAxisNs(end.doneTrack.map, end.doneNs) - toAxisNs(partner.track.map, partner.startNs);
    if (leadNs <= 0 && (end.isSend ? end.mode !== SendMode.buffered : leadNs < 0)) this.isBroken = true;
  }
}
