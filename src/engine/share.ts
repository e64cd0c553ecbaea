import type { Diagnosis } from '../analysis/analysis.ts';
import type { Steps } from '../analysis/steps/steps.ts';
import { crc32 } from '../base/encodings.ts';
import { InputError } from '../base/errors.ts';
import { perObject } from '../base/maps.ts';
import { formatDuration, nameRanks, parseRanks } from '../base/units.ts';
import { ownNamesOf } from '../formats/shared-file/anonymise/own-names.ts';
import { SharedWriter } from '../formats/shared-file/writer.ts';
import type { FilePart } from '../formats/writer.ts';
import { toLaneNs } from '../model/clock.ts';
import { type Finding, finding } from '../model/findings.ts';
import { ENDLESS, type Stretch } from '../model/scan.ts';
import type { Lane, Process } from '../model/trace.ts';
import { lineUpOf } from '../protocol/line-up.ts';
import { encodeView } from '../protocol/saved-view.ts';
import type { Aliases, ShareQueries, ShareRequest } from '../protocol/share.ts';
import { onCommonClock, wholeRange } from '../protocol/view.ts';
import { offerDownload } from './downloads.ts';
import type { OpenTrace } from './open-trace.ts';
import type { Answers } from './query-context.ts';
import { excerptOf, foundStepsOf, pairingOf } from './shared-part.ts';
import { ANONYMOUS_TITLE, viewIn } from './shared-view.ts';

const LEAST_CHUNK_CHARACTERS = 1 << 16;
const LONGEST_CHUNK_MS = 200;

function excerptFinding({ range }: ShareRequest, processes: Process[]): Finding {
  const ranks = nameRanks(processes.map(({ rank }) => rank));
  const time = range && `, for ${formatDuration(range.toNs - range.fromNs)} from ${formatDuration(range.fromNs)} on`;
  return finding(
    'capture-note',
    [],
    `This file holds a part of the trace: ${ranks}${time ?? ''}. The other findings are of the whole run.`,
  );
}

/** Lines are gathered, since each chunk costs the asker a round trip. */
function* chunksOfLines(lines: Iterable<string>): Generator<FilePart> {
  let text = '';
  let dueMs = performance.now() + LONGEST_CHUNK_MS;
  for (const line of lines) {
    text += line;
    if (text.length < LEAST_CHUNK_CHARACTERS && performance.now() < dueMs) continue;
    yield { file: '', bytes: new TextEncoder().encode(text) };
    [text, dueMs] = ['', performance.now() + LONGEST_CHUNK_MS];
  }
  yield { file: '', bytes: new TextEncoder().encode(text) };
}

function keptNamesOf({ isAnonymous, keptNames }: ShareRequest): Set<string> | null {
  return isAnonymous ? new Set(keptNames) : null;
}

function* wholeLines(open: OpenTrace, request: ShareRequest, title: string): Generator<string> {
  const { trace } = open;
  const { format, worldSize, facts, findings, processes } = trace;
  const writer = new SharedWriter(trace, {
    processes,
    cut: null,
    keptNames: keptNamesOf(request),
    aliases: request.aliases,
  });
  yield* writer.eventLines();
  const { fingerprint } = open.info();
  const view = encodeView({ fingerprint, title }, viewIn(writer, trace, request));
  const excerpt = trace.excerpt ? { ...trace.excerpt, ...excerptOf(open, processes) } : null;
  yield writer.headerLine({ format, title, fingerprint, view, worldSize, facts, findings, excerpt });
}

function* excerptLines(
  open: OpenTrace,
  request: ShareRequest,
  title: string,
  { processes, diagnosis, steps }: { processes: Process[]; diagnosis: Diagnosis; steps: Steps },
): Generator<string> {
  const { trace } = open;
  const { range, ranks } = request;
  const { maps } = open.axis(request.view.clock);
  const stretchOf = ({ index }: Lane): Stretch =>
    range ? { fromNs: toLaneNs(maps[index], range.fromNs), toNs: toLaneNs(maps[index], range.toNs) } : ENDLESS;
  const pairing = pairingOf(diagnosis, { processes, stretchOf });
  const writer = new SharedWriter(trace, {
    processes,
    cut: { stretchOf, pairing },
    keptNames: keptNamesOf(request),
    aliases: request.aliases,
  });
  yield* writer.eventLines();
  const info = open.info();
  const part = crc32(new TextEncoder().encode(JSON.stringify([range, ranks, request.view.clock])));
  const fingerprint = `${info.fingerprint}-${part.toString(16)}`;
  // Only a part that runs to the end shows where the ranks stopped.
  const hasEnd = ranks === '' && (!range || range.toNs >= open.axis(request.view.clock).durationNs);
  const facts = hasEnd ? trace.facts : { ...trace.facts, openCalls: false, finalize: false };
  yield writer.headerLine({
    ...{ format: trace.format, title, fingerprint, worldSize: trace.worldSize, facts },
    view: encodeView({ fingerprint, title }, viewIn(writer, trace, request)),
    findings: [excerptFinding(request, processes), ...trace.findings, ...diagnosis.findings],
    excerpt: { ...excerptOf(open, processes), foundSteps: foundStepsOf(steps, { processes, stretchOf }) },
  });
}

const aliasesOf = perObject((_: OpenTrace) => new Map<number, Aliases>());

export const SHARE_ANSWERS: Answers<keyof ShareQueries> = {
  ownNames: ({ notes }, { open }) => [...ownNamesOf(open.trace, notes)].map(([text, kind]) => ({ text, kind })),

  async startSharing(given, { open }) {
    open.finalAlignment();
    const { trace } = open;
    const isWanted = parseRanks(given.ranks);
    const processes = trace.processes.filter(({ rank }) => isWanted(rank));
    if (processes.length === 0) throw new InputError(`${trace.title}: it has none of the ranks ${given.ranks}`);
    const whole = wholeRange(open.info(), given.view.clock);
    const range = given.range && (given.range.fromNs > 0 || given.range.toNs < whole.toNs) ? given.range : null;
    const ranks = processes.length < trace.processes.length ? given.ranks : '';
    if (given.range && lineUpOf(given.view.clock))
      throw new InputError(
        'a stretch of time cannot be cut from ranks that are lined up; undo that, or share all of it',
      );
    const aliases: Aliases = new Map([...(given.aliases ?? [])].map(([kind, names]) => [kind, new Map(names)]));
    const request = { ...given, aliases, range, ranks, view: ranks === '' ? given.view : onCommonClock(given.view) };
    const title = request.isAnonymous ? ANONYMOUS_TITLE : trace.title;
    const lines =
      range || request.ranks
        ? excerptLines(open, request, title, {
            processes,
            diagnosis: await open.diagnose(),
            steps: await open.steps(),
          })
        : wholeLines(open, request, title);
    const id = offerDownload(open, chunksOfLines(lines));
    aliasesOf(open).set(id, aliases);
    return { id, title };
  },

  sharedAliases: ({ id }, { open }) => aliasesOf(open).get(id) ?? new Map(),
};
