// Holds the calls of a collective against each other. Unlike a message, a share must have exactly the size expected.
import { append } from '../../base/maps.ts';
import { nameRanks } from '../../base/units.ts';
import type { Contents, Side } from '../../model/contents.ts';
import { type Finding, finding } from '../../model/findings.ts';
import { type Context, nameOfCall } from '../base/context.ts';
import type { Group } from '../base/groups.ts';
import { nameGroup } from '../hangs/words.ts';
import type { CollectiveCall, Instance } from '../matching/requests.ts';
import { argsOfCall } from './call-arguments.ts';
import { Cases } from './cases.ts';
import { hasFailed, wentOnAfter } from './failed-calls.ts';
import { BENIGN_TYPES } from './messages.ts';
import { bytesOf, type Data, describeData, isPacked, typeConflict } from './signatures.ts';

/** What one call gives or expects. */
interface Share extends Data {
  call: CollectiveCall;
  verb: 'sends' | 'expects' | 'reduces';
}

interface Conflict {
  subject: 'datatype' | 'count' | 'operation';
  isBenign: boolean;
  /** The calls that agree with each other, and what they say. The odd ones come first. */
  camps: { calls: CollectiveCall[]; says: string }[];
}

function shareOf(call: CollectiveCall, verb: Share['verb'], side: Side | null | undefined, peer = -1): Share[] {
  const count = side?.counts ? side.counts[peer] : side?.count;
  return side && count !== undefined && count >= 0 ? [{ call, verb, datatype: side.datatype, count }] : [];
}

function differenceOf(a: Data, b: Data): Omit<Conflict, 'camps'> | null {
  if (a.datatype === b.datatype && a.count === b.count) return null;
  // The size of packed data is MPI's own affair.
  if (isPacked(a.datatype) !== isPacked(b.datatype)) return null;
  const types = typeConflict(a, b);
  const isSameSize = bytesOf(a) === bytesOf(b);
  if (types && (isSameSize || !types.isBenign)) return { subject: 'datatype', isBenign: types.isBenign };
  return isSameSize ? null : { subject: 'count', isBenign: false };
}

/** The fewest come first. Among equals, the root sets the rule, or else the lowest rank. */
function campsOf(sayings: [CollectiveCall, string][]): Conflict['camps'] {
  const bySaying = new Map<string, CollectiveCall[]>();
  for (const [call, says] of sayings) append(bySaying, says, call);
  const weightOf = (calls: CollectiveCall[]): number => calls.length + (calls.some(({ isRoot }) => isRoot) ? 0.5 : 0);
  const camps = [...bySaying].map(([says, calls]) => ({ says, calls }));
  return camps.reverse().sort((a, b) => weightOf(a.calls) - weightOf(b.calls));
}

/** For shares that must all be the same. */
function conflictAmong(shares: Share[], suffixOf: (share: Share) => string = () => ''): Conflict | null {
  const differences = shares.flatMap((share) => differenceOf(shares[0], share) ?? []);
  if (differences.length === 0) return null;
  const camps = campsOf(shares.map((share) => [share.call, `${share.verb} ${describeData(share)}${suffixOf(share)}`]));
  // Those who send and those who expect the same data are one side of the disagreement.
  const sideSize = ({ calls, says }: Conflict['camps'][number]): number => {
    const own = shares.find((share) => share.call === calls[0] && says.startsWith(share.verb)) as Share;
    return shares.filter((share) => !differenceOf(own, share)).length;
  };
  const sizes = new Map(camps.slice(0, 64).map((camp) => [camp, sideSize(camp)]));
  camps.sort((a, b) => (sizes.get(a) ?? Infinity) - (sizes.get(b) ?? Infinity));
  return { ...(differences.find(({ isBenign }) => !isBenign) ?? differences[0]), camps };
}

/** For collectives with a count for each peer. */
function conflictBetweenPairs(group: Group, calls: CollectiveCall[]): Conflict | null {
  const places = new Map([...(group.ranks ?? [])].map((rank, place) => [rank, place]));
  const placeOf = (call: CollectiveCall): number => places.get(call.posting.rank) ?? -1;
  const isKnown = (side: Side | null | undefined): boolean => Boolean(side && (side.counts || side.count >= 0));
  const receivers = calls.filter(({ contents }) => isKnown(contents?.received));
  for (const sender of receivers.length > 0 ? calls.filter(({ contents }) => isKnown(contents?.sent)) : []) {
    for (const receiver of receivers) {
      const pair = [
        ...shareOf(sender, 'sends', sender.contents?.sent, placeOf(receiver)),
        ...shareOf(receiver, 'expects', receiver.contents?.received, placeOf(sender)),
      ];
      if (pair.length < 2 || !differenceOf(pair[0], pair[1])) continue;
      return conflictAmong(pair, ({ verb }) =>
        verb === 'sends' ? ` to rank ${receiver.posting.rank}` : ` from rank ${sender.posting.rank}`,
      );
    }
  }
  return null;
}

function conflictInReduction(calls: CollectiveCall[]): Conflict | null {
  const contentsOf = (call: CollectiveCall): Contents => call.contents as Contents;
  const operations = campsOf(calls.map((call) => [call, `uses ${contentsOf(call).operation}`]));
  if (operations.length > 1) return { subject: 'operation', isBenign: false, camps: operations };
  const peers = contentsOf(calls[0]).sent?.counts?.keys() ?? [-1];
  for (const peer of peers) {
    const shares = calls.flatMap((call) => shareOf(call, 'reduces', contentsOf(call).sent, peer));
    const conflict = conflictAmong(shares, () => (peer < 0 ? '' : ` for its member ${peer}`));
    if (conflict) return conflict;
  }
  return null;
}

/** The usual case, which must be quick: every side of every call is the same. */
function isUniform({ calls }: Instance): boolean {
  let model: Side | null = null;
  let operation: string | null = null;
  for (const call of calls) {
    if (!call?.contents) continue;
    const { sent, received } = call.contents;
    model ??= sent ?? received;
    operation ??= call.contents.operation;
    if (call.contents.operation !== operation) return false;
    if (sent && (sent.datatype !== model?.datatype || sent.count !== model.count)) return false;
    if (received && (received.datatype !== model?.datatype || received.count !== model.count)) return false;
  }
  return true;
}

function conflictIn({ group, calls: all }: Instance): Conflict | null {
  const calls = all.flatMap((call) => (call?.contents ? call : []));
  const reducing = calls.filter(({ contents }) => contents?.operation);
  if (reducing.length > 0) return conflictInReduction(reducing);
  const sides = calls.flatMap(({ contents }) => [contents?.sent, contents?.received]);
  if (sides.some((side) => side && Number.isNaN(side.count))) return conflictBetweenPairs(group, calls);
  return conflictAmong(
    calls.flatMap((call) => [
      ...shareOf(call, 'sends', call.contents?.sent),
      ...shareOf(call, 'expects', call.contents?.received),
    ]),
  );
}

export class CollectiveChecks {
  private readonly cases = new Cases();

  constructor(private readonly context: Context) {}

  check(instance: Instance): void {
    const { group, isMismatched, model } = instance;
    if (isMismatched || !model || group.isInter || !group.isExact || isUniform(instance)) return;
    // A persistent collective's start does not say which kind it is, and neighbours need not agree with all members.
    if (/neighbor|^start$/.test(model.posting.semantics.verb)) return;
    const conflict = conflictIn(instance);
    if (!conflict) return;
    const ranks = [...new Set(conflict.camps.flatMap(({ calls }) => calls.map(({ posting }) => posting.rank)))];
    const key = `${model.posting.semantics.verb} ${conflict.subject} ${conflict.isBenign}`;
    this.cases.add(key, ranks, () => this.describe(group, conflict, ranks));
  }

  findings(): Finding[] {
    return this.cases.findings();
  }

  private describe(group: Group, { subject, isBenign, camps }: Conflict, ranks: number[]): Finding {
    const { context } = this;
    const { trace } = context;
    const shown = camps.length > 3 ? [camps[0], camps[1], camps[camps.length - 1]] : camps;
    const clauses = shown.map(({ calls, says }) => {
      const who = nameRanks(calls.map(({ posting }) => posting.rank).sort((a, b) => a - b));
      return `${who} ${calls.length > 1 ? says.replace('s ', ' ') : says}`;
    });
    const calls = shown.map((camp) => camp.calls[0].posting.id);
    const isHandled = calls.some((id) => hasFailed(argsOfCall(trace, id)) && wentOnAfter(context, id));
    const message = `The calls of ${nameOfCall(trace, calls[0])} on ${nameGroup(group)} disagree on the ${subject}: ${clauses[0]}, but ${clauses.slice(1).join(' and ')}.`;
    return finding('argument-mismatch', ranks, message, {
      severity: isBenign || isHandled ? 'warning' : 'error',
      ...(isBenign ? { evidence: [BENIGN_TYPES] } : {}),
      advice:
        'In a collective, what one member sends must have exactly the basic types and the length that the other expects, and all must name the same operation.',
      calls,
    });
  }
}
