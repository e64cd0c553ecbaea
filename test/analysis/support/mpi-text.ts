// Writes a simulated run as the capture shim would, and opens it in an engine.

import type { LaneWriter } from '../../../src/model/lane-writer.ts';
import { NO_PEER, OpKind, SendMode } from '../../../src/model/ops.ts';
import type { PartBuilder } from '../../../src/model/part-builder.ts';
import type { Facts } from '../../../src/model/records.ts';
import type { PageStore } from '../../../src/model/store.ts';
import type { Trace } from '../../../src/model/trace.ts';
import { type Answer, isCannotTell } from '../../../src/protocol/answer.ts';
import { buildTrace, testEngine } from '../../support/load.ts';
import { type Call, type Rank, type Request, type Rules, Simulation } from './simulate.ts';

export const ALL_FACTS: Facts = {
  sends: true,
  receives: true,
  collectives: true,
  openCalls: true,
  finalize: true,
};

export interface Recording extends Rules {
  /** By rank: its clock reads `time * (1 + drift) + skewNs`. */
  skewNs?: number[];
  drift?: number[];
  /** Ranks that wait are seen alive for this long after the last event of the run. */
  lingerNs?: number;
  facts?: Partial<Facts>;
  store?: PageStore;
  /** Leaves out the members of communicators, as TAU does. */
  isUnlisted?: boolean;
}

const NAMES = new Map([
  ['Split', 'MPI_Comm_split'],
  ['Dup', 'MPI_Comm_dup'],
]);

function writeOps(lane: LaneWriter, call: Call, { comms }: Rank): void {
  const idOf = (request: Request) => (request.call.awaited.includes(request) ? 0 : request.id);
  const commOf = (request: Request) => comms.indexOf(request.comm);
  for (const request of call.posted) {
    const { kind, peer, tag } = request;
    const mode = /ssend/i.test(call.verb) ? SendMode.synchronous : call.verb === 'Bsend' ? SendMode.buffered : 0;
    const root = /^(Bcast|Reduce)$/.test(call.verb) ? peer : NO_PEER;
    if (kind === 'send') lane.op(OpKind.send, peer, tag, commOf(request), call.bytes, idOf(request), mode);
    else if (kind === 'collective') lane.op(OpKind.collective, root, 0, commOf(request), call.bytes, idOf(request));
    else lane.op(OpKind.receivePosted, peer, tag, commOf(request), call.bytes, idOf(request));
  }
  for (const request of call.endNs === Infinity ? call.awaited : call.completed) {
    const { partner, comm } = request;
    const id = idOf(request);
    if (call.endNs !== Infinity && request.kind === 'receive' && partner) {
      lane.op(
        OpKind.received,
        comm.members.indexOf(partner.call.rank),
        partner.tag,
        commOf(request),
        partner.call.bytes,
        id,
      );
    } else if (id !== 0) {
      const kind = call.endNs === Infinity ? OpKind.awaited : request.isCancelled ? OpKind.cancelled : OpKind.completed;
      lane.op(kind, 0, 0, 0, 0, id);
    }
  }
}

function writeRank(builder: PartBuilder, own: Rank, rank: number, endNs: number, options: Recording): void {
  const process = Object.assign(builder.process(String(rank)), {
    rank,
    ending: own.state === 'finished' ? 'closed' : 'cut',
  });
  const lane = builder.lane(process, 0);
  const clock = (ns: number) => Math.round(ns * (1 + (options.drift?.[rank] ?? 0))) + (options.skewNs?.[rank] ?? 0);
  const creations = own.calls.filter(({ verb }) => NAMES.has(verb));
  for (const [index, { members }] of own.comms.slice(2).entries()) {
    const { verb, comm: parent, arg: color } = creations[index];
    const ordinal = creations.slice(0, index).filter(({ comm }) => comm === parent).length;
    const origin = { parent, verb: `comm_${verb.toLowerCase()}`, ordinal, color };
    process.communicators.set(index + 2, {
      label: verb,
      origin,
      ...(!options.isUnlisted && { members: Int32Array.from(members) }),
    });
  }
  for (const call of own.calls) {
    lane.call(
      builder.strings.nameOf(NAMES.get(call.verb) ?? `MPI_${call.verb}`),
      clock(call.startNs),
      clock(call.endNs),
    );
    writeOps(lane, call, own);
  }
  if (own.state === 'running') lane.reach(clock(options.killNs?.[rank] ?? endNs));
}

export async function engineOf(trace: Trace) {
  const handle = testEngine().openWith(async () => trace);
  await handle.opened;
  return handle;
}

/** Runs one line of calls per rank, and analyses the trace. A call's row is its place in its rank's calls. */
export async function runLines(lines: string[], options: Recording = {}) {
  const simulation = new Simulation(lines, options);
  const endNs = Math.max(...simulation.ranks.map(({ nowNs }) => nowNs)) + (options.lingerNs ?? 2e9);
  const trace = buildTrace(
    (builder) => {
      for (const [rank, own] of simulation.ranks.entries()) writeRank(builder, own, rank, endNs, options);
    },
    { facts: { ...ALL_FACTS, ...options.facts }, worldSize: lines.length, store: options.store },
  );
  const engine = await engineOf(trace);
  const summary = await engine.query('summary', null);
  return { simulation, trace, engine, summary, findings: summary.findings };
}

/** The errors and warnings, as `deadlock 0,1 blocked 2`. Whether ranks lack a core depends on the machine. */
export function verdicts(findings: { kind: string; severity: string; ranks: number[]; blocked?: number[] }[]) {
  return findings
    .filter(({ kind, severity }) => severity !== 'info' && kind !== 'starved-ranks')
    .map(({ kind, ranks, blocked }) => `${kind} ${ranks}${blocked?.length ? ` blocked ${blocked}` : ''}`);
}

export async function verdictsOf(lines: string[], options: Recording = {}) {
  return verdicts((await runLines(lines, options)).findings);
}

export async function told<Reply extends object>(answer: Promise<Answer<Reply>>) {
  const reply = await answer;
  if (isCannotTell(reply)) throw new Error(reply.cannotTell);
  return reply;
}

/** Keeps only three pages decoded, and counts how often it has to fetch one. */
export class TightStore implements PageStore {
  totalBytes = 0;
  reads = 0;
  private readonly pages: Uint8Array[] = [];
  private readonly cache = new Map<number, unknown>();

  put(page: Uint8Array) {
    this.totalBytes += page.length;
    return this.pages.push(page) - 1;
  }

  read<T>(id: number, decode: (page: Uint8Array) => T): T {
    if (!this.cache.has(id)) {
      this.reads++;
      if (this.cache.size === 3) this.cache.delete(this.cache.keys().next().value as number);
      this.cache.set(id, decode(this.pages[id].slice()));
    }
    return this.cache.get(id) as T;
  }

  bytesOf(id: number) {
    return this.pages[id];
  }
}
