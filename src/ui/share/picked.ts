import { InputError, isInputError, messageOf } from '../../base/errors.ts';
import type { PickedFile } from '../../client/connection.ts';
import type { SavedView } from '../../protocol/saved-view.ts';
import { noViewMessage, viewOfFigure } from '../../scene/export/figure.ts';
import { openRuns } from '../compare/open-runs.ts';
import { openFiles } from '../state/opening.ts';
import { report } from '../state/page.ts';
import { awaitTrace, offerView } from './restore.ts';
import { runsInFile } from './shared-file.ts';

/** A picture that merely lies in a trace's folder is not meant. */
const FIGURE_NAME = /^[^/]*\.(png|svg|pdf)$/i;

async function viewOfFile({ path, blob }: PickedFile): Promise<SavedView | null> {
  try {
    return viewOfFigure(new Uint8Array(await blob.arrayBuffer()), path);
  } catch (error) {
    throw isInputError(error) ? error : new InputError(`${path}: cannot be read (${messageOf(error)})`);
  }
}

async function showFigure(figure: PickedFile): Promise<void> {
  const saved = await viewOfFile(figure);
  if (!saved) throw new InputError(noViewMessage(figure.path));
  offerView(saved, figure.path);
}

async function withoutFigures(coming: PickedFile[] | Promise<PickedFile[]>): Promise<PickedFile[]> {
  const files = await coming;
  for (const figure of files.filter(({ path }) => FIGURE_NAME.test(path))) {
    const saved = await viewOfFile(figure).catch(report);
    if (saved) awaitTrace(saved, figure.path);
  }
  return files.filter(({ path }) => !FIGURE_NAME.test(path));
}

/** A file that cannot be read is left to the engine, which says why. */
async function openSharedFile(file: PickedFile): Promise<void> {
  const runs = await runsInFile(file).catch(() => [file]);
  await openRuns(runs.map((run) => () => [run]));
}

/**
 * Opens what the user dropped or picked: a trace, a figure, or both. `tops` are the files and folders at its top.
 * A figure alone leaves the open trace, and any that is loading, as it is.
 */
export function openPicked(tops: File[], coming: PickedFile[] | Promise<PickedFile[]>): void {
  const isFigure = (file: File): boolean => FIGURE_NAME.test(file.webkitRelativePath || file.name);
  if (tops.length > 0 && tops.every(isFigure)) showFigure({ path: tops[0].name, blob: tops[0] }).catch(report);
  else if (tops.length === 1 && /\.html?$/i.test(tops[0].name) && !tops[0].webkitRelativePath)
    void openSharedFile({ path: tops[0].name, blob: tops[0] });
  else void openFiles(withoutFigures(coming));
}
