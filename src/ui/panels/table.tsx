import type { JSX, ReactNode } from 'react';
import { formatCount } from '../../base/units.ts';
import { type ColumnInfo, cellAt } from '../../protocol/rows/batch.ts';
import { formatCell, isWorthShowing } from '../../reports/columns.ts';
import type { HeldTable, Wanted } from '../../reports/first-rows.ts';
import { Scroller } from './scroller.tsx';

interface TableProps {
  name: string;
  table: HeldTable;
  wanted: Wanted;
  onWant(wanted: Wanted): void;
  onPick(row: number): void;
  iconOf?(row: number): ReactNode;
}

/** More rows than this make the page slow; the downloads have them all. */
const MOST_ROWS = 6400;

function classOf({ type, isChange }: ColumnInfo, value: unknown = 0): string | undefined {
  if (type === 'text') return undefined;
  if (!isChange) return 'number';
  return `number change ${type !== 'duration' || !value ? '' : (value as number) > 0 ? 'slower' : 'faster'}`;
}

export function Table({ name, table, wanted, onWant, onPick, iconOf }: TableProps): JSX.Element {
  const { columns, batch, total } = table;
  const { order } = wanted;
  const shown = [...columns.keys()].filter(
    (at) => columns[at].name === order?.column || isWorthShowing(columns[at], batch.cells[at]),
  );
  const sortBy = ({ name: column, type }: ColumnInfo): void =>
    onWant({
      ...wanted,
      order: { column, isDescending: order?.column === column ? !order.isDescending : type !== 'text' },
    });
  return (
    <Scroller label={`Table of ${name}`}>
      <table>
        <thead>
          <tr>
            {shown.map((at) => (
              <th
                key={at}
                scope="col"
                className={at > 0 ? classOf(columns[at]) : undefined}
                aria-sort={
                  order?.column !== columns[at].name ? undefined : order.isDescending ? 'descending' : 'ascending'
                }
              >
                <button
                  type="button"
                  title={[columns[at].name, columns[at].hint].filter(Boolean).join(': ')}
                  onClick={() => sortBy(columns[at])}
                >
                  {columns[at].title}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...Array(batch.count).keys()].map((row) => (
            <tr key={row}>
              {shown.map((at) => {
                const value = cellAt(batch.cells[at], row);
                const text = formatCell(columns[at], value);
                return at === 0 ? (
                  <th key={at} scope="row">
                    <button type="button" title={text} onClick={() => onPick(row)}>
                      {iconOf?.(row)}
                      <span>{text}</span>
                    </button>
                  </th>
                ) : (
                  <td key={at} className={classOf(columns[at], value)}>
                    {text}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {total > batch.count && wanted.most < MOST_ROWS && (
        <button type="button" className="link more" onClick={() => onWant({ ...wanted, most: wanted.most * 4 })}>
          Show more of the {formatCount(total)} rows
        </button>
      )}
      {total > batch.count && wanted.most >= MOST_ROWS && (
        <p className="quiet more">Filter, sort or download the table to see its other rows.</p>
      )}
    </Scroller>
  );
}
