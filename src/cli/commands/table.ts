import { pipeline } from 'node:stream/promises';
import { type Command, Option } from 'commander';
import { InputError } from '../../base/errors.ts';
import { parquetOf } from '../../reports/output/parquet.ts';
import { csvOf, jsonOf } from '../../reports/output/text-formats.ts';
import { columnsFor, LacksFacts, readTable } from '../../reports/read-table.ts';
import { TABLES } from '../../reports/tables/index.ts';
import { findTrace } from '../find-trace.ts';
import { type TraceFlags, traceCommand, withTrace } from '../open-engine.ts';
import { refuseToReplace, saveWhole } from '../save-whole.ts';
import { type ScopeFlags, scopeFromFlags } from '../scope-flags.ts';
import { textOf } from '../table-text.ts';
import { plain, showProgress } from '../terminal.ts';

const WRITERS = { text: textOf, csv: csvOf, json: jsonOf, parquet: parquetOf };
type Format = keyof typeof WRITERS;

interface Flags extends TraceFlags, ScopeFlags {
  format?: Format;
  output?: string;
  force?: boolean;
  where?: string;
  groupBy?: string;
}

function formatOf({ format, output = '' }: Flags): Format {
  return (
    format ?? (Object.keys(WRITERS) as Format[]).find((name) => output.toLowerCase().endsWith(`.${name}`)) ?? 'text'
  );
}

function listing(format: Format): string {
  const tables = TABLES.map(({ name, rowIs, columns }) => ({
    name,
    rowIs,
    columns: columns.map((column) => column.name),
  }));
  if (format === 'json') return `${JSON.stringify(tables)}\n`;
  return tables
    .map(({ name, rowIs, columns }) => `${name}: a row for each ${rowIs}\n  ${columns.join(', ')}\n`)
    .join('');
}

async function writeTable(trace: string, name: string, flags: Flags): Promise<void> {
  const spec = TABLES.find((table) => table.name === name);
  if (!spec)
    throw new InputError(`there is no table "${name}"; there are ${TABLES.map((table) => table.name).join(', ')}`);
  const format = formatOf(flags);
  const output = flags.output === '-' ? undefined : flags.output;
  if (format === 'parquet' && !output && process.stdout.isTTY)
    throw new InputError('Parquet is not for a terminal; add -o FILE');
  const question = { where: flags.where ?? '', groupBy: (flags.groupBy ?? '').split(/[,\s]+/).filter(Boolean) };
  // Mistakes are told before the trace is read, which can take long.
  columnsFor(spec, question);
  const requestOn = scopeFromFlags(flags);
  const onProgress = (progress: number): void => {
    const printsRows = !output && process.stdout.isTTY && question.groupBy.length === 0;
    if (!printsRows) showProgress(progress < 1 ? `Going through the ${name}: ${Math.floor(100 * progress)}%` : '');
  };
  if (output && !flags.force) refuseToReplace(output);
  await withTrace(trace, flags, async (handle) => {
    const request = { ...requestOn(await handle.query('info', null)), ...question };
    const table = await readTable(handle.query.bind(handle), spec, request, { onProgress }).catch((error) => {
      throw error instanceof LacksFacts
        ? new InputError(`${trace}: there is no table of ${name}. ${error.message}`)
        : error;
    });
    const pieces: AsyncIterable<string | Uint8Array> = WRITERS[format](table);
    if (output) await saveWhole(output, pieces);
    else await pipeline(pieces, process.stdout, { end: false });
    if (table.caveat) console.error(`rankline: note: ${plain(table.caveat)}`);
  });
}

export function tableCommand(): Command {
  return traceCommand('table')
    .description('print one of the tables, or without a name, list them with their columns')
    .argument('[name]', TABLES.map(({ name }) => name).join(', '))
    .option('--from <time>', 'from this time on, like 1.5s, counted from the start of the trace')
    .option('--to <time>', 'up to this time')
    .option('--ranks <list>', 'only these ranks, like 0-3,8')
    .option('--where <filter>', 'only rows like "bytes > 1MiB and sender in 0-3,8"')
    .option('--group-by <columns>', 'a row for each group, with its count and sums')
    .addOption(
      new Option('--format <format>', "by default text, or as the output's name ends").choices(Object.keys(WRITERS)),
    )
    .option('-o, --output <file>', 'write to this file')
    .option('--force', 'replace existing output')
    .option('--raw-clocks', "keep each rank's recorded times, and do not align them")
    .addHelpText(
      'after',
      '\nExample:\n  rankline table run1 calls --from 2s --ranks 0-3 --format csv\n  rankline table run1 messages --where "bytes > 1MiB" --group-by sender',
    )
    .action(async (trace: string, name: string | undefined, flags: Flags) => {
      if (name !== undefined) return writeTable(trace, name, flags);
      // A table's name in place of the trace must not pass unnoticed.
      await findTrace(trace, flags.pick);
      process.stdout.write(listing(formatOf(flags)));
    });
}
