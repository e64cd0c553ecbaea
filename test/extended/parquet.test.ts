import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture, ROOT, rankline, scratchFolder } from '../support/load.ts';
import { pipFolder } from './tools.ts';

/** Runs each SQL block in DuckDB, and each Python block, whose last line is its answer. */
const SCRIPT = `
import duckdb, json, sys
blocks, scope, answers = json.load(sys.stdin), {}, {"sql": [], "python": []}
for language, code in blocks:
    if language == "sql":
        rows = duckdb.sql(code).fetchall()
    else:
        *steps, last = code.strip().split("\\n")
        exec("\\n".join(steps), scope)
        rows = eval(last, scope).reset_index().values.tolist()
    answers[language].append([[cell if isinstance(cell, str) else round(cell) for cell in row] for row in rows])
answers["events"] = json.loads(duckdb.sql("SELECT json_group_array(e) FROM 'events.parquet' e").fetchall()[0][0])
print(json.dumps(answers))`;

test("DuckDB reads our Parquet as our JSON, and the manual's questions get the same answers in DuckDB and pandas", () => {
  const [folder, trace] = [scratchFolder(), fixture('recorded/paraver/melt')];
  for (const name of ['events', 'messages'])
    expect(rankline(['table', trace, name, '-o', join(folder, `${name}.parquet`)]).status).toBe(0);
  const blocks = [...readFileSync(join(ROOT, 'docs/tables.md'), 'utf8').matchAll(/```(sql|python)\n([^`]*)```/g)];
  const env = { ...process.env, PYTHONPATH: ['duckdb', 'pandas', 'pyarrow'].map(pipFolder).join(':') };
  const input = JSON.stringify(blocks.map(([, language, code]) => [language, code]));
  const { sql, python, events } = JSON.parse(
    execFileSync('python3', ['-c', SCRIPT], { cwd: folder, env, input, maxBuffer: 1 << 28 }).toString(),
  );
  const table = (...args: string[]) => JSON.parse(rankline(['table', trace, ...args, '--format', 'json']).stdout);
  expect(events).toEqual(table('events'));
  expect(sql.map((rows) => rows.length > 0)).toEqual([true, true, true]);
  expect(python).toEqual(sql);
  const groups = table('messages', '--where', 'bytes > 20000', '--group-by', 'name');
  expect(sql[0]).toEqual(groups.map(({ name, count, bytes }) => [name, count, bytes]));
}, 600_000);
