import { type JSX, type ReactNode, useMemo, useState } from 'react';
import { formatCount } from '../../base/units.ts';
import { download } from '../download.ts';
import { Icon } from '../shell/icons.tsx';
import { infoOf, useSession } from '../state/session.ts';
import { type Column, sortRows } from './columns.ts';
import { csvOf } from './csv.ts';
import { Scroller } from './scroller.tsx';

interface TableProps<Row> {
  /** Names the table, and ends its file's name. */
  name: string;
  columns: Column<Row>[];
  rows: Row[];
  /** Goes to the row's place on the timeline. */
  onPick(row: Row): void;
  iconOf?(row: Row): ReactNode;
  /** Controls and remarks above the table. */
  children?: ReactNode;
}

const PAGE_ROWS = 100;

export function Table<Row>({ name, columns, rows, onPick, iconOf, children }: TableProps<Row>): JSX.Element {
  const session = useSession();
  const [order, setOrder] = useState<{ title: string; isDescending: boolean } | null>(null);
  const [rowCount, setRowCount] = useState(PAGE_ROWS);
  const sorted = useMemo(() => {
    const column = columns.find(({ title }) => title === order?.title);
    return column && order ? sortRows(rows, column, order.isDescending) : rows;
  }, [rows, columns, order]);
  const sortBy = ({ title, isNumeric = false }: Column<Row>): void =>
    setOrder({ title, isDescending: order?.title === title ? !order.isDescending : isNumeric });
  const save = (): void =>
    download(
      new Blob([csvOf(columns, sorted)], { type: 'text/csv' }),
      `-${name.replaceAll(' ', '-')}.csv`,
      infoOf(session).title,
    );
  return (
    <div className="table">
      <div className="table-bar">
        {children}
        <span className="spring" />
        <button type="button" className="button" title="Download this table" onClick={save}>
          <Icon name="download" />
          CSV
        </button>
      </div>
      <Scroller label={`Table of ${name}`}>
        <table>
          <thead>
            <tr>
              {columns.map((column, place) => (
                <th
                  key={column.title}
                  scope="col"
                  className={column.isNumeric && place > 0 ? 'number' : undefined}
                  aria-sort={
                    order?.title !== column.title ? undefined : order.isDescending ? 'descending' : 'ascending'
                  }
                >
                  <button type="button" title={column.hint} onClick={() => sortBy(column)}>
                    {column.title}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sorted.slice(0, rowCount).map((row, line) => {
              const [first, ...others] = columns.map((column) => column.show?.(row) ?? `${column.value(row)}`);
              return (
                // biome-ignore lint/suspicious/noArrayIndexKey: rows hold no state, and a rank can be there twice
                <tr key={line}>
                  <th scope="row">
                    <button type="button" title={first} onClick={() => onPick(row)}>
                      {iconOf?.(row)}
                      <span>{first}</span>
                    </button>
                  </th>
                  {others.map((text, place) => (
                    <td key={columns[place + 1].title} className={columns[place + 1].isNumeric ? 'number' : undefined}>
                      {text}
                    </td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
        {rows.length > rowCount && (
          <button type="button" className="link more" onClick={() => setRowCount(rowCount * 4)}>
            Show more of the {formatCount(rows.length)} rows
          </button>
        )}
      </Scroller>
    </div>
  );
}
