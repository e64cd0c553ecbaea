/** Messages on one channel are received in the order in which they were sent. */
export class Channel {
  nextInBucket: this | null = null;

  constructor(
    /** Process indices. */
    readonly sender: number,
    readonly receiver: number,
    readonly group: number,
    readonly tag: number,
  ) {}

  /** It holds nothing, and may be forgotten. */
  isIdle(): boolean {
    return false;
  }
}

type ChannelClass<Kind> = new (sender: number, receiver: number, group: number, tag: number) => Kind;

function hashOf(sender: number, receiver: number, group: number, tag: number): number {
  const hash =
    Math.imul(sender, 0x9e3779b1) +
    Math.imul(receiver, 0x85ebca6b) +
    Math.imul(group, 0xc2b2ae35) +
    Math.imul(tag, 0x27d4eb2f);
  return hash ^ (hash >>> 15);
}

/** A hash table on four whole numbers. It drops idle channels as it fills, since a tag may be new in every step. */
export class ChannelMap<Kind extends Channel> {
  private buckets: (Kind | null)[] = new Array(4096).fill(null);
  private size = 0;

  constructor(private readonly kind: ChannelClass<Kind>) {}

  find(sender: number, receiver: number, group: number, tag: number): Kind | null {
    let channel = this.buckets[hashOf(sender, receiver, group, tag) & (this.buckets.length - 1)];
    while (
      channel !== null &&
      (channel.tag !== tag || channel.sender !== sender || channel.receiver !== receiver || channel.group !== group)
    ) {
      channel = channel.nextInBucket;
    }
    return channel;
  }

  open(sender: number, receiver: number, group: number, tag: number): Kind {
    const known = this.find(sender, receiver, group, tag);
    if (known !== null) return known;
    if (this.size >= this.buckets.length) this.rebuild();
    return this.insert(new this.kind(sender, receiver, group, tag));
  }

  busy(): Kind[] {
    const channels: Kind[] = [];
    for (const first of this.buckets) {
      for (let channel = first; channel; channel = channel.nextInBucket) if (!channel.isIdle()) channels.push(channel);
    }
    return channels;
  }

  private insert(channel: Kind): Kind {
    const bucket = hashOf(channel.sender, channel.receiver, channel.group, channel.tag) & (this.buckets.length - 1);
    channel.nextInBucket = this.buckets[bucket];
    this.buckets[bucket] = channel;
    this.size++;
    return channel;
  }

  private rebuild(): void {
    const kept = this.busy();
    this.buckets = new Array(this.buckets.length * (4 * kept.length > this.buckets.length ? 4 : 1)).fill(null);
    this.size = 0;
    for (const channel of kept) this.insert(channel);
  }
}
