// The flags that set a figure's size and what it holds beside the timeline.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../base/errors.ts';
import type { FigureOptions } from '../scene/export/figure.ts';
import {
  FIGURE_LIMITS,
  layoutSizeOf,
  PAPER_DPI,
  PAPER_FONT_PT,
  PX_PER_UNIT,
  SCREEN_FONT_PT,
  type Unit,
} from '../scene/export/figure-size.ts';
import type { ThemeName } from '../scene/theme.ts';

const USUAL_WIDTH_PX = 1600;
const USUAL_HEIGHT_PX = 900;
const PAPER_ASPECT = 0.62;

interface Length {
  value: number;
  unit: Unit;
}

export interface FigureFlags {
  width?: Length;
  height?: Length;
  fontSize?: number;
  scale?: number;
  dpi?: number;
  title?: string;
  theme: ThemeName;
  stamp: boolean;
  legend: boolean;
  fromZero?: boolean;
  arrows?: boolean;
  counters?: boolean;
  ipc?: boolean;
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(/^(\d+)(px|x)?$/.exec(text)?.[1]);
    if (!(value >= least && value <= most)) throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
    return value;
  };
}

function parseLength(text: string): Length {
  const [, number, unit] = /^(\d+\.?\d*|\.\d+)\s*(mm|cm|in)$/i.exec(text.toLowerCase()) ?? [];
  if (unit)
    return unit === 'cm' ? { value: 10 * Number(number), unit: 'mm' } : { value: Number(number), unit: unit as Unit };
  if (/[^\d]/.test(text.replace(/px$/, ''))) throw new InvalidArgumentError('Write it like 1200, 85mm or 3.5in.');
  return { value: wholeNumber(FIGURE_LIMITS.leastPx, FIGURE_LIMITS.mostPx)(text), unit: 'px' };
}

export function addFigureOptions(command: Command): Command {
  return command
    .option('--width <length>', `in pixels, or like 85mm or 3.5in (default: ${USUAL_WIDTH_PX})`, parseLength)
    .option('--height <length>', 'likewise (default: by the width, and less for a few ranks)', parseLength)
    .option('--font-size <pt>', `of the labels (default: ${PAPER_FONT_PT} for a size in mm or inches)`, (text) =>
      Number(text.replace(/pt$/, '')),
    )
    .option('--scale <number>', 'from 1 to 4 times as many pixels', wholeNumber(1, 4))
    .addOption(
      new Option('--dpi <number>', `pixels an inch (default: ${PAPER_DPI} for a size in mm or inches)`)
        .argParser(wholeNumber(72, 2400))
        .conflicts('scale'),
    )
    .option('--title <text>', 'the title, or "" for none (default: the name of the trace)')
    .addOption(new Option('--theme <name>', 'the background').choices(['light', 'dark']).default('light'))
    .option('--from-zero', 'count time from the left edge')
    .option('--no-stamp', 'leave out the line that names the trace and its size')
    .option('--no-legend', 'leave out the legend')
    .option('--arrows', 'draw messages, where they can be told apart (the default)')
    .option('--no-arrows', 'draw no messages')
    .option('--ipc', 'colour computation by its instructions per cycle')
    .option('--counters', 'draw the counters of every rank')
    .option('--no-counters', 'draw no counters, even in opened rows');
}

/** Checks the size at once, before a long read. */
export function figureFromFlags(flags: FigureFlags): Omit<FigureOptions, 'title'> {
  const unit = (flags.width ?? flags.height)?.unit ?? 'px';
  const isForPaper = unit !== 'px';
  if (isForPaper && !flags.width) throw new InputError(`--height in ${unit} needs a --width too`);
  const inUnit = (length: Length): number => (length.value * PX_PER_UNIT[length.unit]) / PX_PER_UNIT[unit];
  const width = flags.width?.value ?? USUAL_WIDTH_PX;
  const dpi = flags.dpi ?? (isForPaper ? PAPER_DPI : PX_PER_UNIT.in);
  const options = {
    width,
    height: flags.height ? inUnit(flags.height) : isForPaper ? width * PAPER_ASPECT : USUAL_HEIGHT_PX,
    unit,
    fontPt: flags.fontSize ?? (isForPaper ? PAPER_FONT_PT : SCREEN_FONT_PT),
    scale: flags.scale ?? dpi / PX_PER_UNIT.in,
    isTrimmed: !flags.height,
    theme: flags.theme,
    hasStamp: flags.stamp,
    hasLegend: flags.legend,
    isFromZero: flags.fromZero ?? false,
    showsArrows: flags.arrows,
    showsCounters: flags.counters,
    showsIpc: flags.ipc,
  };
  layoutSizeOf(options);
  return options;
}
