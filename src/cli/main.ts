#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { isInputError, messageOf } from '../base/errors.ts';
import { compareCommand } from './commands/compare.ts';
import { configCommand } from './commands/config.ts';
import { convertCommand } from './commands/convert.ts';
import { diagnoseCommand } from './commands/diagnose.ts';
import { indexCommand } from './commands/index.ts';
import { recordCommand } from './commands/record.ts';
import { renderCommand } from './commands/render.ts';
import { shareCommand } from './commands/share.ts';
import { skeletonCommand } from './commands/skeleton.ts';
import { summaryCommand } from './commands/summary.ts';
import { symbolsCommand } from './commands/symbols.ts';
import { tableCommand } from './commands/table.ts';
import { viewCommand } from './commands/view.ts';
import { packagePath } from './package-path.ts';
import { plain, showProgress } from './terminal.ts';

const BAD_INPUT = 2;

const program = new Command('rankline')
  .description('View, record and explain per-rank MPI traces.')
  .version(JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version)
  .addHelpText('after', '\nExample:\n  rankline record -o run1 -- mpirun -n 4 ./app\n  rankline view run1')
  .enablePositionalOptions()
  .exitOverride();

const commands = [
  viewCommand(),
  indexCommand(),
  recordCommand(),
  symbolsCommand(),
  configCommand(),
  summaryCommand(),
  diagnoseCommand(),
  tableCommand(),
  compareCommand(),
  renderCommand(),
  shareCommand(),
  convertCommand(),
  skeletonCommand(),
];
for (const command of commands) program.addCommand(command.exitOverride());

// A reader such as `head` that has seen enough is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`rankline: standard output: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? process.exitCode : BAD_INPUT);
});

try {
  await program.parseAsync();
} catch (error) {
  showProgress('');
  if (!(error instanceof CommanderError)) {
    const text = isInputError(error) ? error.message : `internal error: ${messageOf(error)}`;
    console.error(`rankline: ${text.split('\n').map(plain).join('\n')}`);
    if (process.env.RANKLINE_DEBUG) console.error(error);
  }
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT;
}
