import { groupBy } from '../../base/maps.ts';
import { countOf, nameRanks } from '../../base/units.ts';
import { type Finding, finding } from '../../model/findings.ts';
import { type Recorded, ranksOf } from './findings.ts';
import type { Header } from './header.ts';

type Launched = Recorded & { header: Header };

const MAX_LISTED_JOBS = 5;

/** A helper that was started outside the launcher belongs to no job. */
function isLaunched(file: Recorded): file is Launched {
  return file.header !== null && (file.header.rank >= 0 || file.header.launcherRank >= 0);
}

function startMsOf(job: Launched[]): number {
  return job.reduce((first, { header }) => Math.min(first, Number(header.originEpochNs / 1_000_000n)), Infinity);
}

function describe(job: Launched[]): string {
  const { program, host } = job[0].header;
  const started = new Date(startMsOf(job)).toISOString().replace(/T(.*)\..*/, ' $1 UTC');
  return `${nameRanks(ranksOf(job))}: ${program} on ${host}, started at ${started}`;
}

/** Marks the processes of all jobs but one as foreign: the job with the most files here, or of two such, the later. */
export function separateRuns(files: Recorded[]): Finding[] {
  const jobs = [...groupBy(files.filter(isLaunched), ({ header }) => `${header.job} ${header.recordId}`).values()];
  if (jobs.length < 2) return [];
  jobs.sort((a, b) => b.length - a.length || startMsOf(b) - startMsOf(a));
  const foreign = jobs.slice(1).flat();
  for (const { process } of foreign) process.isForeign = true;
  const message = `These files come from ${countOf(jobs.length, 'different job')}. The analyses cover the job of ${nameRanks(ranksOf(jobs[0]))}, and leave out the other files of ${nameRanks(ranksOf(foreign))}.`;
  return [
    finding('mixed-runs', ranksOf(foreign), message, {
      evidence: jobs.slice(0, MAX_LISTED_JOBS).map(describe),
      advice: 'Record each run to a folder of its own, and gather only that folder from every node.',
    }),
  ];
}
