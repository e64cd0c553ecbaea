import type { Command } from 'commander';
import type { Whereabouts } from '../../protocol/analysis.ts';
import type { SparseSummary } from '../../protocol/summary.ts';
import { type TraceFlags, traceCommand, withTrace } from '../open-engine.ts';
import { findingText, plain } from '../terminal.ts';

const FOUND_AN_ERROR = 1;
const MAX_GROUPS = 20;

function whereaboutsText({ verdict, sentence, groups }: Whereabouts): string[] {
  if (verdict === 'finished' || verdict === 'unsafe-send' || verdict === 'still-running') return [];
  const lines = groups.slice(0, MAX_GROUPS).map((group) => `  - ${group.sentence}`);
  if (groups.length > MAX_GROUPS) lines.push(`  - and ${groups.length - MAX_GROUPS} more groups`);
  return [[...(verdict === 'unknown' ? [sentence] : []), 'Where each rank is:', ...lines].map(plain).join('\n')];
}

function diagnosisText({ headline, findings }: SparseSummary, whereabouts: Whereabouts): string {
  const found = findings.length === 0 ? ['No errors or warnings.'] : findings.map((one) => findingText(one, true));
  return `${[plain(headline), ...found, ...whereaboutsText(whereabouts)].join('\n\n')}\n`;
}

export function diagnoseCommand(): Command {
  return traceCommand('diagnose')
    .description('explain what went wrong; the exit status is 1 if the program did')
    .option('--json', 'print {"findings": [...]}')
    .addHelpText('after', '\nExample:\n  rankline diagnose run1')
    .action(async (trace: string, flags: TraceFlags & { json?: boolean }) => {
      const [summary, whereabouts] = await withTrace(trace, flags, (engine) =>
        Promise.all([
          engine.query('sparseSummary', null),
          flags.json ? null : engine.query('whereabouts', { clock: 'aligned' }),
        ]),
      );
      const { findings } = summary;
      process.stdout.write(whereabouts ? diagnosisText(summary, whereabouts) : `${JSON.stringify({ findings })}\n`);
      if (findings.some(({ severity }) => severity === 'error')) process.exitCode = FOUND_AN_ERROR;
    });
}
