import type { Diagnosis } from '../analysis/analysis.ts';
import { arrowsIn } from '../analysis/arrows.ts';
import { locateId } from '../analysis/base/context.ts';
import { partnersOf } from '../analysis/partners.ts';
import { hasOps, noMessages } from '../analysis/tables/recorded.ts';
import { assignBlame } from '../analysis/waits/blame.ts';
import { InputError } from '../base/errors.ts';
import { formatDuration } from '../base/units.ts';
import { OpKind } from '../model/ops.ts';
import type { Trace } from '../model/trace.ts';
import { type AnalysisQueries, ArrowKind, type Partner, type Partners, type PlacedCall } from '../protocol/analysis.ts';
import type { Answers, QueryContext } from './answers.ts';
import { scopeOf } from './table-scope.ts';

const MAX_PARTNERS = 4096;
const LOADING = 'the trace is still loading';

function diagnosisOf({ open }: QueryContext): Promise<Diagnosis> {
  if (!open.alignment) throw new InputError(LOADING);
  return open.diagnose();
}

function messageCaveat(trace: Trace): string {
  if (trace.facts.sends && trace.facts.receives) return '';
  if (!hasOps(trace, OpKind.send, OpKind.pairedSend)) return noMessages(trace);
  return 'This trace leaves out some sends or receives, so only messages whose pairing is certain are matched.';
}

/** Only a sender or a fellow member can keep a call waiting for certain, but a late receiver may hold a send. */
function whoCameLast(own: PlacedCall, partners: Partner[]): Pick<Partners, 'last' | 'waitNs' | 'sentence'> {
  if (partners.length === 0) return { last: null, waitNs: 0, sentence: '' };
  const { role, bytes, ...latest } = partners.reduce((a, b) => (b.startNs > a.startNs ? b : a));
  const lagNs = latest.startNs - own.startNs;
  if (lagNs <= 0) {
    return {
      last: own,
      waitNs: 0,
      sentence: `This call came last, ${formatDuration(-lagNs)} after rank ${latest.rank}.`,
    };
  }
  const isAwaited = latest.startNs <= own.endNs && role !== 'flow';
  const remark = isAwaited ? '' : ', which did not wait for it';
  const sentence = `Rank ${latest.rank} came last, ${formatDuration(lagNs)} after this call${isAwaited ? ' began' : remark}.`;
  return { last: latest, waitNs: isAwaited ? lagNs : 0, sentence };
}

export const ANALYSIS_ANSWERS: Answers<keyof AnalysisQueries> = {
  clocks(_request, { open: { alignment, trace } }) {
    if (!alignment) throw new InputError(LOADING);
    const rows = alignment.corrections.map(({ offsetNs, drift }, process) => ({
      rank: trace.processes[process].rank,
      offsetNs,
      driftPpm: drift * 1e6,
      uncertaintyNs: alignment.uncertaintyNs[process],
    }));
    return { method: alignment.method, explanation: alignment.explanation, rows };
  },

  async arrows(request, asked) {
    const { trace } = asked.open;
    if (!hasOps(trace, OpKind.send, OpKind.pairedSend, OpKind.flowOut)) return { cannotTell: noMessages(trace) };
    const { matches, axes } = await diagnosisOf(asked);
    if (matches.messages.count + matches.flows.count === 0) {
      return { cannotTell: messageCaveat(trace) || 'No message has both of its ends in this trace.' };
    }
    const axisIndex = request.clock === 'raw' ? 1 : 0;
    const arrows = arrowsIn(trace, matches, { ...request, axis: axes[axisIndex], axisIndex });
    const column = (field: 'fromXPx' | 'fromYPx' | 'toXPx' | 'toYPx' | 'size'): Float32Array =>
      new Float32Array(arrows.map((arrow) => arrow[field]));
    return {
      count: arrows.length,
      fromXPx: column('fromXPx'),
      fromYPx: column('fromYPx'),
      toXPx: column('toXPx'),
      toYPx: column('toYPx'),
      kind: new Uint8Array(arrows.map(({ isFlow }) => (isFlow ? ArrowKind.flow : ArrowKind.message))),
      size: column('size'),
      isBundled: arrows.some(({ size }) => size > 1),
      total: Math.round(arrows.reduce((sum, { size }) => sum + size, 0)),
    };
  },

  async partners({ clock, id }, asked) {
    const { context, axes, matches } = await diagnosisOf(asked);
    const { trace } = context;
    const axis = asked.open.axis(clock);
    const own = locateId(trace, axis, id);
    if (!own) return { cannotTell: 'The trace has no such call.' };
    const partners = (await partnersOf(context, axes[0], matches, id, asked.pacer)).flatMap(
      ({ id: partnerId, ...more }) => {
        const call = locateId(trace, axis, partnerId);
        return call ? [{ ...call, ...more }] : [];
      },
    );
    if (
      partners.length === 0 &&
      /send|recv|wait/i.test(own.name) &&
      /^p?mpi_/i.test(own.name) &&
      messageCaveat(trace)
    ) {
      return { cannotTell: messageCaveat(trace) };
    }
    return { partners: partners.slice(0, MAX_PARTNERS), total: partners.length, ...whoCameLast(own, partners) };
  },

  async whereabouts({ clock }, asked) {
    const { verdict } = await diagnosisOf(asked);
    const [{ trace }, axis] = [asked.open, asked.open.axis(clock)];
    return {
      verdict: verdict.kind,
      sentence: verdict.sentence,
      groups: verdict.groups.map(({ processes, call, ...group }) => ({ ...group, call: locateId(trace, axis, call) })),
      cycle: verdict.cycle.map(({ call, ...step }) => ({ ...step, call: locateId(trace, axis, call) })),
    };
  },

  async waitTable(request, asked) {
    const { context, axes, matches, blame: whole } = await diagnosisOf(asked);
    const { trace, gapReason } = context;
    const hasMeetings = matches.collectives.agendas.some(Boolean);
    if (matches.messages.count === 0 && !hasMeetings) {
      return { cannotTell: 'No message or collective of this trace can be matched across ranks.' };
    }
    const scope = scopeOf(request, asked);
    const blame = request.range
      ? await assignBlame(context, axes[0], matches, { ...scope, lanes: trace.lanes })
      : whole;
    const rows = scope.processes
      .map(({ rank, index }) => ({
        rank,
        lateSenderNs: blame.causedNs[0][index],
        collectiveNs: blame.causedNs[1][index],
        sufferedNs: blame.sufferedNs[index],
        worst: locateId(
          trace,
          scope.axis,
          blame.worst[Number(blame.worstNs[1][index] > blame.worstNs[0][index])][index],
        ),
      }))
      .filter(({ lateSenderNs, collectiveNs, sufferedNs }) => lateSenderNs + collectiveNs + sufferedNs > 0)
      .sort((a, b) => b.lateSenderNs + b.collectiveNs - a.lateSenderNs - a.collectiveNs);
    if (trace.excerpt) return { rows, caveat: 'Only messages with both ends in this part of the trace count.' };
    const caveats = [
      messageCaveat(trace),
      trace.facts.collectives ? '' : 'Collectives whose communicator is not recorded are left out.',
      gapReason ? `Calls may be paired wrongly, because ${gapReason}.` : '',
    ];
    return { rows, caveat: caveats.filter(Boolean).join(' ') };
  },
};
