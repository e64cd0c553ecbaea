import { Analysis, type Conclusions, type Diagnosis } from '../analysis/analysis.ts';
import { type Steps, stepsOf } from '../analysis/steps/steps.ts';
import { InputError, messageOf } from '../base/errors.ts';
import { Pacer } from '../base/pacer.ts';
import { type Axis, axisOf } from '../model/clock.ts';
import { type Finding, finding } from '../model/findings.ts';
import { fingerprintOf } from '../model/fingerprint.ts';
import type { Alignment, Trace } from '../model/trace.ts';
import type { ClockChoice, CommonClock, TraceInfo } from '../protocol/info.ts';
import type { SparseSummary } from '../protocol/summary.ts';
import { layoutOf, worstFirst } from './views/info.ts';
import { LineUps } from './views/line-up.ts';
import { summaryOf } from './views/summary.ts';

export interface Results {
  alignment: Alignment;
  conclusions: Conclusions;
}

/** Keeps results from one opening of a trace to the next. */
export interface ResultCache {
  recall(): Results | null;
  keep(results: Results): void;
}

/** A trace that is shown, with all that has been worked out about it. A trace that still loads has no alignment. */
export class OpenTrace {
  /** Paces the analyses, and stops them when the trace is closed. */
  readonly pacer: Pacer;
  readonly analysis: Analysis;
  readonly lineUps: LineUps;
  alignment: Alignment | null = null;
  diagnosis: Diagnosis | null = null;
  private readonly recalled: Results | null;
  private failure: Finding | null = null;
  private diagnosing: Promise<Diagnosis> | undefined;
  private axes: Record<CommonClock, Axis>;
  private layout: ReturnType<typeof layoutOf> | undefined;

  constructor(
    readonly trace: Trace,
    nextTurn: () => Promise<void>,
    private readonly resultCache?: ResultCache,
  ) {
    this.pacer = new Pacer(nextTurn);
    this.recalled = resultCache?.recall() ?? null;
    this.analysis = new Analysis(trace, this.pacer, this.recalled?.alignment);
    const raw = axisOf(trace, null);
    this.axes = { raw, aligned: raw };
    this.lineUps = new LineUps(
      trace,
      () => this.axes.aligned,
      () => this.steps(),
    );
  }

  axis(clock: ClockChoice): Axis {
    if (typeof clock === 'object') return this.lineUps.axisOf(clock);
    return clock === 'raw' ? this.axes.raw : this.axes.aligned;
  }

  async align(): Promise<void> {
    this.alignment = await this.analysis.align();
    this.axes = { raw: this.axes.raw, aligned: axisOf(this.trace, this.alignment.corrections) };
  }

  /** Throws while the trace loads, for the answers that need all of it. */
  finalAlignment(): Alignment {
    if (!this.alignment) throw new InputError('the trace is still loading');
    return this.alignment;
  }

  /** Runs the analyses once, whoever asks first. */
  async diagnose(): Promise<Diagnosis> {
    this.finalAlignment();
    this.diagnosing ??= this.runAnalyses();
    return this.diagnosing;
  }

  steps(): Promise<Steps> {
    return stepsOf(this.analysis.context, this.axes.aligned);
  }

  /** From the index if it holds them, so that the analyses need not run. */
  async conclusions(): Promise<Conclusions> {
    return this.recalled?.conclusions ?? this.diagnose();
  }

  get isAnalysing(): boolean {
    return this.diagnosis === null && this.failure === null;
  }

  info(): TraceInfo {
    const { trace, axes } = this;
    const concluded = (this.diagnosis ?? this.recalled?.conclusions)?.findings ?? (this.failure ? [this.failure] : []);
    this.layout ??= layoutOf(trace);
    return {
      ...this.layout,
      fingerprint: this.alignment ? (trace.shared?.fingerprint ?? fingerprintOf(trace)) : '',
      sharedView: trace.shared?.view,
      durationNs: { raw: axes.raw.durationNs, aligned: axes.aligned.durationNs },
      findings: worstFirst([...trace.findings, ...concluded]),
      storedBytes: trace.store.totalBytes,
    };
  }

  async summary(): Promise<SparseSummary> {
    return summaryOf(this.trace, this.axes.aligned.durationNs, this.finalAlignment(), await this.conclusions());
  }

  close(): void {
    this.pacer.cancelled = true;
  }

  private async runAnalyses(): Promise<Diagnosis> {
    try {
      this.diagnosis = await this.analysis.diagnose();
    } catch (error) {
      // Without this, an empty list of findings would read as a clean bill of health.
      this.failure = finding(
        'analysis-failed',
        [],
        `The analyses stopped, so nothing is known of hangs or waits: ${messageOf(error)}`,
      );
      throw error;
    }
    const { findings, matchedMessages, efficiency, headline, whereabouts } = this.diagnosis;
    const conclusions = { findings, matchedMessages, efficiency, headline, whereabouts };
    if (!this.recalled) this.resultCache?.keep({ alignment: await this.analysis.align(), conclusions });
    return this.diagnosis;
  }
}
