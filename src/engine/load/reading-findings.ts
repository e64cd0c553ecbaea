import { LIMITS } from '../../base/limits.ts';
import { groupBy } from '../../base/maps.ts';
import { countOf, formatCount, nameRanks } from '../../base/units.ts';
import { type Damage, type Finding, finding } from '../../model/findings.ts';
import type { ProcessRecord } from '../../model/records.ts';
import type { Process } from '../../model/trace.ts';

const MAX_EVIDENCE = 20;

function placeOf({ file, line, byte }: Damage): string {
  if (line !== undefined) return `${file}, line ${line}`;
  return byte === undefined ? file : `${file}, byte ${formatCount(byte)}`;
}

function damageFinding(all: Damage[], ranksByFile: Map<string, Process[]>): Finding {
  const [first] = all;
  const files = [...new Set(all.map(({ file }) => file))];
  const count = all.reduce((sum, damage) => sum + damage.count, 0);
  const ranks = [...new Set(files.flatMap((file) => ranksByFile.get(file) ?? []).map(({ rank }) => rank))];
  let extent = '';
  if (count > 1) extent = ` In all, ${countOf(count, 'record')} in ${countOf(files.length, 'file')}.`;
  else if (files.length > 1) extent = ` The same holds for ${countOf(files.length - 1, 'more file')}.`;
  return finding(
    first.kind,
    ranks.sort((a, b) => a - b),
    `${placeOf(first)}: ${first.cause}.${extent}`,
    {
      count: count || files.length,
      file: first.file,
      line: first.line,
      evidence: all.length > 1 ? [...new Set(all.slice(0, MAX_EVIDENCE).map(placeOf))] : undefined,
    },
  );
}

/** One finding for each kind and cause, however many files have it. */
export function damageFindings(damage: Damage[], processes: Process[]): Finding[] {
  const ranksByFile = groupBy(processes, ({ file }) => file ?? '');
  return [...groupBy(damage, ({ kind, cause }) => `${kind} ${cause}`).values()].map((all) =>
    damageFinding(all, ranksByFile),
  );
}

/** Only sealing can tell these from the ends of calls that began in an earlier piece of the file. */
export function strayEndDamage(processes: ProcessRecord[]): Damage[] {
  const cause = 'a call ends whose start is not in the trace, as when recording begins inside it';
  return processes.flatMap(({ key, file = key, lanes }): Damage[] => {
    const count = lanes.reduce((sum, lane) => sum + lane.strayEnds, 0);
    return count > 0 ? [{ kind: 'skipped-records', cause, file, count }] : [];
  });
}

/** `isWanted` leaves out the ranks that the user chose not to read. */
export function rankFindings(
  processes: Process[],
  worldSize: number | null,
  isWanted: (rank: number) => boolean,
): Finding[] {
  const findings: Finding[] = [];
  const present = new Set(processes.map(({ rank }) => rank));
  const expected = Math.min(LIMITS.ranks, Math.max(worldSize ?? 0, (processes.at(-1)?.rank ?? -1) + 1));
  const missing: number[] = [];
  for (let rank = 0; rank < expected; rank++) if (!present.has(rank) && isWanted(rank)) missing.push(rank);
  if (missing.length > 0) {
    const whole = worldSize === null ? '' : ` The job had ${countOf(worldSize, 'rank')}.`;
    findings.push(
      finding('missing-ranks', missing, `The trace has nothing for ${nameRanks(missing)}.${whole}`, {
        advice: 'Check that every file was copied, also from disks that are local to a node.',
      }),
    );
  }
  const repeats = processes.filter(({ rank }, i) => processes[i - 1]?.rank === rank || processes[i + 1]?.rank === rank);
  if (repeats.length > 0) {
    const ranks = [...new Set(repeats.map(({ rank }) => rank))];
    findings.push(
      finding(
        'duplicate-rank',
        ranks,
        `The trace holds ${nameRanks(ranks)} more than once; each copy has a row of its own.`,
        {
          evidence: repeats.slice(0, MAX_EVIDENCE).map(({ rank, file, key }) => `rank ${rank}: ${file ?? key}`),
          advice: 'The folder may mix the files of several runs.',
        },
      ),
    );
  }
  return findings;
}
