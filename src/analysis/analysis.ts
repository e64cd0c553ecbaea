import type { ClockCorrection } from '../model/clock.ts';
import type { Finding } from '../model/findings.ts';
import type { Pacer } from '../model/pacer.ts';
import type { Trace } from '../model/trace.ts';

export interface Alignment {
  /** `none` when the recorded times are kept. */
  method: string;
  /** By process. */
  corrections: ClockCorrection[];
  uncertaintyNs: (number | null)[];
}

export interface Diagnosis {
  findings: Finding[];
  matchedMessages: number;
}

/** The engine calls `align` before the trace counts as ready, so it must be quick, and then `diagnose`. */
export class Analysis {
  constructor(
    readonly trace: Trace,
    readonly pacer: Pacer,
  ) {}

  async align(): Promise<Alignment> {
    const { processes } = this.trace;
    return {
      method: 'none',
      corrections: processes.map(() => ({ offsetNs: 0, drift: 0 })),
      uncertaintyNs: processes.map(() => null),
    };
  }

  async diagnose(): Promise<Diagnosis> {
    return { findings: [], matchedMessages: 0 };
  }
}
