import { type Alignment, Analysis, type Diagnosis } from '../analysis/analysis.ts';
import { type Axis, axisOf } from '../model/clock.ts';
import { Pacer } from '../model/pacer.ts';
import type { Trace } from '../model/trace.ts';
import type { ClockChoice, TraceInfo } from '../query/info.ts';
import type { Summary } from '../query/summary.ts';
import { fingerprintOf, layoutOf, worstFirst } from './views/info.ts';
import { summaryOf } from './views/summary.ts';

/** A trace that is shown, with all that has been worked out about it. A trace that still loads has no alignment. */
export class OpenTrace {
  /** Paces the analyses, and stops them when the trace is closed. */
  readonly pacer: Pacer;
  readonly analysis: Analysis;
  alignment: Alignment | null = null;
  diagnosis: Diagnosis | null = null;
  private diagnosing: Promise<Diagnosis> | undefined;
  private axes: Record<ClockChoice, Axis>;
  private layout: ReturnType<typeof layoutOf> | undefined;

  constructor(
    readonly trace: Trace,
    nextTurn: () => Promise<void>,
  ) {
    this.pacer = new Pacer(nextTurn);
    this.analysis = new Analysis(trace, this.pacer);
    const raw = axisOf(trace, null);
    this.axes = { raw, aligned: raw };
  }

  axis(clock: ClockChoice): Axis {
    return clock === 'raw' ? this.axes.raw : this.axes.aligned;
  }

  async align(): Promise<void> {
    this.alignment = await this.analysis.align();
    this.axes = { raw: this.axes.raw, aligned: axisOf(this.trace, this.alignment.corrections) };
  }

  /** Runs the analyses once, whoever asks first. */
  diagnose(): Promise<Diagnosis> {
    this.diagnosing ??= this.analysis.diagnose().then((diagnosis) => {
      this.diagnosis = diagnosis;
      return diagnosis;
    });
    return this.diagnosing;
  }

  info(): TraceInfo {
    const { trace, axes } = this;
    this.layout ??= layoutOf(trace);
    return {
      ...this.layout,
      fingerprint: this.alignment ? fingerprintOf(trace) : '',
      durationNs: { raw: axes.raw.durationNs, aligned: axes.aligned.durationNs },
      findings: worstFirst([...trace.findings, ...(this.diagnosis?.findings ?? [])]),
      storedBytes: trace.store.totalBytes,
    };
  }

  async summary(): Promise<Summary> {
    if (!this.alignment) throw new Error('the trace is still loading');
    return summaryOf(this.trace, this.axes.aligned.durationNs, this.alignment, await this.diagnose());
  }

  close(): void {
    this.pacer.cancelled = true;
  }
}
