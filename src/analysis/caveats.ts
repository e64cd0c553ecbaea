// What the analyses cannot tell from a trace, and why. Each `no…` function gives null when they can.

import type { CallId } from '../model/findings.ts';
import { OpKind } from '../model/ops.ts';
import type { Trace } from '../model/trace.ts';
import type { CannotTell } from '../protocol/answer.ts';
import { type Context, semanticsOfCall } from './base/context.ts';
import { hasHostCollectives } from './gpu/host-collectives.ts';
import type { Matches } from './matching/sweep.ts';
import { hasOps, noMessages } from './tables/recorded.ts';

function messageCaveat(trace: Trace): string {
  if (trace.facts.sends && trace.facts.receives) return '';
  if (!hasOps(trace, OpKind.send, OpKind.pairedSend)) return noMessages(trace);
  return 'This trace leaves out some sends or receives, so only messages whose pairing is certain are matched.';
}

/** Which waits the model could not see, in whole sentences. */
export function waitCaveat({ trace, gapReason }: Context): string {
  if (trace.excerpt) return 'Only messages and collectives that lie wholly in this part of the trace count.';
  const caveats = [
    messageCaveat(trace),
    trace.facts.collectives ? '' : 'Collectives whose communicator is not recorded are left out.',
    trace.processes.some(({ gap }) => gap) ? 'The part of the run that the recorder dropped is left out.' : '',
    gapReason ? `Calls may be paired wrongly, because ${gapReason}.` : '',
  ];
  return caveats.filter(Boolean).join(' ');
}

export function noArrows(trace: Trace, { messages, flows }: Matches): CannotTell | null {
  if (messages.count + flows.count > 0) return null;
  if (!hasOps(trace, OpKind.send, OpKind.pairedSend, OpKind.flowOut)) return { cannotTell: noMessages(trace) };
  return { cannotTell: messageCaveat(trace) || 'No message has both of its ends in this trace.' };
}

/** For a call that was found to have none. */
export function noPartners(context: Context, call: CallId): CannotTell | null {
  const cannotTell = messageCaveat(context.trace);
  return cannotTell && /send|recv|wait/.test(semanticsOfCall(context, call).verb) ? { cannotTell } : null;
}

export function noWaits({ facts, excerpt }: Trace, { messages, collectives }: Matches): CannotTell | null {
  if (excerpt && !excerpt.hasEveryRank)
    return { cannotTell: 'This part of the trace may lack the ranks that others waited for. The findings name them.' };
  if (messages.count > 0 || collectives.hasInstances || (facts.sends && facts.collectives)) return null;
  return { cannotTell: 'No message or collective of this trace can be matched across ranks.' };
}

export function noPath({ trace }: Context, matches: Matches): CannotTell | null {
  if (!trace.processes.some(({ gap }) => gap)) return noWaits(trace, matches);
  return { cannotTell: 'The recorder dropped a part of this run, so the critical path cannot be followed through it.' };
}

export function noEfficiency({ trace, semantics }: Context): CannotTell | null {
  if (trace.format === 'tau-skel') {
    return {
      cannotTell:
        'TAU skel traces leave out point-to-point calls and waits, so time in MPI would count as useful work.',
    };
  }
  if (hasHostCollectives(trace)) return { cannotTell: 'PyTorch does not record when the host waits for a collective.' };
  if (semantics.some(({ isCommunication }) => isCommunication)) return null;
  return { cannotTell: 'The trace has no MPI calls, so useful time cannot be told from communication.' };
}
