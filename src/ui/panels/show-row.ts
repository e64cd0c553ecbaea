// Where a click on a table's row leads.
import { cellAt } from '../../protocol/rows/batch.ts';
import type { HeldTable } from '../../reports/first-rows.ts';
import type { RowPlace } from '../../reports/table-spec.ts';
import type { Session } from '../state/session.ts';
import { changeView, currentView } from '../state/view-store.ts';
import { askEvent, markRanks, showEvent, showRanks } from '../timeline/navigation.ts';

export function showPlace(session: Session, { ranks, name, call, range }: RowPlace): void {
  if (name !== undefined) {
    const { highlighted } = currentView(session);
    const isSecondClick = !ranks && !call && highlighted.length === 1 && highlighted[0] === name;
    changeView(session, { highlighted: isSecondClick ? [] : [name] });
  }
  if (call && !ranks) showEvent(session, call, 'fill');
  else if (call) showRanks(session, ranks ?? [], { fromNs: call.startNs, toNs: call.endNs }, call.id);
  else if (range !== undefined) showRanks(session, ranks ?? [], range);
  else if (ranks) markRanks(session, ranks);
}

/** For a row of a paged table. */
export async function showRowEvent(session: Session, { columns, batch }: HeldTable, at: number): Promise<void> {
  const [lane, row, series] = batch.cells.slice(columns.length).map((cells) => cellAt(cells, at) as number | null);
  const event =
    lane !== null && row !== null && (await askEvent(session, { lane, row, ...(series !== null && { series }) }));
  if (event) return showEvent(session, event, 'fill');
  // A burst is no event.
  const [rank, fromNs, lengthNs] = ['rank', 'startNs', 'durationNs'].map((wanted) => {
    const cells = batch.cells[columns.findIndex(({ name }) => name === wanted)];
    return cells ? Number(cellAt(cells, at)) : NaN;
  });
  if (lengthNs > 0) showRanks(session, [rank], { fromNs, toNs: fromNs + lengthNs });
}

/** For a row of two runs, which has only its keys to go by. */
export function placeOfKeys({ columns, batch }: HeldTable, row: number): RowPlace {
  const values = (names: string[]): unknown[] =>
    columns.flatMap(({ name }, at) => (names.includes(name) ? (cellAt(batch.cells[at], row) ?? []) : []));
  const ranks = values(['rank', 'sender', 'receiver']) as number[];
  return { name: values(['name'])[0] as string | undefined, ranks: ranks.length > 0 ? ranks : undefined };
}
