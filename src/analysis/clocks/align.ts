import { countOf, formatDuration } from '../../base/units.ts';
import type { Alignment } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';
import { gpuGatherings } from '../gpu/collectives.ts';
import { estimateDrifts, withDrift } from './drift.ts';
import { type Evidence, gatherEvidence, initSpans, opTotalOf } from './evidence.ts';
import { type Fit, OffsetFitter, worstBreachNs } from './offsets.ts';

/** The share of a large trace's ops that is read at each end, and the least and the most in all. */
const SAMPLE_SHARE = 1 / 400;
const MIN_SAMPLE_OPS = 2048;
const MAX_SAMPLE_OPS = 1 << 18;
const MIN_OPS_EACH = 4;
/** Reading a clock takes time too, so a smaller breach is no disagreement. */
const TOLERANCE_NS = 1000;
const DRIFT_ROUNDS = 4;

/** Times that were cut to whole microseconds or milliseconds can seem to break a bound by that much. */
function resolutionOf({ collectives, messages }: Evidence): number {
  const timesNs = [
    ...collectives.slice(0, 64).flatMap((spans) => spans.slice(0, 4).flatMap(({ startNs, endNs }) => [startNs, endNs])),
    ...messages.slice(0, 64).flatMap(({ sentNs, arrivedNs }) => [sentNs, arrivedNs]),
  ].filter(Number.isFinite);
  return [1e6, 1e3].find((unitNs) => timesNs.length >= 4 && timesNs.every((timeNs) => timeNs % unitNs === 0)) ?? 0;
}

function uncertaintiesOf(fit: Fit | null, offsetsNs: ArrayLike<number>): (number | null)[] {
  const uncertainties = Array.from(offsetsNs, (offsetNs, process) => {
    const widestNs = fit ? Math.max(fit.highNs[process] - offsetNs, offsetNs - fit.lowNs[process]) : Infinity;
    return Number.isFinite(widestNs) ? Math.ceil(Math.max(0, widestNs)) : null;
  });
  const known = uncertainties.filter((uncertaintyNs) => uncertaintyNs !== null);
  return known.length > 1 ? uncertainties : uncertainties.map(() => null);
}

function describe({ collectives, messages }: Evidence): string {
  const parts = [
    collectives.length > 0 &&
      `nobody leaves a collective before everybody has entered (${countOf(collectives.length, 'collective')} checked)`,
    messages.length > 0 && `no message arrives before it is sent (${countOf(messages.length, 'message')} checked)`,
  ];
  return parts.filter(Boolean).join(', and ');
}

interface Attempt {
  evidence: Evidence;
  fitter: OffsetFitter;
  /** With constant offsets. */
  fit: Fit | null;
}

class Aligner {
  private readonly count: number;
  private readonly hosts: string[];

  constructor(private readonly context: Context) {
    this.count = context.trace.processes.length;
    this.hosts = context.trace.processes.map(({ host }) => host ?? '');
  }

  async align(): Promise<Alignment> {
    if (this.count < 2) return this.keep('There is only one rank, so there is no other clock to align it with.', null);
    const { evidence, fitter, fit } = await this.gather();
    if (evidence.collectives.length + evidence.messages.length === 0) {
      return this.keep(
        'The trace has no barrier, all-to-all collective or message that ties the ranks together, so their clocks cannot be checked.',
        null,
      );
    }
    const resolutionNs = resolutionOf(evidence);
    const breachNs = worstBreachNs(evidence);
    if (breachNs <= Math.max(TOLERANCE_NS, 2 * resolutionNs)) {
      return this.keep(`The clocks already agree: ${describe(evidence)}.`, fit ?? fitter.fit(breachNs, null));
    }
    const drifts = new Float64Array(this.count);
    // A fit that must ease the bounds by much of the breach is no better than the recorded times.
    const best = fit ?? (await this.fitWithDrift(evidence, fitter, drifts, breachNs / 8));
    if (best) return this.correct(evidence, best, drifts);
    return this.keep(
      `The clocks disagree by up to ${formatDuration(breachNs)}, but no offset and drift explains it, so the recorded times are kept.`,
      null,
    );
  }

  private attempt(evidence: Evidence): Attempt {
    const fitter = new OffsetFitter(evidence, this.count);
    return { evidence, fitter, fit: fitter.fit(resolutionOf(evidence), this.hosts) };
  }

  /** Reads more of the trace while some clock is bounded on one side only. */
  private async gather(): Promise<Attempt> {
    const { trace } = this.context;
    const mostOps = trace.processes.reduce((most, { lanes }) => Math.max(most, opTotalOf(lanes)), 0);
    const shareOps = Math.min(MAX_SAMPLE_OPS / 8, opTotalOf(trace.lanes) * SAMPLE_SHARE);
    for (let sampleOps = Math.max(shareOps, MIN_SAMPLE_OPS, MIN_OPS_EACH * this.count); ; sampleOps *= 4) {
      const opsEach = Math.ceil(sampleOps / this.count);
      const evidence = await gatherEvidence(this.context, opsEach);
      evidence.collectives = evidence.collectives.concat(await gpuGatherings(this.context));
      const result = this.attempt(evidence);
      if (!result.fit || uncertaintiesOf(result.fit, result.fit.offsetsNs).every((ns) => ns !== null)) return result;
      if (2 * opsEach < mostOps && 4 * sampleOps <= Math.max(MAX_SAMPLE_OPS, 64 * this.count)) continue;
      const spans = initSpans(this.context);
      return spans.length < 2 ? result : this.attempt({ ...evidence, collectives: [...evidence.collectives, spans] });
    }
  }

  private async fitWithDrift(
    evidence: Evidence,
    steady: OffsetFitter,
    drifts: Float64Array,
    maxSlackNs: number,
  ): Promise<Fit | null> {
    const slackNs = resolutionOf(evidence);
    const nearly = steady.fit(slackNs + TOLERANCE_NS / 4, this.hosts);
    if (nearly) return nearly;
    let [corrected, fitter] = [evidence, steady];
    for (let round = 0; round < DRIFT_ROUNDS; round++) {
      await this.context.pacer.pause();
      const more = estimateDrifts(corrected, this.count, steady.reference, slackNs);
      for (const [process, drift] of more.entries()) drifts[process] += drift * (1 + drifts[process]);
      corrected = withDrift(evidence, drifts);
      fitter = new OffsetFitter(corrected, this.count, steady.reference);
      const fit = fitter.fit(slackNs, null);
      if (fit) return fit;
    }
    const drifting = fitter.fitLoosely(slackNs, maxSlackNs, null);
    const plain = steady.fitLoosely(slackNs, drifting?.slackNs ?? maxSlackNs, this.hosts);
    if (plain) drifts.fill(0);
    return plain ?? drifting;
  }

  private keep(explanation: string, fit: Fit | null): Alignment {
    const offsetsNs = new Float64Array(this.count);
    const corrections = Array.from(offsetsNs, () => ({ offsetNs: 0, drift: 0 }));
    return { method: 'none', explanation, corrections, uncertaintyNs: uncertaintiesOf(fit, offsetsNs) };
  }

  private correct(evidence: Evidence, fit: Fit, drifts: Float64Array): Alignment {
    const { collectives, messages } = evidence;
    const apartNs = fit.offsetsNs.reduce((a, b) => Math.max(a, b)) - fit.offsetsNs.reduce((a, b) => Math.min(a, b));
    const drifted = drifts.some((drift) => drift !== 0) ? ' and ran at different speeds' : '';
    return {
      method: messages.length === 0 ? 'collectives' : collectives.length === 0 ? 'messages' : 'collectives+messages',
      explanation: `The clocks were up to ${formatDuration(apartNs)} apart${drifted}. They are corrected so that ${describe(evidence)}.`,
      corrections: Array.from(fit.offsetsNs, (offsetNs, process) => ({
        offsetNs: Math.round(offsetNs) + 0,
        drift: drifts[process],
      })),
      uncertaintyNs: uncertaintiesOf(fit, fit.offsetsNs),
    };
  }
}

/** Estimates each clock's offset and drift from a bounded sample of what the program itself did. */
export function alignClocks(context: Context): Promise<Alignment> {
  return new Aligner(context).align();
}
