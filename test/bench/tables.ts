// Questions over the long tables beside the opening of the same trace, in CPU time on one thread.
import { firstOfPages } from '../../src/reports/first-rows.ts';
import { parquetOf } from '../../src/reports/output/parquet.ts';
import { csvOf } from '../../src/reports/output/text-formats.ts';
import { readTable, type TableQuestion } from '../../src/reports/read-table.ts';
import { EVENTS, MESSAGES } from '../../src/reports/tables/paged.ts';
import { openEngine } from '../support/load.ts';
import { generated } from './generate/generated.ts';
import { against, megabytes, seconds } from './report.ts';

const WHOLE: TableQuestion = { clock: 'aligned', range: null, where: '', groupBy: [] };

async function cpuMs(work: () => Promise<unknown>) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

async function measure(folder: string) {
  let engine = undefined as unknown as Awaited<ReturnType<typeof openEngine>>;
  const openMs = await cpuMs(async () => {
    engine = await openEngine(folder);
  });
  const { events, messages } = await engine.query('summary', null);
  console.log(`${folder}: ${events} events and ${messages?.sent ?? 0} messages open in ${seconds(openMs)}`);
  const query = engine.query.bind(engine);
  const first =
    (spec, where: string, order: { column: string; isDescending: boolean } | null = null) =>
    () =>
      firstOfPages(query, spec, { ...WHOLE, where }, { most: 100, order }, {});
  const questions: [string, () => Promise<unknown>][] = [
    ['events by name or duration', first(EVENTS, 'name ~ "MPI_I*" or durationNs >= 2ms')],
    ['events by size and peer', first(EVENTS, 'bytes > 1KiB and peer in 0-3')],
    ['the longest events', first(EVENTS, '', { column: 'durationNs', isDescending: true })],
    ['events grouped by name and rank', () => readTable(query, EVENTS, { ...WHOLE, groupBy: ['name', 'rank'] })],
    ['messages by size and sender', first(MESSAGES, 'bytes > 1KiB and sender in 0-3')],
  ];
  for (const [name, ask] of questions) against(`  ${name}, over opening`, (await cpuMs(ask)) / openMs, 'at most', 1);
  console.log(`  finding the steps, for their column: ${seconds(await cpuMs(() => query('landmarks', WHOLE)))}`);
  for (const [name, write] of Object.entries({ CSV: csvOf, Parquet: parquetOf })) {
    const residentBytes: number[] = [];
    const ms = await cpuMs(async () => {
      for await (const _ of write(await readTable(query, EVENTS, WHOLE))) residentBytes.push(process.memoryUsage.rss());
    });
    const [early, most] = [residentBytes.slice(0, residentBytes.length / 5 + 1), residentBytes].map((some) =>
      megabytes(Math.max(...some)),
    );
    console.log(
      `  all events as ${name}: ${seconds(ms)}; at most ${early} resident in the first fifth, and ${most} in all`,
    );
  }
  engine.close();
}

/** RANKLINE_BENCH_TRACE names a trace of your own to measure first. */
export async function run(): Promise<void> {
  if (process.env.RANKLINE_BENCH_TRACE) await measure(process.env.RANKLINE_BENCH_TRACE);
  await measure(await generated('rankline', 64, 1e7));
}
