// What the user asks of a table: a filter, and the columns to group by.
import type { JSX } from 'react';
import { createStore, useStore } from 'zustand';
import { mistakeIn } from '../../protocol/filter/parse.ts';
import { quoted } from '../../protocol/filter/tokens.ts';
import { type ColumnInfo, cellAt, type RowBatch } from '../../protocol/rows/batch.ts';
import type { RowQuestion } from '../../protocol/rows/paged-tables.ts';
import type { AnyTableSpec } from '../../reports/table-spec.ts';
import { FilterInput } from '../filter/filter-input.tsx';
import { Icon } from '../shell/icons.tsx';
import { perSession, type Session, useSession } from '../state/session.ts';

const NO_QUESTION: RowQuestion = { where: '', groupBy: [] };

/** By table, so that a question is still there after a look at another panel. */
const questionsOf = perSession(() => createStore<Record<string, RowQuestion>>(() => ({})));

export function askOfTable(session: Session, name: string, change: Partial<RowQuestion>): void {
  questionsOf(session).setState((questions) => ({ [name]: { ...(questions[name] ?? NO_QUESTION), ...change } }));
}

export function useQuestion({ name }: AnyTableSpec): [RowQuestion, (change: Partial<RowQuestion>) => void] {
  const session = useSession();
  const question = useStore(questionsOf(session), (questions) => questions[name] ?? NO_QUESTION);
  return [question, (change) => askOfTable(session, name, change)];
}

/** The question whose rows make up a group. The keys are the batch's first columns. */
export function questionOfGroup(where: string, keys: readonly string[], batch: RowBatch, row: number): RowQuestion {
  const tests = keys.map((key, column) => {
    const value = cellAt(batch.cells[column], row);
    return `${key} == ${typeof value === 'string' ? quoted(value) : value}`;
  });
  const before = where.trim() === '' ? [] : [/\bor\b|\|/i.test(where) ? `(${where})` : where];
  return { where: [...before, ...tests].join(' and '), groupBy: [] };
}

function exampleFor(columns: readonly ColumnInfo[]): string {
  const column = columns.find(({ type }) => type === 'bytes' || type === 'duration');
  return column
    ? `Filter, like ${column.name} > ${column.type === 'bytes' ? '1MiB' : '2ms'}`
    : 'Filter, like count > 0';
}

export function QuestionFields({ spec }: { spec: AnyTableSpec }): JSX.Element {
  const [{ where, groupBy }, ask] = useQuestion(spec);
  const { columns } = spec;
  const keys = columns.filter(
    ({ name, type }) => !groupBy.includes(name) && (type === 'text' || type === 'label' || name === 'bytes'),
  );
  return (
    <>
      <div className="field table-filter">
        <FilterInput
          aria-label="Filter the rows"
          placeholder={exampleFor(columns)}
          value={where}
          columns={columns}
          mistake={mistakeIn(where, columns)}
          onChange={(text) => ask({ where: text })}
        />
      </div>
      {groupBy.map((key) => (
        <button
          key={key}
          type="button"
          className="button"
          aria-label={`Stop grouping by ${key}`}
          onClick={() => ask({ groupBy: groupBy.filter((other) => other !== key) })}
        >
          by {key}
          <Icon name="close" />
        </button>
      ))}
      <select
        className="button"
        aria-label="Group by"
        value=""
        onChange={({ target }) => ask({ groupBy: [...groupBy, target.value] })}
      >
        <option value="" hidden>
          {groupBy.length > 0 ? 'And by' : 'Group by'}
        </option>
        {keys.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </>
  );
}
