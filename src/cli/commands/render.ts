import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../base/errors.ts';
import { nameRanks } from '../../base/units.ts';
import type { EventEdge } from '../../protocol/line-up.ts';
import { drawingOf, pngFigure, svgFigure } from '../../scene/export/figure.ts';
import { type CompareFlags, compareOption, viewOfBoth, withRunB } from '../compared-trace.ts';
import { loadFigureCanvas } from '../figure-canvas.ts';
import type { FigureFlags } from '../figure-flags.ts';
import { addFigureOptions, figureFromFlags, wholeNumber } from '../figure-flags.ts';
import { traceCommand, withTrace } from '../open-engine.ts';
import { refuseToReplace, saveWhole } from '../save-whole.ts';
import { addViewOptions, type ViewFlags, viewFromFlags } from '../view-flags.ts';

const OWN_FIGURE = /rankline-view/;

interface RenderFlags extends CompareFlags, ViewFlags, FigureFlags {
  output: string;
  force?: boolean;
  lineUp?: string;
  nth: number;
  at: EventEdge;
}

async function render(trace: string, flags: RenderFlags): Promise<void> {
  const ending = extname(flags.output).toLowerCase();
  if (!['.png', '.svg', '.pdf'].includes(ending))
    throw new InputError(`${flags.output}: a figure ends in .png, .svg or .pdf`);
  if (!flags.force) refuseToReplace(flags.output, OWN_FIGURE);
  const viewFor = viewFromFlags(flags);
  const options = figureFromFlags(flags);
  const canvas = await loadFigureCanvas();
  const drawing = await withTrace(trace, flags, async (handle) => {
    const info = await handle.query('info', null);
    const event = flags.lineUp === undefined ? undefined : { name: flags.lineUp, nth: flags.nth };
    const lineUp = event && (await handle.query('lineUp', { event, edge: flags.at }));
    if (lineUp?.lacking.length)
      console.error(`rankline: ${nameRanks(lineUp.lacking)} cannot be lined up, for lack of that event`);
    return withRunB(flags, (runB) => {
      const view = viewOfBoth(info, runB, (both) => viewFor(both, lineUp?.clock));
      return drawingOf(
        handle,
        { info, view },
        { ...options, title: flags.title ?? info.title },
        canvas.measureText,
        runB,
      );
    });
  });
  if (ending === '.svg') await saveWhole(flags.output, [svgFigure(drawing)]);
  else if (ending === '.pdf') await saveWhole(flags.output, [await canvas.pdfOf(drawing)]);
  else await saveWhole(flags.output, [pngFigure(await canvas.pngOf(drawing), drawing)]);
}

export function renderCommand(): Command {
  const command = traceCommand('render')
    .description('draw the timeline as a PNG, an SVG or a PDF, with no browser')
    .requiredOption('-o, --output <file>', 'the figure, ending in .png, .svg or .pdf');
  addViewOptions(command)
    .option('--line-up <name>', 'shift each rank so that this call, marker or "step N" is at zero')
    .option('--nth <number>', 'which of the events of that name to line up on', wholeNumber(1, 1e12), 1)
    .addOption(new Option('--at <edge>', 'which end of it').choices(['start', 'end']).default('start'));
  return addFigureOptions(command)
    .option('--force', 'replace a file that Rankline did not write')
    .addOption(compareOption())
    .addHelpText(
      'after',
      `\nExample:
  rankline render run1 -o step.png --from 1.5s --to 1.8s --ranks 0-15 --scale 2
  rankline render run1 -o paper.pdf --width 85mm --title "" --no-stamp --from 1.5s --to 1.8s --from-zero`,
    )
    .action(render);
}
