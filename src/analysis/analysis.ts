import type { Pacer } from '../base/pacer.ts';
import { axisOf } from '../model/clock.ts';
import { ENDLESS } from '../model/scan.ts';
import type { Alignment, Trace } from '../model/trace.ts';
import type { Whereabouts } from '../protocol/analysis.ts';
import type { Performance } from '../protocol/efficiency.ts';
import { type Context, contextOf } from './base/context.ts';
import { alignClocks } from './clocks/align.ts';
import { idealLengthNs } from './efficiency/factors.ts';
import { headlineOf, performanceOf } from './efficiency/performance.ts';
import { droppedStretch, usefulTimes, type WaitModel } from './efficiency/useful-time.ts';
import { type Bridged, bridgeGaps } from './gap/bridge.ts';
import { gpuPerformance } from './gpu/performance.ts';
import { type Verdict, verdictOf, whereaboutsOf } from './hangs/verdict.ts';
import { collapsedRankFindings, unevenMarkerFindings } from './markers.ts';
import { type Matches, sweep } from './matching/sweep.ts';
import { Misuse } from './misuse/misuse.ts';
import { withMisuse } from './misuse/verdict.ts';
import { starvedRankFindings } from './stacks/cpu-time.ts';
import { nameTheCode } from './stacks/name-the-code.ts';
import { assignBlame, type Blame } from './waits/blame.ts';
import { addUnreturnedWaits } from './waits/unreturned.ts';
import { WaitStates } from './waits/wait-states.ts';

/** What the analyses concluded, without the working that arrows and tables need. It is plain data, and can be stored. */
export interface Conclusions extends Performance {
  matchedMessages: number;
  /** On the aligned axis. */
  whereabouts: Whereabouts;
}

export interface Diagnosis extends Conclusions, WaitModel {
  matches: Matches;
  verdict: Verdict;
  /** Over the whole run. */
  blame: Blame;
}

/** In a job that stopped sooner after its start, who was late is chance, and would only distract from the error. */
const LEAST_TELLING_NS = 100e6;

const EXCERPT_VERDICT: Verdict = {
  kind: 'unknown',
  sentence: 'This file holds only a part of the trace. The findings say how the whole run ended.',
  groups: [],
  cycle: [],
  findings: [],
};

/** The engine calls `align` before the trace counts as ready, so it must be quick, and then `diagnose`. */
export class Analysis {
  private madeContext: Context | undefined;
  private bridging: Promise<Bridged> | undefined;
  private aligning: Promise<Alignment> | undefined;

  constructor(
    readonly trace: Trace,
    readonly pacer: Pacer,
    knownAlignment: Alignment | null = null,
  ) {
    if (knownAlignment) this.aligning = Promise.resolve(knownAlignment);
  }

  /** Made on first use, since a trace that still loads is never analysed. */
  get context(): Context {
    this.madeContext ??= contextOf(this.trace, this.pacer);
    return this.madeContext;
  }

  private bridge(): Promise<Bridged> {
    this.bridging ??= bridgeGaps(this.context);
    return this.bridging;
  }

  align(): Promise<Alignment> {
    const stored = this.trace.excerpt?.alignment;
    this.aligning ??= stored ? Promise.resolve(stored) : this.bridge().then((bridged) => alignClocks(bridged.context));
    return this.aligning;
  }

  async diagnose(): Promise<Diagnosis> {
    const { trace, pacer } = this;
    const { corrections } = await this.align();
    const bridged = await this.bridge();
    const collapsed = collapsedRankFindings(bridged.context);
    const context =
      collapsed.length > 0
        ? { ...bridged.context, gapReason: 'several processes were recorded as one rank' }
        : bridged.context;
    const aligned = axisOf(trace, corrections);
    const states = new WaitStates(trace, droppedStretch(trace, aligned));
    const misuse = new Misuse(context);
    const { matches, ending } = await sweep(context, aligned, states, misuse);
    const { standstill, ...ofWhole } = verdictOf(context, ending, matches.collectives);
    const verdict = trace.excerpt ? EXCERPT_VERDICT : withMisuse(ofWhole, await misuse.findings(ending));
    const stalledNs = addUnreturnedWaits(context, ending, standstill, states);
    states.log.close();
    await pacer.pause();

    const model = { context, aligned, waits: states.log };
    const blame = await assignBlame(trace, model.waits, pacer);
    // The time that a job hung says nothing of how well it ran.
    const toNs = verdict.findings.some(({ severity }) => severity === 'error') ? stalledNs : Infinity;
    const isCutShort = toNs < Infinity;
    const times = await usefulTimes(model, { axis: aligned, fromNs: -Infinity, toNs, pacer }, trace.processes);
    const idealNs = isCutShort ? NaN : idealLengthNs(model, matches, ending, states.idealEndsNs);
    const starved = starvedRankFindings(trace);
    const performance =
      (await gpuPerformance(context, aligned)) ?? performanceOf(model, times, blame, idealNs, starved);
    const found = [
      ...verdict.findings,
      ...collapsed,
      ...unevenMarkerFindings(trace),
      ...starved,
      ...(isCutShort && times.elapsedNs.every((ns) => ns < LEAST_TELLING_NS) ? [] : performance.findings),
    ];
    return {
      ...model,
      matches,
      verdict,
      blame,
      efficiency: performance.efficiency,
      headline: headlineOf(trace, verdict, performance),
      findings: trace.excerpt ? [] : await nameTheCode(trace, { axis: aligned, ...ENDLESS, pacer }, found),
      matchedMessages: matches.messages.count + bridged.hiddenMessages,
      whereabouts: whereaboutsOf(trace, verdict, aligned),
    };
  }
}
