// Which function makes a slow rank slow. Each function's sampled time on that rank is held against its median on the
// others. Every caller of the culprit shows the same excess, and so does a kernel that it shares with other code; so of
// the functions that explain nearly all of it, the one whose time is most nearly all excess is taken, and the deepest
// among equals.
import { formatDuration } from '../../base/units.ts';
import type { Finding, FindingKind } from '../../model/findings.ts';
import type { Scope } from '../../model/scan.ts';
import { describeFrame } from '../../model/stacks/frame.ts';
import { hasSamples, siteOf } from '../../model/stacks/lookup.ts';
import type { Trace } from '../../model/trace.ts';
import { type FunctionTime, functionTimes } from './functions.ts';

const DELAY_KINDS = new Set<FindingKind>(['load-imbalance', 'straggler', 'late-sender', 'late-receiver']);
const MAX_COMPARED_RANKS = 31;
/** Counts of samples scatter by about their square root, so a smaller excess may be chance. */
const LEAST_DEVIATIONS = 3;
/** Of the slow rank's sampled time. A smaller excess explains no delay that is worth a finding. */
const LEAST_SHARE = 0.03;

interface Excess {
  time: FunctionTime;
  typicalNs: number;
  excessNs: number;
}

function isBeyondChance({ time, typicalNs, excessNs }: Excess): boolean {
  const sampleNs = time.totalNs / time.samples;
  return excessNs >= LEAST_DEVIATIONS * Math.sqrt((time.totalNs + typicalNs) * sampleNs);
}

function culpritAmong(all: Excess[]): Excess | undefined {
  const own = all.filter((excess) => !excess.time.hottest.isRuntime && isBeyondChance(excess));
  const mostNs = Math.max(...own.map(({ excessNs }) => excessNs));
  const explaining = own.filter(({ excessNs }) => excessNs >= 0.6 * mostNs);
  const shareOf = ({ excessNs, time }: Excess): number => excessNs / time.totalNs;
  const best = Math.max(...explaining.map(shareOf));
  return explaining.filter((excess) => shareOf(excess) >= 0.85 * best).sort((a, b) => b.time.depth - a.time.depth)[0];
}

/** Adds to a finding about a delay the function in which its first rank lost the time, if samples show one. */
export async function withDifferingFunction(trace: Trace, scope: Scope, finding: Finding): Promise<Finding> {
  if (!DELAY_KINDS.has(finding.kind) || !hasSamples(trace)) return finding;
  const slow = trace.processes.find(({ rank }) => rank === finding.ranks[0]);
  const blamed = new Set(finding.ranks);
  const others = trace.processes.filter(({ rank }) => !blamed.has(rank));
  if (!slow || others.length === 0) return finding;
  const compared: Map<string, FunctionTime>[] = [];
  const stride = Math.ceil(others.length / MAX_COMPARED_RANKS);
  for (let i = 0; i < others.length; i += stride) compared.push(await functionTimes(trace, scope, others[i]));
  const own = [...(await functionTimes(trace, scope, slow))];
  const sampledNs = own.reduce((sum, [, { selfNs }]) => sum + selfNs, 0);
  const culprit = culpritAmong(
    own.map(([name, time]) => {
      const typicalNs = compared.map((times) => times.get(name)?.totalNs ?? 0).sort((a, b) => a - b)[
        compared.length >> 1
      ];
      return { time, typicalNs, excessNs: time.totalNs - typicalNs };
    }),
  );
  if (!culprit || culprit.excessNs < LEAST_SHARE * sampledNs) return finding;
  const { time, typicalNs } = culprit;
  const typical = typicalNs === 0 ? 'none' : formatDuration(typicalNs);
  const sentence = `Rank ${slow.rank} spent ${formatDuration(time.totalNs)} in ${describeFrame(time.hottest)}, where a typical rank spent ${typical}.`;
  const site = siteOf(slow.rank, [time.hottest]);
  return {
    ...finding,
    message: `${finding.message} ${sentence}`,
    sites: [...(site ? [site] : []), ...(finding.sites ?? [])],
  };
}
