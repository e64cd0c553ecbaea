// Turns a trace into a C program that behaves as the run did.
import type { Diagnosis } from '../analysis/analysis.ts';
import { type Context, hasFinalized } from '../analysis/base/context.ts';
import { CallSiteNumbers } from '../analysis/steps/call-sites.ts';
import type { Steps } from '../analysis/steps/steps.ts';
import { InputError } from '../base/errors.ts';
import { formatCount } from '../base/units.ts';
import { Program, type Replay } from './code/program.ts';
import { factsOf, MAKEFILE, readmeOf } from './code/readme.ts';
import { SUPPORT_FILES } from './code/support-files.ts';
import { SUPPORT_HEADER } from './code/support-header.ts';
import { SUPPORT_MESSAGES } from './code/support-messages.ts';
import { SUPPORT_RUN } from './code/support-run.ts';
import { Departures, type RankReplay } from './replay/actions.ts';
import { loosenSends } from './replay/buffering.ts';
import { addMissingCommunicators, numberHandles } from './replay/handles.ts';
import { fitPartners } from './replay/partners.ts';
import { phasesOf } from './replay/phases.ts';
import { actionsOf } from './replay/rank-replay.ts';
import { recordedCallsOf } from './replay/recorded-calls.ts';
import { type Layout, layoutOf } from './resize/layout.ts';

/** Every call is held as an object, in about 750 bytes, and the heap of a small machine ends at 2 GB. */
const MAX_CALLS = 2.5e6;
/** A job that was killed has open calls too, but not for this long. */
const LEAST_HANG_NS = 2e8;
const TEXT_CHUNK = 1 << 16;

export interface Skeleton {
  /** A file's parts follow one another. */
  parts: Iterable<{ file: string; text: string }>;
  facts: string[];
  /** What it leaves out or does otherwise. */
  departures: string[];
}

function obstacleOf({ trace, semantics, gapReason, groups }: Context): string | null {
  const calls = trace.lanes.reduce((sum, { callCount }) => sum + callCount, 0);
  if (!semantics.some(({ verb }) => verb !== '')) return 'it has no MPI calls';
  if (!trace.facts.collectives && !trace.facts.sends)
    return trace.excerpt
      ? 'it is only a part of a run'
      : 'it does not record the peers and communicators of its MPI calls';
  if (trace.processes.some(({ gap }) => gap))
    return 'the middle of the run was dropped; record a shorter run, and scale its steps';
  if (gapReason && !trace.findings.some(({ kind }) => kind === 'suspect-times')) return gapReason;
  if (
    groups.world.members.length !== groups.world.ranks?.length ||
    groups.world.members.length !== trace.processes.length
  )
    return 'some ranks are missing, or are of another run';
  if (calls > MAX_CALLS)
    return `it has more than ${formatCount(MAX_CALLS)} calls; record a shorter run, and scale its steps`;
  return null;
}

function hasHung({ context, verdict }: Diagnosis): boolean {
  if (verdict.kind === 'deadlock' || verdict.kind === 'collective-mismatch')
    return context.trace.processes.some(
      (process) => !hasFinalized(context, process) || process.lanes.some(({ openCalls }) => openCalls.length > 0),
    );
  const waitsLong = context.trace.lanes.some(({ openCalls, nameIds, toNs }) =>
    openCalls.some(
      ({ name, startNs }) => context.semantics[nameIds[name]].verb !== '' && toNs - startNs >= LEAST_HANG_NS,
    ),
  );
  return verdict.kind === 'unfinished' && waitsLong;
}

async function replayOf(diagnosis: Diagnosis, steps: Steps, hangs: boolean, departures: Departures): Promise<Replay> {
  const { context } = diagnosis;
  const { trace, groups, pacer } = context;
  const [sites, fileIds] = [new CallSiteNumbers(), new Map<string, number>()];
  const ranks: RankReplay[] = [];
  for (const process of trace.processes) {
    const actions = actionsOf(
      context,
      process,
      await recordedCallsOf(context, process, sites, departures),
      fileIds,
      departures,
    );
    ranks.push({ rank: process.rank, actions, staysForever: hangs && !hasFinalized(context, process) });
  }
  const { sends, receives, finalize } = trace.facts;
  if (!sends && ranks.every(({ actions }) => actions.every(({ ends }) => !ends)))
    departures.add('This trace records no point-to-point messages, so their time is part of the computation', 0);
  if (context.gapReason) departures.add('Calls that have no usable time are left out', 0);
  if (finalize && !hangs && !trace.processes.every((process) => hasFinalized(context, process)))
    departures.add('The run did not finish; the skeleton goes as far as all ranks came, and then ends', 0);
  const statesShares = trace.format === 'tau-skel';
  const isWhole = fitPartners(
    ranks,
    { keepsUnpaired: hangs, hasAllMessages: sends && receives, statesShares },
    departures,
  );
  addMissingCommunicators(ranks, groups.world, departures);
  await pacer.pause();
  const ending = hangs ? 'always' : loosenSends(ranks, trace.format === 'rankline', departures);
  if (ending === 'never') throw new InputError('the calls that it records would not come to an end');
  for (const rank of ranks) numberHandles(rank, groups.world);
  const phases = phasesOf(ranks, (rank) => steps.of(trace.processes[rank]));
  await pacer.pause();
  const reason = hangs ? 'it reproduces a hang' : isWhole ? null : 'the trace lacks some of its messages';
  const layout: Layout = reason ? { kind: 'fixed', reason } : layoutOf(phases, ending === 'always');
  return { ranks, phases, layout, fileCount: fileIds.size };
}

function* dataParts(program: Program): Skeleton['parts'] {
  for (const [rank, lines] of program.data()) {
    const file = `data/rank-${rank}.txt`;
    let text = '';
    for (const line of lines) {
      text += line;
      if (text.length < TEXT_CHUNK) continue;
      yield { file, text };
      text = '';
    }
    yield { file, text };
  }
}

async function written(diagnosis: Diagnosis, steps: Steps, hasNames: boolean): Promise<Skeleton> {
  const obstacle = obstacleOf(diagnosis.context);
  if (obstacle) throw new InputError(obstacle);
  const [hangs, departures] = [hasHung(diagnosis), new Departures()];
  const replay = await replayOf(diagnosis, steps, hangs, departures);
  const program = new Program(replay, hasNames);
  const facts = factsOf(replay, hangs);
  const texts = {
    'README.md': readmeOf(replay.ranks.length, facts, departures.sentences),
    Makefile: MAKEFILE,
    'skeleton.c': program.code(),
    'support/support.h': SUPPORT_HEADER,
    'support/run.c': SUPPORT_RUN,
    'support/messages.c': SUPPORT_MESSAGES,
    'support/files.c': SUPPORT_FILES,
  };
  function* parts(): Skeleton['parts'] {
    for (const [file, text] of Object.entries(texts)) yield { file, text };
    yield* dataParts(program);
  }
  return { parts: parts(), facts, departures: departures.sentences };
}

/** `hasNames` adds the function and line of each call as a comment. Nothing else of the application's text gets in. */
export function skeletonOf(diagnosis: Diagnosis, steps: Steps, hasNames: boolean): Promise<Skeleton> {
  return written(diagnosis, steps, hasNames).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${diagnosis.context.trace.title}: no skeleton can be made, because ${error.message}`);
  });
}
