import { countOf, nameRanks } from '../base/units.ts';
import { type Finding, finding } from '../model/findings.ts';
import type { Lane, NameId, Trace } from '../model/trace.ts';
import type { Context } from './base/context.ts';
import { countVerbs, INIT_VERBS } from './base/context.ts';

const MAX_FINDINGS = 8;
/** "A few" ranks are fewer than half, and at most this many or this share of all. */
const FEW = 3;
const FEW_SHARE = 0.25;

/** For each marker type, the processes that have it, ascending. */
export function holdersOf(trace: Trace): Map<NameId, number[]> {
  const holders = new Map<NameId, number[]>();
  for (const { series, nameIds, process } of trace.lanes) {
    for (const { kind, name } of series) {
      if (kind !== 'marker') continue;
      const processes = holders.get(nameIds[name]) ?? [];
      if (processes.at(-1) !== process) processes.push(process);
      holders.set(nameIds[name], processes);
    }
  }
  return holders;
}

/** A process that stopped early, or whose file did, may just not have come to a marker yet. */
export function unevenTypes(trace: Trace, holders: Map<NameId, number[]>): Map<NameId, number[]> {
  if (trace.excerpt) return new Map();
  const { processes, findings } = trace;
  const total = processes.length;
  const damaged = new Set(findings.filter(({ kind }) => kind === 'truncated-file').flatMap(({ ranks }) => ranks));
  const excused = processes.filter(({ rank }) => damaged.has(rank)).map(({ index }) => index);
  const isUneven = (have: number[]): boolean => {
    const lacking = total - (excused.length > 0 ? new Set([...have, ...excused]).size : have.length);
    return lacking > 0 && (have.length === 1 || (lacking <= Math.max(FEW, FEW_SHARE * total) && 2 * lacking < total));
  };
  return new Map([...holders].filter(([, have]) => isUneven(have)));
}

function quoted(trace: Trace, names: NameId[]): string {
  const shown = names.slice(0, 4).map((name) => `"${trace.names[name].text}"`);
  const list = names.length > 4 ? `${shown.join(', ')} and ${names.length - 4} more` : shown.join(', ');
  return names.length === 1 ? `Marker ${list} is` : `Markers ${list} are`;
}

const ONE_RANK_ADVICE =
  'If every rank should have them: check that the call is not inside a test for the rank; that events go to the same copy of the tracing library that wraps MPI, not to a second or a sequential one, which takes every process for the first; that they are emitted between MPI_Init and MPI_Finalize; and that the files of all ranks were merged.';

/** Types with the same holders share one finding. */
export function unevenMarkerFindings(trace: Trace): Finding[] {
  const byHolders = new Map<string, { have: number[]; names: NameId[] }>();
  for (const [name, have] of unevenTypes(trace, holdersOf(trace))) {
    const entry = byHolders.get(have.join()) ?? { have, names: [] };
    entry.names.push(name);
    byHolders.set(have.join(), entry);
  }
  const entries = [...byHolders.values()].sort((a, b) => b.names.length - a.names.length);
  return entries.slice(0, MAX_FINDINGS).map(({ have, names }) => {
    const holding = new Set(have);
    const ranks = trace.processes.filter(({ index }) => !holding.has(index)).map(({ rank }) => rank);
    const isAlone = have.length === 1;
    const where = isAlone
      ? `on rank ${trace.processes[have[0]].rank} only, and not on ${nameRanks(ranks)}`
      : `on ${countOf(have.length, 'rank')}, but missing from ${nameRanks(ranks)}`;
    const more = entries.length > MAX_FINDINGS ? ['The table of markers lists more types like these.'] : [];
    return finding('uneven-markers', ranks, `${quoted(trace, names)} ${where}.`, {
      evidence: [...names.slice(0, 4).map((name) => tally(trace, name, have)), ...more],
      advice: isAlone
        ? ONE_RANK_ADVICE
        : 'Check whether these ranks take another branch, stopped early, or ran without the tracing library.',
    });
  });
}

function tally(trace: Trace, name: NameId, have: number[]): string {
  const lanes = have.flatMap((process) => trace.processes[process].lanes);
  const counts = lanes.flatMap(({ series, nameIds }) =>
    series.filter((one) => one.kind === 'marker' && nameIds[one.name] === name),
  );
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  return `"${trace.names[name].text}": ${countOf(total, 'event')} on ${nameRanks(have.map((process) => trace.processes[process].rank))}`;
}

export function collapsedRankFindings({ trace, semantics }: Context): Finding[] {
  if (trace.findings.some(({ kind }) => kind === 'ranks-collapsed')) return [];
  const { processes } = trace;
  if (processes.length > 1 && processes.every(({ worldSize }) => worldSize === 1)) {
    const message = `Each of the ${processes.length} processes ran as a world of one rank, so they never talked to each other.`;
    const advice = 'Start the program with the launcher of the MPI that it was built with.';
    return [finding('ranks-collapsed', [0], message, { advice })];
  }
  // MPI can be initialised only once in a process. One that tries again, and dies of it, is another matter.
  const initsOf = (lanes: Lane[], verb: RegExp): number =>
    countVerbs(lanes, semantics, verb) -
    lanes.filter((lane) => lane.openCalls.some(({ name }) => verb.test(semantics[lane.nameIds[name]].verb))).length;
  const piled = processes.filter(({ lanes }) => initsOf(lanes, /^init$/) > 1 || initsOf(lanes, /^init_thread$/) > 1);
  if (piled.length === 0) return [];
  const ranks = piled.map(({ rank }) => rank);
  const inits = countVerbs(piled[0].lanes, semantics, INIT_VERBS);
  return [
    finding('ranks-collapsed', ranks, `Several processes were recorded as ${nameRanks(ranks)}.`, {
      evidence: [`rank ${ranks[0]} calls MPI_Init ${inits} times, which one process cannot do`],
      advice:
        "Use the tracer's MPI library rather than its sequential one, start the job with the launcher of the same MPI, and give each process and each run a file of its own.",
    }),
  ];
}
