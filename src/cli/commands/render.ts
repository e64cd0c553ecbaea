import { extname } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../../base/errors.ts';
import type { EventEdge } from '../../protocol/line-up.ts';
import { drawingOf, FIGURE_LIMITS, pngFigure, svgFigure } from '../../scene/export/figure.ts';
import type { ThemeName } from '../../scene/theme.ts';
import { loadFigureCanvas } from '../figure-canvas.ts';
import { memoryOption, pickOption, type TraceFlags, withTrace } from '../open-engine.ts';
import { refuseToReplace, saveWhole } from '../save-whole.ts';
import { addViewOptions, type ViewFlags, viewFromFlags } from '../view-flags.ts';

const OWN_FIGURE = /rankline-view/;
const USUAL_WIDTH_PX = 1600;
const USUAL_HEIGHT_PX = 900;

interface RenderFlags extends TraceFlags, ViewFlags {
  output: string;
  force?: boolean;
  width: number;
  height?: number;
  scale: number;
  title?: string;
  lineUp?: string;
  nth: number;
  at: EventEdge;
  theme: ThemeName;
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(/^(\d+)(px|x)?$/.exec(text)?.[1]);
    if (!(value >= least && value <= most)) throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
    return value;
  };
}

async function render(trace: string, flags: RenderFlags): Promise<void> {
  const ending = extname(flags.output).toLowerCase();
  if (ending !== '.png' && ending !== '.svg') throw new InputError(`${flags.output}: a figure ends in .png or .svg`);
  if (!flags.force) refuseToReplace(flags.output, OWN_FIGURE);
  const viewFor = viewFromFlags(flags);
  const canvas = await loadFigureCanvas();
  const drawing = await withTrace(trace, flags, async (engine) => {
    const info = await engine.query('info', null);
    const { title = info.title, width: widthPx, height: heightPx = USUAL_HEIGHT_PX, scale, theme } = flags;
    const options = { title, widthPx, heightPx, isTrimmed: flags.height === undefined, scale, theme };
    const event = flags.lineUp === undefined ? undefined : { name: flags.lineUp, nth: flags.nth };
    const lineUp = event && (await engine.query('lineUp', { event, edge: flags.at }));
    return drawingOf(engine, { info, view: viewFor(info, lineUp?.clock) }, options, canvas.measureText);
  });
  const content = ending === '.svg' ? svgFigure(drawing) : pngFigure(await canvas.pngOf(drawing), drawing.viewCode);
  await saveWhole(flags.output, [content]);
}

export function renderCommand(): Command {
  const pixels = wholeNumber(FIGURE_LIMITS.leastPx, FIGURE_LIMITS.mostPx);
  const command = new Command('render')
    .description('draw the timeline as a PNG or an SVG, with no browser')
    .argument('<trace>', 'a folder, a file or an archive')
    .requiredOption('-o, --output <file>', 'the figure, ending in .png or .svg');
  return addViewOptions(command)
    .option('--line-up <name>', 'shift each rank so that this call, marker or "step N" is at zero')
    .option('--nth <number>', 'which of the events of that name to line up on', wholeNumber(1, 1e12), 1)
    .addOption(new Option('--at <edge>', 'which end of it').choices(['start', 'end']).default('start'))
    .option('--width <px>', 'the width', pixels, USUAL_WIDTH_PX)
    .option('--height <px>', `the height (default: ${USUAL_HEIGHT_PX}, or less for a few ranks)`, pixels)
    .option('--scale <number>', 'from 1 to 4 times as many pixels', wholeNumber(1, FIGURE_LIMITS.mostScale), 1)
    .option('--title <text>', "the title (default: the trace's name)")
    .addOption(new Option('--theme <name>', 'the background').choices(['light', 'dark']).default('light'))
    .option('--force', 'replace a file that Rankline did not write')
    .addOption(memoryOption())
    .addOption(pickOption())
    .addHelpText('after', '\nExample:\n  rankline render run1 -o step.png --from 1.5s --to 1.8s --ranks 0-15 --scale 2')
    .action(render);
}
