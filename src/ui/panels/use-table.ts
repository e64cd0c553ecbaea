import { useMemo } from 'react';
import { matcherOf } from '../../protocol/filter/match.ts';
import { parseFilter } from '../../protocol/filter/parse.ts';
import { type RowMask, sourceOf } from '../../protocol/rows/batch.ts';
import type { RowQuestion } from '../../protocol/rows/paged-tables.ts';
import type { TableRequest } from '../../protocol/tables.ts';
import { sideBySide } from '../../reports/compare/side-by-side.ts';
import { firstOf, firstOfPages, type HeldTable, type Wanted, wholeTable } from '../../reports/first-rows.ts';
import { LacksFacts, type Query, readTable, type TableStream, type Watch } from '../../reports/read-table.ts';
import { type AnyTableSpec, isPaged } from '../../reports/table-spec.ts';
import { useRunB } from '../compare/runs.ts';
import { perSession, type Session, useSession, useTrace, useTraceOf } from '../state/session.ts';
import { currentView, useView } from '../state/view-store.ts';
import { type Task, useTask } from '../use-task.ts';

/** Remembers the last whole table's reply, so that a change of filter does not scan the trace again. */
const queryOf = perSession((session): Query => {
  let last: { key: string; reply: unknown } | undefined;
  return (async (kind, request, signal) => {
    if (kind === 'rowPage') return session.query(kind, request, signal);
    const key = JSON.stringify([kind, request, session.trace.getState().status.traceRevision]);
    if (last?.key !== key) last = { key, reply: await session.query(kind, request, signal) };
    return last.reply;
  }) as Query;
});

export interface PanelTable extends HeldTable {
  /** The columns that its rows are groups by; none for single rows. */
  groupedBy: string[];
  /** It holds two runs side by side. */
  isCompared: boolean;
}

interface TableSource {
  spec: AnyTableSpec;
  question: TableRequest & RowQuestion;
  session: Session;
  runB: Session | null;
}

async function bothRuns({ spec, question, session, runB }: TableSource, watch: Watch): Promise<PanelTable> {
  const groupBy = isPaged(spec) && question.groupBy.length === 0 ? spec.keys : question.groupBy;
  const { clock, ruler: range } = currentView(runB as Session);
  const half = (from: number): Watch => ({ ...watch, onProgress: (share) => watch.onProgress?.(from + share / 2) });
  // Single rows are filtered once they are paired, or one that passes in one run alone would read as 0 in the other.
  const asked = { ...question, groupBy, where: groupBy.length > 0 ? question.where : '' };
  const matches = matcherOf(parseFilter(groupBy.length > 0 ? '' : question.where, spec.columns));
  const withPasses = (table: HeldTable): HeldTable & { passes: RowMask } => ({
    ...table,
    passes: matches(sourceOf(table.batch)),
  });
  const a = await wholeTable(queryOf(session), spec, asked, half(0));
  try {
    const b = await wholeTable(queryOf(runB as Session), spec, { ...asked, clock, range }, half(0.5));
    const both = sideBySide(withPasses(a), withPasses(b), groupBy.length > 0 ? groupBy : spec.keys);
    const caveat =
      a.caveat === b.caveat
        ? a.caveat
        : [a, b].flatMap(({ caveat }, run) => (caveat ? `${'AB'[run]}: ${caveat}` : [])).join(' ');
    return { ...both, total: both.batch.count, caveat, groupedBy: groupBy, isCompared: true };
  } catch (error) {
    if (!(error instanceof LacksFacts)) throw error;
    const alone = asked.where === question.where ? a : await wholeTable(queryOf(session), spec, question, watch);
    return { ...alone, caveat: `This is run A alone. Run B: ${error.message}`, groupedBy: groupBy, isCompared: false };
  }
}

function isScanned({ spec, question, runB }: TableSource): boolean {
  return isPaged(spec) && question.groupBy.length === 0 && !runB;
}

async function tableOf(source: TableSource, wanted: Wanted, watch: Watch): Promise<PanelTable> {
  const { spec, question, session, runB } = source;
  if (runB) return bothRuns(source, watch);
  const table =
    isPaged(spec) && isScanned(source)
      ? await firstOfPages(session.query, spec, question, wanted, watch)
      : await wholeTable(queryOf(session), spec, question, watch);
  return { ...table, groupedBy: question.groupBy, isCompared: false };
}

/** The first rows of a table, and the way to all of them. `attempt` changes to start stopped work again. */
export function useTable(
  spec: AnyTableSpec,
  question: TableRequest & RowQuestion,
  wanted: Wanted,
  attempt: number,
): Task<PanelTable> & { shown?: PanelTable; stream(watch: Watch): Promise<TableStream> } {
  const source = { spec, question, session: useSession(), runB: useRunB() };
  const status = useTrace((state) => state.status);
  const statusOfB = useTraceOf(source.runB, (state) => state.status) ?? status;
  const shiftNs = useView(({ view }) => view.comparison?.shiftNs);
  const isReady = [status, statusOfB].every(({ phase, isAnalysing }) => phase === 'ready' && !isAnalysing);
  const key = [
    question,
    isScanned(source) && wanted,
    attempt,
    status.traceRevision,
    statusOfB.traceRevision,
    source.runB?.key,
    question.range && shiftNs,
  ];
  const task = useTask(isReady ? JSON.stringify(key) : null, (watch) => tableOf(source, wanted, watch));
  const { result } = task;
  const isWhole = result !== undefined && (!isPaged(spec) || result.groupedBy.length > 0);
  const shown = useMemo(
    () => (isWhole ? { ...result, ...firstOf(result, wanted) } : result),
    [result, isWhole, wanted],
  );
  return {
    ...task,
    shown,
    async stream(watch) {
      if (!isWhole) return readTable(source.session.query, spec, question, watch);
      const { columns, batch, caveat } = firstOf(result, { most: Infinity, order: wanted.order });
      return { columns, caveat, batches: [{ count: batch.count, cells: batch.cells.slice(0, columns.length) }] };
    },
  };
}
