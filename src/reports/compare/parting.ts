// Where a run that hung first does something else than a healthy one, rank by rank.
import type { CallSequence } from '../../protocol/compare.ts';
import type { EventId } from '../../protocol/events.ts';
import type { TraceInfo } from '../../protocol/info.ts';
import { describeFrame } from '../../protocol/stacks.ts';
import type { Query } from '../read-table.ts';

export interface OpenRun {
  name: string;
  query: Query;
  info: TraceInfo;
}

export interface PartingCall {
  id: EventId;
  name: string;
  startNs: number;
  neverReturned: boolean;
  /** `MPI_Recv (from 1, tag 7) in exchange at halo.c:88` */
  text: string;
}

export interface Parting {
  rank: number;
  /**
   * `differs`: the runs make different calls. `stops`: the hung run makes no further call. `blocks`: they make the same
   * call, and in the hung run it never returns. `unknown`: they agree up to where the recorder dropped calls.
   */
  kind: 'differs' | 'stops' | 'blocks' | 'unknown';
  /** How many calls they have in common before it. */
  sameCalls: number;
  /** For `stops`, the hung run's last call. */
  hung: PartingCall | null;
  healthy: PartingCall | null;
}

/** Reads a rank's sequence as far as it is needed. */
class SequenceReader {
  isCut = false;
  last: EventId | null = null;
  private page: CallSequence = { lane: -1, rows: new Float64Array(0), signatures: new Int32Array(0), nextBlock: 0 };
  private at = 0;

  constructor(private readonly load: (block: number) => Promise<CallSequence & { isCut: boolean }>) {}

  /** The signatures that are at hand; none at the end. */
  async ahead(): Promise<Int32Array> {
    while (this.at === this.page.rows.length && this.page.nextBlock !== null) {
      const page = await this.load(this.page.nextBlock);
      [this.page, this.at, this.isCut] = [page, 0, page.isCut];
    }
    return this.page.signatures.subarray(this.at);
  }

  skip(count: number): void {
    this.at += count;
    if (count > 0) this.last = { lane: this.page.lane, row: this.page.rows[this.at - 1] };
  }

  get next(): EventId | null {
    return this.at < this.page.rows.length ? { lane: this.page.lane, row: this.page.rows[this.at] } : null;
  }
}

async function callAt({ query }: OpenRun, id: EventId | null, signal?: AbortSignal): Promise<PartingCall | null> {
  const event = id && (await query('event', { clock: 'aligned', id }, signal));
  if (!event) return null;
  const { name, startNs, neverReturned, fields } = event;
  const envelope = fields
    .map(({ key, value }) => `${key} ${value}`)
    .flatMap((line) => line.match(/\b(to|from|posted for|root|tag) \w+/g) ?? [])
    .map((part) => part.replace('posted for', 'from'));
  const { frames, site } = await query('callStack', event.id, signal);
  const text = [
    name,
    envelope.length > 0 && `(${envelope.slice(0, 4).join(', ')})`,
    frames[site] && `in ${describeFrame(frames[site])}`,
  ];
  return { id: event.id, name, startNs: Math.round(startNs), neverReturned, text: text.filter(Boolean).join(' ') };
}

async function partingOn(rank: number, hung: OpenRun, healthy: OpenRun, signal?: AbortSignal): Promise<Parting | null> {
  const hasArguments = hung.info.format === healthy.info.format;
  const [one, other] = [hung, healthy].map(({ query, info }) => {
    const process = info.processes.findIndex((known) => known.rank === rank);
    return new SequenceReader((block) => query('callSequence', { process, block, hasArguments }, signal));
  });
  let sameCalls = 0;
  for (let same = 1; same > 0; sameCalls += same) {
    const [a, b] = [await one.ahead(), await other.ahead()];
    for (same = 0; same < a.length && a[same] === b[same]; ) same++;
    for (const reader of [one, other]) reader.skip(same);
  }
  const found = async (kind: Parting['kind'], inHung: EventId | null, inHealthy: EventId | null): Promise<Parting> => {
    return {
      rank,
      kind,
      sameCalls,
      hung: await callAt(hung, inHung, signal),
      healthy: await callAt(healthy, inHealthy, signal),
    };
  };
  if ([one, other].some(({ next, isCut }) => isCut && !next)) return found('unknown', null, null);
  if (one.next) return found('differs', one.next, other.next);
  const blocked = await found('blocks', one.last, other.last);
  if (blocked.hung?.neverReturned) return { ...blocked, sameCalls: sameCalls - 1 };
  return other.next && found('stops', one.last, other.next);
}

const KIND_ORDER: Parting['kind'][] = ['differs', 'stops', 'blocks', 'unknown'];

/** For the ranks of both runs. Those that went another way come first, since the others only wait for them. */
export async function partingsOf(hung: OpenRun, healthy: OpenRun, signal?: AbortSignal): Promise<Parting[]> {
  const healthyRanks = new Set(healthy.info.processes.map(({ rank }) => rank));
  const partings: Parting[] = [];
  for (const rank of new Set(hung.info.processes.map((process) => process.rank))) {
    const parting = healthyRanks.has(rank) && (await partingOn(rank, hung, healthy, signal));
    if (parting) partings.push(parting);
  }
  const orderOf = ({ kind }: Parting): number => KIND_ORDER.indexOf(kind);
  return partings.sort(
    (a, b) => orderOf(a) - orderOf(b) || (a.kind === 'differs' ? (a.hung?.startNs ?? 0) - (b.hung?.startNs ?? 0) : 0),
  );
}
