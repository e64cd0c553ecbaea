import { ANY_TAG, NO_PEER, NULL_PEER, OpKind, UNKNOWN_COMM } from '../../model/ops.ts';
import type { CommLayout } from './layout.ts';
import { Mapping } from './local-definitions.ts';
import type { Location } from './location.ts';

const Event = {
  send: 14,
  isend: 15,
  isendComplete: 16,
  irecvRequest: 17,
  recv: 18,
  irecv: 19,
  cancelled: 21,
  collectiveEnd: 23,
  put: 46,
  get: 47,
  collectiveRequest: 85,
  collectiveComplete: 86,
  probe: 89,
  mrecv: 90,
  imrecvRequest: 91,
  imrecv: 92,
} as const;

/** Later operations free or allocate handles, and need not wait for anybody. */
const CREATE_HANDLE = 17;
/** From here up, a root is "none", "this process" or "this group". */
const FIRST_SPECIAL_RANK = 2 ** 31;

interface Envelope {
  peer: number;
  comm: number;
  tag: number;
}

/** Turns the records of messages, requests and collectives into ops. */
export class MpiEvents {
  /** Receives that were posted, less those that were seen to end. */
  openReceives = 0;
  messages = 0;
  collectives = 0;
  private readonly places = new Map<CommLayout, Map<number, number>>();
  private readonly collectiveStartsNs = new Map<number, number>();
  /** What matched probes found: by message id, and then by the request that receives it. */
  private readonly probed = new Map<number, Envelope>();
  private readonly receiving = new Map<number, Envelope>();

  constructor(private readonly location: Location) {}

  /** Ignores the kinds that are not its own. */
  record(kind: number): void {
    const { location } = this;
    if (kind === Event.send || kind === Event.isend || kind === Event.recv || kind === Event.irecv) this.message(kind);
    else if (kind === Event.isendComplete) location.ending(OpKind.completed, 0, 0, 0, 0, this.request());
    else if (kind === Event.irecvRequest) {
      // Whom it is from is only told when it completes.
      location.starting(OpKind.receivePosted, NO_PEER, ANY_TAG, UNKNOWN_COMM, 0, this.request());
      this.openReceives++;
    } else if (kind === Event.cancelled) {
      location.ending(OpKind.cancelled, 0, 0, 0, 0, this.request());
      this.openReceives--;
    } else if (kind === Event.collectiveEnd || kind === Event.collectiveComplete) this.collective(kind);
    else if (kind === Event.collectiveRequest) this.collectiveStartsNs.set(this.request(), location.timeNs);
    else if (kind === Event.put || kind === Event.get) this.transfer(kind);
    else if (kind >= Event.probe && kind <= Event.imrecv) this.matchedProbe(kind);
  }

  private message(kind: number): void {
    const { location } = this;
    const { cursor, region } = location;
    const given = cursor.uint();
    const layout = this.comm();
    // EZTrace writes MPI_PROC_NULL as it is: a small negative number, and not the same one in every MPI.
    const peer = given < 0 || given >= FIRST_SPECIAL_RANK ? NULL_PEER : this.peerOf(given, layout);
    const comm = layout?.id ?? UNKNOWN_COMM;
    const tag = cursor.uint();
    const bytes = Math.max(0, cursor.uint());
    const request = kind === Event.isend || kind === Event.irecv ? this.request() : 0;
    this.messages++;
    if (kind === Event.send || kind === Event.isend) {
      location.starting(OpKind.send, peer, tag, comm, bytes, request, region?.sendMode);
      if (region) region.hasSent = true;
      return;
    }
    location.ending(OpKind.received, peer, tag, comm, bytes, request);
    if (region) region.hasReceived = true;
    if (kind === Event.irecv) this.openReceives--;
  }

  private collective(kind: number): void {
    const { location } = this;
    const { cursor } = location;
    const operation = cursor.byte();
    const layout = this.comm();
    const [root, comm] = [this.peerOf(cursor.uint(), layout), layout?.id ?? UNKNOWN_COMM];
    const bytes = Math.max(0, cursor.uint(), cursor.uint());
    if (operation > CREATE_HANDLE) return;
    this.collectives++;
    if (kind === Event.collectiveEnd) {
      location.ending(OpKind.collective, root, 0, comm, bytes);
      return;
    }
    // A non-blocking collective is described only when it completes, but belongs to the call that started it.
    const request = this.request();
    const startNs = this.collectiveStartsNs.get(request);
    if (startNs === undefined) return;
    this.collectiveStartsNs.delete(request);
    location.ending(OpKind.completed, 0, 0, 0, 0, request);
    location.lane.opAt(startNs, OpKind.collective, root, 0, comm, bytes, request);
    location.isInFreshCall = false;
  }

  private transfer(kind: number): void {
    const { location } = this;
    const { archive, cursor } = location;
    const layout = archive.comms.get(archive.windowComms.get(location.reference(Mapping.window)) ?? -1);
    const peer = this.peerOf(cursor.uint(), layout);
    const op = kind === Event.put ? OpKind.put : OpKind.get;
    location.starting(op, peer, 0, layout?.id ?? UNKNOWN_COMM, Math.max(0, cursor.uint()));
  }

  private matchedProbe(kind: number): void {
    const { location, probed, receiving } = this;
    const { cursor } = location;
    if (kind === Event.probe) {
      const [given, layout, tag, message] = [cursor.uint(), this.comm(), cursor.uint(), this.request()];
      probed.set(message, { peer: this.peerOf(given, layout), comm: layout?.id ?? UNKNOWN_COMM, tag });
      return;
    }
    const id = this.request();
    const table = kind === Event.imrecv ? receiving : probed;
    const envelope = table.get(id);
    if (!envelope) return;
    table.delete(id);
    const { peer, tag, comm } = envelope;
    if (kind === Event.imrecvRequest) {
      const request = this.request();
      receiving.set(request, envelope);
      location.starting(OpKind.receivePosted, peer, tag, comm, 0, request);
      return;
    }
    location.ending(OpKind.received, peer, tag, comm, Math.max(0, cursor.uint()), kind === Event.imrecv ? id : 0);
    if (location.region) location.region.hasReceived = true;
    this.messages++;
  }

  /** The model keeps 0 for "no request", and OTF2 does not. */
  private request(): number {
    return this.location.cursor.uint() + 2;
  }

  private comm(): CommLayout | undefined {
    return this.location.archive.comms.get(this.location.reference(Mapping.comm));
  }

  private peerOf(given: number, layout: CommLayout | undefined): number {
    if (given < 0 || given >= FIRST_SPECIAL_RANK) return NO_PEER;
    if (!layout?.hasGlobalPeers) return given;
    let places = this.places.get(layout);
    if (!places) {
      const groups = [layout.members ?? [], layout.remoteMembers ?? []];
      places = new Map(groups.flatMap((group) => [...group].map((rank, place): [number, number] => [rank, place])));
      this.places.set(layout, places);
    }
    return places.get(given) ?? NO_PEER;
  }
}
