import type { Pacer } from '../base/pacer.ts';
import { type Alignment, type Axis, axisOf } from '../model/clock.ts';
import type { Finding } from '../model/findings.ts';
import type { Trace } from '../model/trace.ts';
import { type Context, contextOf } from './base/context.ts';
import { mainLaneOf, mpiSpanOf } from './base/mpi-span.ts';
import { alignClocks } from './clocks/align.ts';
import { type Bridged, bridgeGaps } from './gap/bridge.ts';
import { judge, type Verdict } from './hangs/verdict.ts';
import { collapsedRankFindings, unevenMarkerFindings } from './markers.ts';
import { type Matches, sweep } from './matching/sweep.ts';
import { withSites } from './stacks/finding-sites.ts';
import { assignBlame, type Blame } from './waits/blame.ts';
import { slowRankFindings } from './waits/slow-ranks.ts';

export interface Diagnosis {
  findings: Finding[];
  matchedMessages: number;
  context: Context;
  /** The aligned axis and the raw one, in the order that the link logs know them. */
  axes: [Axis, Axis];
  matches: Matches;
  verdict: Verdict;
  /** Over the whole run. */
  blame: Blame;
}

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
    const axes: Diagnosis['axes'] = [axisOf(trace, corrections), axisOf(trace, null)];
    const { matches, ending } = await sweep(context, axes);
    const isExcerpt = Boolean(trace.excerpt);
    const verdict = isExcerpt ? EXCERPT_VERDICT : judge(context, ending, matches.collectives);
    await pacer.pause();
    const blame = await assignBlame(context, axes[0], matches, {
      axis: axes[0],
      fromNs: -Infinity,
      toNs: Infinity,
      pacer,
    });
    const slow = context.gapReason === null ? slowRankFindings(context, blame, elapsedNs(context)) : [];
    const found = isExcerpt ? [] : [...verdict.findings, ...collapsed, ...unevenMarkerFindings(trace), ...slow];
    const findings = found.map((own) => withSites(trace, own));
    const matchedMessages = matches.messages.count + bridged.hiddenMessages;
    return { findings, matchedMessages, context, axes, matches, verdict, blame };
  }
}

/** The longest time that a rank spent between `MPI_Init` and `MPI_Finalize`. */
function elapsedNs(context: Context): number {
  let longestNs = 0;
  for (const { lanes } of context.trace.processes) {
    const lane = mainLaneOf(context, lanes);
    const span = lane && mpiSpanOf(context, lane);
    if (span) longestNs = Math.max(longestNs, span.toNs - span.fromNs);
  }
  return longestNs;
}
