import { resolve } from 'node:path';
import { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { countOf } from '../../base/units.ts';
import { hasStacks } from '../../model/stacks/lookup.ts';
import { memoryOption, pickOption, type TraceFlags, withTrace } from '../open-engine.ts';
import type { Resolution } from '../symbols/resolve.ts';
import { plain } from '../terminal.ts';

function report(trace: string, { namedAddresses, missing, symbolsPath, saveError }: Resolution): void {
  if (saveError) throw saveError;
  if (!symbolsPath) throw new InputError(`${trace}: names cannot be stored in an archive; unpack it first`);
  for (const { path, cause } of missing) console.error(plain(`rankline: no names for ${path}: ${cause}`));
  if (namedAddresses > 0)
    console.log(plain(`Looked up ${countOf(namedAddresses, 'address', 'addresses')}; the names are in ${symbolsPath}`));
  else if (missing.length === 0) console.log('Every address has been looked up already.');
}

export function symbolsCommand(): Command {
  return new Command('symbols')
    .description("store the functions and lines of a recorded trace's stacks in its folder")
    .argument('<trace>', 'the folder of a recorded trace')
    .option('--binaries <dir...>', 'also look here for programs and libraries that have moved')
    .addOption(pickOption())
    .addOption(memoryOption())
    .addHelpText('after', '\nExample:\n  rankline symbols run1')
    .action(async (trace: string, flags: Omit<TraceFlags, 'binaries'> & { binaries?: string[] }) => {
      const binaries = flags.binaries?.map((folder) => resolve(folder));
      let resolution: Resolution | undefined;
      const onSymbols = (found: Resolution): void => {
        resolution = found;
      };
      await withTrace(trace, { ...flags, binaries, onSymbols }, async ({ current }) => {
        if (current?.trace.format !== 'rankline')
          throw new InputError(`${trace}: only traces that Rankline recorded hold addresses to look up`);
        if (!hasStacks(current.trace)) console.log('The trace has no stacks.');
        else if (resolution) report(trace, resolution);
      });
    });
}
