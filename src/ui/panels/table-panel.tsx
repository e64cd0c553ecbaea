import { type JSX, type ReactNode, useRef, useState } from 'react';
import { messageOf } from '../../base/errors.ts';
import { countOf } from '../../base/units.ts';
import type { QueryKind } from '../../protocol/engine.ts';
import { mistakeIn } from '../../protocol/filter/parse.ts';
import type { Wanted } from '../../reports/first-rows.ts';
import { LacksFacts } from '../../reports/read-table.ts';
import {
  type AnyTableSpec,
  isPaged,
  type PagedSpec,
  type TableReply,
  type TableSpec,
} from '../../reports/table-spec.ts';
import { ChangeChart } from '../compare/change-chart.tsx';
import { report } from '../state/page.ts';
import { useSession } from '../state/session.ts';
import { Scope, useRested, useTableRequest } from './answer.tsx';
import { placeOfKeys, showPlace, showRowEvent } from './show-row.ts';
import { Table } from './table.tsx';
import { Progress, TableDownloads } from './table-downloads.tsx';
import { QuestionFields, questionOfGroup, useQuestion } from './table-question.tsx';
import { type PanelTable, useTable } from './use-table.ts';

export interface ChartData<Kind extends QueryKind, Row> {
  reply: TableReply<Kind>;
  /** Those that pass the filter. */
  rows: Row[];
  /** Goes to the row's place on the timeline. */
  pick(row: Row): void;
}

interface TablePanelProps<Kind extends QueryKind, Row> {
  spec: TableSpec<Kind, Row> | PagedSpec;
  /** Figures and controls above the table. */
  remarks?(reply: TableReply<Kind>): ReactNode;
  iconOf?(row: Row): ReactNode;
  /** The chart beside the table. With two runs, a chart of their differences takes its place. */
  children?(data: ChartData<Kind, Row>): ReactNode;
}

const FIRST_WANTED: Wanted = { most: 100, order: null };

/** Any table as a panel: over the ruler's range and the shown ranks, with a filter, groups, sorting and downloads. */
export function TablePanel<Kind extends QueryKind, Row>({
  spec: given,
  remarks,
  iconOf,
  children,
}: TablePanelProps<Kind, Row>): JSX.Element {
  const spec = given as AnyTableSpec;
  const session = useSession();
  const request = useTableRequest();
  const [{ where: typed, groupBy }, ask] = useQuestion(spec);
  const isMistaken = mistakeIn(typed, spec.columns) !== null;
  // While a filter is half typed, the rows of the last whole one stay.
  const lastWhole = useRef('');
  if (!isMistaken) lastWhole.current = typed;
  const where = useRested(lastWhole.current);
  const [wanted, setWanted] = useState(FIRST_WANTED);
  const [attempt, setAttempt] = useState(0);
  const { shown, result, error, isPending, isStopped, progress, stop, stream } = useTable(
    spec,
    { ...request, where, groupBy },
    wanted,
    attempt,
  );
  if (error instanceof LacksFacts) return <p className="empty">{error.message}</p>;

  const pickRow = (row: Row): void => showPlace(session, (!isPaged(spec) && spec.placeOf?.(row)) || {});
  const rowAt = ({ batch, columns, rows }: PanelTable, at: number): Row | undefined =>
    rows?.[(batch.cells[columns.length] as Float64Array | undefined)?.[at] ?? -1] as Row | undefined;
  const pick = (table: PanelTable, at: number): void => {
    if (table.isCompared) showPlace(session, placeOfKeys(table, at));
    else if (table.groupedBy.length > 0) ask(questionOfGroup(where, table.groupedBy, table.batch, at));
    else if (isPaged(spec)) showRowEvent(session, table, at).catch(report);
    else pickRow(rowAt(table, at) as Row);
  };
  const reply = shown?.reply as TableReply<Kind> | undefined;
  const isBusy = isPending || where !== lastWhole.current;
  return (
    <>
      <div className="table-bar">
        <Scope range={request.range} ranks={request.ranks} />
        {reply && remarks?.(reply)}
        <span className="spring" />
        {progress !== null && <Progress share={progress} onStop={stop} />}
        {shown && progress === null && (
          <output className="quiet">{countOf(shown.total, shown.groupedBy.length > 0 ? 'group' : 'row')}</output>
        )}
        <QuestionFields spec={spec} />
        <TableDownloads name={spec.name} isDisabled={!shown || isBusy || isMistaken} stream={stream} />
      </div>
      {shown?.caveat && <p className="quiet table-caveat">{shown.caveat}</p>}
      {isStopped && (
        <p className="empty">
          Stopped.{' '}
          <button type="button" className="link" onClick={() => setAttempt(attempt + 1)}>
            Start again
          </button>
        </p>
      )}
      {!shown && !isStopped && <p className="empty">{error ? messageOf(error) : 'Analysing…'}</p>}
      {shown && result && (
        <div className="split" aria-busy={isBusy}>
          <div className={shown.isCompared ? 'table compared' : 'table'}>
            <Table
              name={spec.title.toLowerCase()}
              table={shown}
              wanted={wanted}
              onWant={setWanted}
              onPick={(at) => pick(shown, at)}
              iconOf={(at) => rowAt(shown, at) !== undefined && iconOf?.(rowAt(shown, at) as Row)}
            />
          </div>
          {shown.isCompared && <ChangeChart table={result} onPick={(at) => pick(result, at)} />}
          {reply && shown.total > 0 && children?.({ reply, rows: shown.rows as Row[], pick: pickRow })}
        </div>
      )}
    </>
  );
}
