// The trace inside a shared file; docs/shared-file-format.md describes it. Users keep these files for ever, so nothing
// here may change its meaning: add to the ends of lists, or raise the version and keep reading the old one.
import * as z from 'zod/mini';
import { CallKind } from '../../model/call-kind.ts';
import { type FindingKind, SEVERITY_OF_KIND } from '../../model/findings.ts';
import { OpKind } from '../../model/ops.ts';

export const SHARED_MARK = 'RANKLINE-SHARED';
export const SHARED_VERSION = 2;

/** The letter that starts a line. Each process is followed by its events, and the header comes last. */
export const Line = { process: 'P', events: 'E', header: 'H' } as const;

/** What starts each record among the events. Those from `number` to `op` add to the call or point before them. */
export const Tag = {
  call: 0,
  marker: 1,
  counter: 2,
  step: 3,
  number: 4,
  text: 5,
  json: 6,
  repeat: 7,
  op: 8,
  opWithoutCall: 9,
  offAxis: 10,
  reach: 11,
  /** Time starts again: the calls are over, and the points follow. */
  rewind: 12,
  /** Defines the line's next stack: a caller's stack, and a frame. */
  stack: 13,
  callStack: 14,
  sample: 15,
} as const;

/** A file holds places in these lists, so the model is free to number its kinds anew. */
export const STORED_OP_KINDS: OpKind[] = [
  ...[OpKind.send, OpKind.receivePosted, OpKind.received, OpKind.completed, OpKind.cancelled, OpKind.awaited],
  ...[OpKind.probe, OpKind.collective, OpKind.fileRead, OpKind.fileWrite, OpKind.fileOther, OpKind.put, OpKind.get],
  ...[OpKind.pairedSend, OpKind.pairedReceive, OpKind.flowOut, OpKind.flowIn, OpKind.released],
];
export const STORED_CALL_KINDS: CallKind[] = [
  ...[CallKind.region, CallKind.runtime, CallKind.fileIo, CallKind.otherMpi],
  ...[CallKind.pointToPoint, CallKind.waiting, CallKind.collective],
  ...[CallKind.gpuCompute, CallKind.gpuCopy, CallKind.gpuCommunication],
];

const numbers = z.array(z.number());
const count = z.int().check(z.nonnegative());
const bigNs = z.string().check(z.regex(/^-?\d{1,40}$/));

/** `members`, `remoteMembers` and `sources` are places in the header's `memberLists`. */
const communicator = z.object({
  id: z.int(),
  label: z.string(),
  members: z.optional(count),
  remoteMembers: z.optional(count),
  sources: z.optional(count),
  origin: z.optional(
    z.object({
      parent: z.int(),
      verb: z.string(),
      ordinal: z.number(),
      color: z.optional(z.number()),
      key: z.optional(z.number()),
      dims: z.optional(numbers),
      remains: z.optional(numbers),
    }),
  ),
});

const stretch = z.object({ fromNs: z.number(), toNs: z.number() });
const numbersByName = z.array(z.tuple([z.string(), z.number()]));

const lane = z.object({
  key: z.string(),
  label: z.string(),
  originNs: bigNs,
  /** In a part: the stretch that it holds, and that of it in which the thread ran. */
  kept: z.optional(stretch),
  alive: z.optional(stretch),
  restated: z.optional(z.array(z.string())),
  counterModes: z.optional(
    z.array(z.tuple([z.string(), z.enum(['count-before', 'count-after', 'total', 'level-before'])])),
  ),
  droppedNs: z.optional(numbersByName),
  droppedCounts: z.optional(numbersByName),
});

const frame = z.object({
  ...{ function: z.string(), file: z.string(), line: z.number() },
  ...{ module: z.string(), address: z.number(), isRuntime: z.boolean() },
});

const gap = z.extend(stretch, {
  lanes: z.array(z.extend(stretch, { lane: z.string(), callCount: z.number() })),
  ops: z.array(
    z.object({
      /** A place in `STORED_OP_KINDS`. */
      kind: z.int(),
      ...{ comm: z.int(), peer: z.int(), tag: z.int(), count: z.number(), bytes: z.number() },
    }),
  ),
});

const cpuReading = z.object({
  ...{ timeNs: z.number(), cpuNs: z.number() },
  ...{ runningNs: z.nullable(z.number()), readyNs: z.nullable(z.number()) },
});

const finalStack = z.object({
  lane: z.nullable(z.string()),
  timeNs: z.number(),
  frames: z.array(frame),
  signal: z.nullable(z.string()),
});

export const STORED_PROCESS = z.object({
  index: count,
  rank: count,
  worldSize: z.optional(count),
  host: z.optional(z.string()),
  pid: z.optional(z.number()),
  label: z.optional(z.string()),
  file: z.optional(z.string()),
  clockBaseNs: bigNs,
  ending: z.optional(z.enum(['closed', 'cut', 'running'])),
  communicators: z.array(communicator),
  lanes: z.array(lane),
  gap: z.optional(gap),
  cpuReadings: z.optional(z.array(cpuReading)),
  finalStacks: z.optional(z.array(finalStack)),
  lastAliveNs: z.optional(z.number()),
  silentNs: z.optional(z.number()),
  isForeign: z.optional(z.boolean()),
});

const finding = z.object({
  // A kind that a later version brings is still worth showing.
  kind: z.catch(z.enum(Object.keys(SEVERITY_OF_KIND) as FindingKind[]), 'capture-note'),
  severity: z.enum(['error', 'warning', 'info']),
  ranks: z.array(count),
  message: z.string(),
  evidence: z.optional(z.array(z.string())),
  advice: z.optional(z.string()),
  blocked: z.optional(z.array(count)),
  waitNs: z.optional(z.number()),
  count: z.optional(z.number()),
  file: z.optional(z.string()),
  line: z.optional(z.number()),
  calls: z.optional(z.array(z.object({ lane: count, row: count }))),
  sites: z.optional(
    z.array(
      z.object({ rank: count, function: z.string(), file: z.nullable(z.string()), line: z.nullable(z.number()) }),
    ),
  ),
  isCounted: z.optional(z.boolean()),
});

const span = z.object({ startNs: z.number(), durationNs: z.number() });
const yes = z.boolean();

export const STORED_HEADER = z.object({
  /** The number of lines between the mark and the header. */
  lineCount: count,
  format: z.string(),
  title: z.string(),
  fingerprint: z.string(),
  view: z.string(),
  worldSize: z.nullable(count),
  facts: z.object({ sends: yes, receives: yes, collectives: yes, openCalls: yes, finalize: yes }),
  findings: z.array(finding),
  communicators: z.array(communicator),
  memberLists: z.array(z.array(z.int())),
  excerpt: z.nullable(
    z.object({
      originNs: bigNs,
      raw: span,
      aligned: span,
      alignment: z.object({
        method: z.enum(['none', 'collectives', 'messages', 'collectives+messages']),
        explanation: z.string(),
        corrections: z.array(z.object({ offsetNs: z.number(), drift: z.number() })),
        uncertaintyNs: z.array(z.nullable(z.number())),
      }),
      hasEveryRank: z.optional(yes),
      foundSteps: z.optional(
        z.object({ explanation: z.string(), ofProcess: z.array(z.object({ firstNumber: count, edgesNs: numbers })) }),
      ),
    }),
  ),
});

export type StoredCommunicator = z.infer<typeof communicator>;
export type StoredProcess = z.infer<typeof STORED_PROCESS>;
export type StoredHeader = z.infer<typeof STORED_HEADER>;
export type StoredLane = z.infer<typeof lane>;
export type StoredExcerpt = NonNullable<StoredHeader['excerpt']>;
