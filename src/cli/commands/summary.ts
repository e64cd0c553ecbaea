import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { type TraceFlags, traceCommand, withTrace } from '../open-engine.ts';
import { summaryJson } from '../summary-json.ts';
import { summaryText } from '../summary-text.ts';

export function summaryCommand(): Command {
  return traceCommand('summary')
    .description('print the time in each call, the markers and the findings')
    .option('--json', 'print JSON, with a value for each rank')
    .addHelpText('after', '\nExample:\n  rankline summary run/skel --json')
    .action(async (trace: string, flags: TraceFlags & { json?: boolean }) => {
      const summary = await withTrace(trace, flags, (engine) => engine.query('sparseSummary', null));
      await pipeline(flags.json ? summaryJson(summary) : [summaryText(summary)], process.stdout, { end: false });
    });
}
