// Holds each message against the receive that took it.
import { formatBytes } from '../../base/units.ts';
import type { Side } from '../../model/contents.ts';
import { type CallId, type Finding, finding } from '../../model/findings.ts';
import { type Context, hasFinalized, nameOfCall } from '../base/context.ts';
import { mpiLanesOf } from '../base/op-walker.ts';
import { fits, type Leftovers } from '../matching/leftovers.ts';
import { EndState, type MessageEnd } from '../matching/requests.ts';
import { argsOfCall } from './call-arguments.ts';
import { Cases } from './cases.ts';
import { hasFailed, wentOnAfter } from './failed-calls.ts';
import { bytesOf, describeData, typeConflict } from './signatures.ts';

export const BENIGN_TYPES =
  'The standard forbids it, though the data arrives intact as long as all ranks run on the same kind of machine.';

const MAX_DOUBTFUL = 1000;

/** Tags are taken modulo a prime, which bounds the number of keys. A clash only withholds a finding. */
function channelKey({ isSend }: MessageEnd, { member, peerRank, tag }: MessageEnd): string {
  return `${isSend} ${member?.index} ${peerRank} ${tag % 251}`;
}

export class MessageChecks {
  private readonly cases = new Cases();
  /** The calls that failed because a message was too long, as `lane row`. */
  private readonly truncating = new Set<string>();
  /** Pairs that only the rest of the trace can confirm: of threads, or with a wildcard that never completed. */
  private readonly doubtful: [MessageEnd, MessageEnd][] = [];
  private readonly isThreaded: boolean[];
  /** In processes with several MPI threads: the lane that uses each end of a channel, or -1 for several. */
  private readonly laneOfChannel = new Map<string, number>();

  constructor(private readonly context: Context) {
    this.isThreaded = context.trace.processes.map((process) => mpiLanesOf(process).length > 1);
  }

  check(send: MessageEnd, receive: MessageEnd): void {
    const sent = send.contents?.sent;
    const room = receive.contents?.received;
    const isThreaded = Number(this.noteThread(send, send)) + Number(this.noteThread(receive, send)) > 0;
    if (!sent || !room || (sent.datatype === room.datatype && sent.count <= room.count)) return;
    if (!receive.isUnresolved && !isThreaded) this.compare(send, receive, sent, room);
    else if (this.doubtful.length < MAX_DOUBTFUL && (send.bytes > bytesOf(room) || typeConflict(sent, room))) {
      this.doubtful.push([send, receive]);
    }
  }

  explains({ lane, row }: CallId): boolean {
    return this.truncating.has(`${lane} ${row}`);
  }

  findings({ contested }: Leftovers): Finding[] {
    const rivals = [...contested];
    for (const [send, receive] of this.doubtful) {
      const [sent, room] = [send.contents?.sent as Side, receive.contents?.received as Side];
      const isOnlyKind = rivals.every(
        (rival) =>
          !fits(rival, receive) || (rival.bytes === send.bytes && rival.contents?.sent?.datatype === sent.datatype),
      );
      // Threads that use one channel at once have no order in the trace, so their pairs may be wrong ones.
      const isOrdered = [send, receive].every((end) => this.laneOfChannel.get(channelKey(end, send)) !== -1);
      if (isOrdered && (isOnlyKind || !receive.isUnresolved)) this.compare(send, receive, sent, room);
    }
    return this.cases.findings();
  }

  private compare(send: MessageEnd, receive: MessageEnd, sent: Side, room: Side): void {
    const isTooLong = send.bytes > bytesOf(room);
    const isComplete = receive.state === EndState.complete;
    if (isComplete && !isTooLong && receive.bytes !== send.bytes) return;
    if (isTooLong) this.addTruncation(send, receive, sent, room);
    const conflict = typeConflict(sent, room);
    if (!conflict) return;
    const ranks = [...new Set([receive.posting.rank, send.posting.rank])];
    const key = [send.posting.semantics.verb, receive.posting.semantics.verb, conflict.sent, conflict.received].join();
    this.cases.add(key, ranks, () =>
      finding(
        'argument-mismatch',
        ranks,
        `${this.describePair(send, receive, sent)} receives it as ${describeData(room)}.`,
        {
          severity: conflict.isBenign ? 'warning' : 'error',
          evidence: [
            `${conflict.sent} is received as ${conflict.received}.`,
            conflict.isBenign ? BENIGN_TYPES : 'MPI copies the bytes and converts nothing, so the values arrive wrong.',
          ],
          advice: 'Give the send and the receive the same basic types, in the same order.',
          calls: [receive.posting.id, send.posting.id],
        },
      ),
    );
  }

  /** False if the end's process has only one MPI thread. */
  private noteThread(end: MessageEnd, send: MessageEnd): boolean {
    const { lane } = end.posting;
    if (!this.isThreaded[lane.process]) return false;
    const key = channelKey(end, send);
    this.laneOfChannel.set(key, (this.laneOfChannel.get(key) ?? lane.index) === lane.index ? lane.index : -1);
    return true;
  }

  private describePair(send: MessageEnd, receive: MessageEnd, sent: Side): string {
    const [sender, receiver] = [send, receive].map(
      ({ posting }) => `${nameOfCall(this.context.trace, posting.id)} on rank ${posting.rank}`,
    );
    return `${sender} sends ${describeData(sent)} with tag ${send.tag}, but ${receiver}`;
  }

  private addTruncation(send: MessageEnd, receive: MessageEnd, sent: Side, room: Side): void {
    const { rank, id, lane, semantics } = receive.posting;
    const failed = receive.completion?.id;
    if (failed) this.truncating.add(`${failed.lane} ${failed.row}`);
    // A receive whose error handler jumps away never completes.
    const { trace } = this.context;
    const last = failed ?? (hasFailed(argsOfCall(trace, id)) ? id : undefined);
    const isHandled = last
      ? wentOnAfter(this.context, last)
      : hasFinalized(this.context, trace.processes[lane.process]);
    this.cases.add(`${semantics.verb} ${isHandled}`, [rank], () => {
      const message = `A receive is shorter than its message (MPI_ERR_TRUNCATE): ${this.describePair(send, receive, sent)} has a count of only ${describeData(room)}.`;
      return finding('mpi-error', [rank], isHandled ? `${message} The program went on.` : message, {
        severity: isHandled ? 'warning' : 'error',
        evidence: [
          `The message has ${formatBytes(send.bytes)}, and the receive has room for ${formatBytes(bytesOf(room))}.`,
        ],
        advice: 'Make the receive at least as long as the message. MPI_Probe and MPI_Get_count tell its length.',
        calls: [id, send.posting.id],
      });
    });
  }
}
