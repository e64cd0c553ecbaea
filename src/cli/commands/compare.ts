import { basename, extname, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../../base/errors.ts';
import type { EngineTrace } from '../../engine/engine-trace.ts';
import { type Comparison, comparisonOf } from '../../reports/compare/comparison.ts';
import { type OpenRun, type Parting, partingsOf } from '../../reports/compare/parting.ts';
import { type Run, runOf, whyUnfinished } from '../../reports/compare/run.ts';
import { type Scaling, type ScalingKind, scalingPlotOf } from '../../reports/compare/scaling.ts';
import { svgOf } from '../../scene/export/svg.ts';
import { rect } from '../../scene/graphics.ts';
import { drawScalingPlot } from '../../scene/scaling-plot.ts';
import { THEMES } from '../../scene/theme.ts';
import { compareText } from '../compare-text.ts';
import { loadFigureCanvas } from '../figure-canvas.ts';
import { memoryOption, type TraceFlags, withTrace } from '../open-engine.ts';
import { refuseToReplace, saveWhole } from '../save-whole.ts';
import { plain } from '../terminal.ts';

const TOO_SLOW = 1;
const PLOT = { widthPx: 900, heightPx: 340 };

interface Flags extends TraceFlags {
  json?: boolean;
  failIfSlower?: number;
  scaling: ScalingKind;
  plot?: string;
  force?: boolean;
}

function parsePercent(text: string): number {
  const match = /^\s*(\d+\.?\d*|\.\d+)\s*%?\s*$/.exec(text);
  if (!match) throw new InvalidArgumentError('Write a percentage, like 5%.');
  return Number(match[1]) / 100;
}

/** The last part of each path, or where that does not tell the runs apart, the paths as they were given. */
function namesOf(traces: string[]): string[] {
  const short = traces.map((trace) => basename(resolve(trace)));
  return new Set(short).size === new Set(traces).size ? short : traces;
}

async function openRunOf(name: string, handle: EngineTrace): Promise<OpenRun> {
  return { name, query: handle.query.bind(handle), info: await handle.query('info', null) };
}

/** One trace is open at a time. Only to see where a hung run parts from a healthy one is the first read again. */
async function readRuns(traces: string[], flags: Flags): Promise<{ runs: Run[]; partings: Parting[][] }> {
  const names = namesOf(traces);
  const [runs, partings]: [Run[], Parting[][]] = [[], []];
  for (const [at, trace] of traces.entries()) {
    await withTrace(trace, flags, async (handle) => {
      runs[at] = await runOf(names[at], handle.query.bind(handle));
      if (at === 0) return;
      const [first, run] = [runs[0], runs[at]].map((one) => whyUnfinished(one) !== undefined);
      partings[at - 1] = [];
      if (first === run) return;
      const own = await openRunOf(names[at], handle);
      partings[at - 1] = await withTrace(traces[0], flags, async (firstHandle) => {
        const base = await openRunOf(names[0], firstHandle);
        return run ? partingsOf(own, base) : partingsOf(base, own);
      });
    });
  }
  return { runs, partings };
}

async function savePlot(path: string, scaling: Scaling | null): Promise<void> {
  if (!scaling) throw new InputError(`${path}: a plot of scaling needs runs of different sizes that came to their end`);
  const { widthPx: width, heightPx: height } = PLOT;
  const room = { x: 12, y: 14, width: width - 24, height: height - 24 };
  const graphics = [
    rect({ x: 0, y: 0, width, height }, THEMES.light.background),
    ...drawScalingPlot(scalingPlotOf(scaling), room, THEMES.light),
  ];
  const content =
    extname(path).toLowerCase() === '.svg'
      ? svgOf({ ...PLOT, title: 'Scaling', metadata: '' }, graphics)
      : await (await loadFigureCanvas()).pngOf({ ...PLOT, pixelRatio: 2, graphics });
  await saveWhole(path, [content]);
}

/** A run that hung or crashed can be short, and must not pass for a fast one. */
function failuresOf({ runs, changes }: Comparison, allowed: number): string[] {
  return changes.flatMap(({ name, slowerBy }, at) => {
    if (!runs[at + 1].isFinished) return [`${name} did not come to an end`];
    // Without the rounding, a run that is exactly as slow as allowed could fail.
    const isTooSlow = slowerBy !== null && slowerBy > allowed + 1e-12;
    return isTooSlow
      ? [
          `${name} is ${(100 * slowerBy).toFixed(1)}% slower than ${runs[0].name}, and ${Number((100 * allowed).toPrecision(6))}% is allowed`,
        ]
      : [];
  });
}

async function compare(first: string, others: string[], flags: Flags): Promise<void> {
  const { plot, failIfSlower } = flags;
  if (plot !== undefined && !/\.(png|svg)$/i.test(plot)) throw new InputError(`${plot}: a figure ends in .png or .svg`);
  if (plot !== undefined && !flags.force) refuseToReplace(plot);
  const { runs, partings } = await readRuns([first, ...others], flags);
  const comparison = comparisonOf(runs, partings, flags.scaling);
  process.stdout.write(flags.json ? `${JSON.stringify(comparison)}\n` : compareText(comparison));
  if (plot !== undefined) await savePlot(plot, comparison.scaling);
  if (failIfSlower === undefined) return;
  const failures = failuresOf(comparison, failIfSlower);
  for (const failure of failures) console.error(`rankline: ${plain(failure)}`);
  if (failures.length > 0) process.exitCode = TOO_SLOW;
  else if (!comparison.runs[0].isFinished)
    throw new InputError(`${first}: it did not come to an end, so it is no measure of speed`);
}

export function compareCommand(): Command {
  return new Command('compare')
    .description('say what changed from the first run to the others')
    .argument('<trace>', 'the run to compare with')
    .argument('<others...>', 'one or more later runs')
    .option('--json', 'print JSON')
    .option('--fail-if-slower <percent>', 'exit with 1 if a run is slower by more than this, like 5%', parsePercent)
    .addOption(
      new Option('--scaling <kind>', 'whether runs of different sizes solve the same problem')
        .choices(['strong', 'weak'])
        .default('strong'),
    )
    .option('--plot <file>', 'draw their scaling as a .png or an .svg')
    .option('--force', 'replace an existing plot')
    .addOption(memoryOption())
    .addHelpText(
      'after',
      '\nExample:\n  rankline compare before after --fail-if-slower 5%\n  rankline compare n4 n16 n64 --plot scaling.svg',
    )
    .action(compare);
}
