import { Channel, ChannelMap } from '../base/channel-map.ts';
import { ABSENT, type Groups } from '../base/groups.ts';
import { EndState, type MessageEnd } from './message-end.ts';
import { isUnresolved, type ReceiveSink } from './receive-order.ts';

/** The sends and the receives of one channel that have no partner yet, oldest first. */
export class Mailbox extends Channel {
  firstSend: MessageEnd | null = null;
  lastSend: MessageEnd | null = null;
  firstReceive: MessageEnd | null = null;
  lastReceive: MessageEnd | null = null;

  override isIdle(): boolean {
    return this.firstSend === null && this.firstReceive === null;
  }
}

export function listFrom(first: MessageEnd | null): MessageEnd[] {
  const ends: MessageEnd[] = [];
  for (let end = first; end; end = end.nextInChannel) if (end.state !== EndState.cancelled) ends.push(end);
  return ends;
}

export interface MatchListener {
  matched(send: MessageEnd, receive: MessageEnd): void;
}

/** Says whether the trace holds both ends of all messages on a channel. */
export type ChannelTest = (sender: number, receiver: number, group: number, tag: number) => boolean;

/** Pairs the k-th send on each channel with its k-th receive. */
export class Mailroom implements ReceiveSink {
  readonly mailboxes = new ChannelMap(Mailbox);

  constructor(
    private readonly groups: Groups,
    private readonly listener: MatchListener,
    private readonly isComplete: ChannelTest | null,
  ) {}

  addSend(send: MessageEnd): void {
    const mailbox = this.mailboxOf(send);
    if (mailbox === null) return;
    if (mailbox.lastSend === null) mailbox.firstSend = send;
    else mailbox.lastSend.nextInChannel = send;
    mailbox.lastSend = send;
    send.mailbox = mailbox;
    if (mailbox.firstReceive !== null) this.pair(mailbox, false);
  }

  addReceive(receive: MessageEnd): void {
    const mailbox = receive.state === EndState.cancelled ? null : this.mailboxOf(receive);
    if (mailbox === null) return;
    if (mailbox.lastReceive === null) mailbox.firstReceive = receive;
    else mailbox.lastReceive.nextInChannel = receive;
    mailbox.lastReceive = receive;
    receive.mailbox = mailbox;
    if (mailbox.firstSend !== null) this.pair(mailbox, false);
  }

  /** Says that the end can no longer be cancelled, which may let it and those behind it pair. */
  settle(end: MessageEnd): void {
    if (end.isSettled) return;
    end.isSettled = true;
    if (end.mailbox !== null) this.pair(end.mailbox, false);
  }

  /** At the end of the trace, whatever is still active was not cancelled. */
  pairAll(): void {
    for (const mailbox of this.mailboxes.busy()) this.pair(mailbox, true);
  }

  /** No send is waiting for this receive. */
  isStarved(receive: MessageEnd): boolean {
    return !receive.mailbox?.firstSend;
  }

  private mailboxOf(end: MessageEnd): Mailbox | null {
    const peer = this.groups.processOf(end.peerRank);
    if (end.member !== undefined && peer !== ABSENT && (end.isSend || !isUnresolved(end))) {
      const own = end.member.process.index;
      const sender = end.isSend ? own : peer;
      const receiver = end.isSend ? peer : own;
      const group = end.member.group.index;
      if (this.isComplete === null || this.isComplete(sender, receiver, group, end.tag)) {
        return this.mailboxes.open(sender, receiver, group, end.tag);
      }
    }
    end.isLost = true;
    return null;
  }

  private pair(mailbox: Mailbox, isFinal: boolean): void {
    let send = mailbox.firstSend;
    let receive = mailbox.firstReceive;
    for (;;) {
      while (send !== null && send.state === EndState.cancelled) send = unlink(send);
      while (receive !== null && receive.state === EndState.cancelled) receive = unlink(receive);
      if (send === null || receive === null || !(isFinal || (send.isSettled && receive.isSettled))) break;
      this.listener.matched(send, receive);
      send = unlink(send);
      receive = unlink(receive);
    }
    mailbox.firstSend = send;
    mailbox.firstReceive = receive;
    if (send === null) mailbox.lastSend = null;
    if (receive === null) mailbox.lastReceive = null;
  }
}

function unlink(end: MessageEnd): MessageEnd | null {
  const next = end.nextInChannel;
  end.nextInChannel = null;
  return next;
}
