import { formatCount, nameRanks } from '../../base/units.ts';
import type { CallId, Finding } from '../../model/findings.ts';

const MAX_FINDINGS = 8;
const MAX_CALLS = 8;

/** A fault in a loop recurs many times, on many ranks. Each kind of case becomes one finding, which tells of the first. */
export class Cases {
  private readonly byKey = new Map<string, { first: Finding; ranks: Set<number>; calls: CallId[]; count: number }>();

  add(key: string, ranks: number[], describe: () => Finding): void {
    const known = this.byKey.get(key);
    if (known) {
      known.count++;
      if (known.calls.length < MAX_CALLS && !known.ranks.has(ranks[0])) known.calls.push(...(describe().calls ?? []));
      for (const rank of ranks) known.ranks.add(rank);
    } else if (this.byKey.size < 16 * MAX_FINDINGS) {
      const first = describe();
      this.byKey.set(key, { first, ranks: new Set(first.ranks), calls: [...(first.calls ?? [])], count: 1 });
    }
  }

  /** Errors come first. */
  findings(): Finding[] {
    const all = [...this.byKey.values()].map(({ first, ranks, calls, count }): Finding => {
      if (count === 1) return first;
      const message = `${first.message} There are ${formatCount(count)} such cases, on ${nameRanks([...ranks].sort((a, b) => a - b))}.`;
      return { ...first, message, ranks: [...ranks], calls, count };
    });
    return errorsFirst(all).slice(0, MAX_FINDINGS);
  }
}

export function errorsFirst(findings: Finding[]): Finding[] {
  return findings.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
}
