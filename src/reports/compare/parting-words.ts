import { groupBy } from '../../base/maps.ts';
import { countOf, nameRanks } from '../../base/units.ts';
import type { Parting } from './parting.ts';

function wordsOf({ kind, hung, healthy }: Parting, hungName: string, healthyName: string): string {
  if (kind === 'unknown') return 'the runs agree up to where the recorder dropped calls.';
  if (kind === 'blocks') return `both call ${hung?.text}, and in ${hungName} it never returns.`;
  const inHealthy = `${healthyName} ${healthy ? `calls ${healthy.text}` : 'has no further call'}`;
  if (kind === 'differs') return `${hungName} calls ${hung?.text}, where ${inHealthy}.`;
  return `${hungName} makes no ${hung ? `further call after ${hung.text}` : 'call'}, where ${inHealthy}.`;
}

/** Ranks of which the same is said share a sentence. */
export function partingSentences(
  partings: readonly Parting[],
  hungName: string,
  healthyName: string,
): { text: string; first: Parting }[] {
  const groups = groupBy(
    partings,
    (parting) => `after ${countOf(parting.sameCalls, 'call')} in common: ${wordsOf(parting, hungName, healthyName)}`,
  );
  return [...groups].map(([words, group]) => ({
    text: `On ${nameRanks(group.map(({ rank }) => rank))}, ${words}`,
    first: group[0],
  }));
}
