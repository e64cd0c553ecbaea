import { existsSync, realpathSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { InputError } from '../../base/errors.ts';
import { formatBytes } from '../../base/units.ts';
import type { EngineTrace } from '../../engine/engine-trace.ts';
import { SHARED_MARK } from '../../formats/shared-file/format.ts';
import { fitsPattern } from '../../protocol/filter/match.ts';
import type { ShareRequest } from '../../protocol/share.ts';
import type { ViewSettings } from '../../protocol/view.ts';
import { SHARED_LIMIT_BYTES, sharedPageOf, type ViewerCode } from '../../scene/export/shared-page.ts';
import { shareRuns } from '../../scene/export/shared-runs.ts';
import type { OtherRun } from '../../scene/pair.ts';
import { type CompareFlags, compareOption, viewOfBoth, withRunB } from '../compared-trace.ts';
import { traceCommand, withTrace } from '../open-engine.ts';
import { refuseToReplace, saveWhole } from '../save-whole.ts';
import { pageFiles } from '../server/page-files.ts';
import { plain, showProgress } from '../terminal.ts';
import { addViewOptions, type ViewFlags, viewFromFlags } from '../view-flags.ts';

const OWN_PAGE = new RegExp(`^${SHARED_MARK} \\d`, 'm');

interface ShareFlags extends CompareFlags, ViewFlags {
  output: string;
  force?: boolean;
  anonymise?: boolean;
  anonymize?: boolean;
  keep?: string[];
}

function viewerCode(): ViewerCode {
  const files = pageFiles(null);
  const textOf = (path = ''): string => new TextDecoder().decode(files.get(`/${path}`)?.body);
  const page = textOf('index.html');
  const [script, style] = [/assets\/[\w-]+\.js/, /assets\/[\w-]+\.css/].map((name) => textOf(name.exec(page)?.[0]));
  return { script, style };
}

async function* pagePieces(
  engine: EngineTrace,
  request: ShareRequest,
  code: ViewerCode,
  runB: OtherRun | null,
): AsyncGenerator<string | Uint8Array> {
  const { title, chunks } = await shareRuns(engine, request, runB ? [runB] : []);
  const { before, after } = sharedPageOf(title, code);
  let writtenBytes = 0;
  yield before;
  for await (const bytes of chunks) {
    writtenBytes += bytes.length;
    if (writtenBytes > SHARED_LIMIT_BYTES) {
      throw new InputError(
        `${title}: a browser cannot open a page of over ${formatBytes(SHARED_LIMIT_BYTES)}; share a part, with --from, --to or --ranks`,
      );
    }
    showProgress(`Writing: ${formatBytes(writtenBytes)}`);
    yield bytes;
  }
  showProgress('');
  yield after;
}

async function namesToKeep(engine: EngineTrace, { notes }: ViewSettings, patterns: string[] = []): Promise<string[]> {
  const own = (await engine.query('ownNames', { notes: notes.map(({ text }) => text) })).map(({ text }) => text);
  return patterns.flatMap((pattern) => {
    const found = own.includes(pattern) ? [pattern] : own.filter((name) => fitsPattern([...name], [...pattern]));
    if (found.length === 0)
      console.error(`rankline: note: --keep ${plain(pattern)} matches no name that would be replaced`);
    return found;
  });
}

async function share(trace: string, flags: ShareFlags): Promise<void> {
  const { output } = flags;
  if (!/\.html?$/i.test(output)) throw new InputError(`${output}: a shared file ends in .html`);
  const isOutput = (input = ''): boolean => existsSync(input) && realpathSync(output) === realpathSync(input);
  if (existsSync(output) && [trace, flags.compare].some(isOutput))
    throw new InputError(`${output}: it is the trace that is being read; write to another place`);
  if (!flags.force) refuseToReplace(output, OWN_PAGE);
  const isAnonymous = Boolean(flags.anonymise || flags.anonymize);
  if (flags.keep && !isAnonymous) throw new InputError('--keep goes with --anonymise; without it, all names are kept');
  const viewFor = viewFromFlags(flags);
  const code = viewerCode();
  const write = async (engine: EngineTrace, runB: OtherRun | null): Promise<void> => {
    const view = viewOfBoth(await engine.query('info', null), runB, viewFor);
    const range = (flags.from ?? flags.to) === undefined ? null : view.range;
    const keptNames = isAnonymous ? await namesToKeep(engine, view, flags.keep) : [];
    await saveWhole(
      output,
      pagePieces(engine, { view, range, ranks: flags.ranks ?? '', isAnonymous, keptNames }, code, runB),
    );
  };
  await withTrace(trace, flags, (engine) => withRunB(flags, (runB) => write(engine, runB)));
}

export function shareCommand(): Command {
  const command = traceCommand('share')
    .description('write one HTML file that holds the viewer and the trace, or a part of it')
    .requiredOption('-o, --output <file>', 'the page, ending in .html');
  return addViewOptions(command)
    .option('--anonymise', 'replace all text but numbers and the names of MPI, libc and runtimes')
    .option(
      '--keep <name>',
      'keep this name of a region, marker, function or source file; * is any text; may be repeated',
      (name: string, names: string[] = []) => [...names, name],
    )
    .addOption(new Option('--anonymize').hideHelp())
    .option('--force', 'replace a file that Rankline did not write')
    .addOption(compareOption())
    .addHelpText('after', '\nExample:\n  rankline share run1 -o hang.html --from 12s --ranks 0-15 --anonymise')
    .action(share);
}
