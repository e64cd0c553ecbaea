// Tables with as many rows as the trace has events. The engine filters them, and hands them out a page at a time.
import type { Answer } from '../answer.ts';
import type { TableRequest } from '../tables.ts';
import type { ColumnInfo, ColumnType, RowBatch } from './batch.ts';
import type { RowOrder } from './first-rows.ts';

function column<Name extends string>(
  name: Name,
  title: string,
  type: ColumnType,
  hint: string,
  more: Partial<ColumnInfo> = {},
): ColumnInfo & { name: Name } {
  return { title, type, hint, isSummed: type === 'bytes' || type === 'duration', ...more, name };
}

const OPTIONAL = { isOptional: true };

const STEP_AND_SITE = [
  column('step', 'Step', 'label', 'The time step in which it starts', OPTIONAL),
  column('function', 'Function', 'text', 'The function that made the call', OPTIONAL),
  column('file', 'File', 'text', 'The source file that made the call', OPTIONAL),
  column('line', 'Line', 'label', 'The line that made the call', OPTIONAL),
];

export const EVENT_COLUMNS = [
  column('rank', 'Rank', 'label', 'In MPI_COMM_WORLD'),
  column('thread', 'Thread', 'label', 'Counted from 0 within its rank'),
  column('name', 'Name', 'text', 'Of the call, region or marker'),
  column('startNs', 'Start', 'instant', 'From the start of the trace'),
  column('durationNs', 'Duration', 'duration', 'With the calls inside it'),
  column('bytes', 'Bytes', 'bytes', 'What it sent, or else received, read or wrote', OPTIONAL),
  column('peer', 'Peer', 'label', 'The rank it sent to, or else received from, or the root', OPTIONAL),
  column('tag', 'Tag', 'label', 'Of its message', OPTIONAL),
  column('path', 'Path', 'text', 'The file it worked on', OPTIONAL),
  ...STEP_AND_SITE,
  column('type', 'Type', 'text', 'call, unfinished call, marker, or state for one that repeats a call'),
  column('value', 'Value', 'real', 'Of a marker', OPTIONAL),
  column('depth', 'Depth', 'label', 'How many calls are around it'),
  column('count', 'Count', 'count', 'More than 1 where the recorder folded calls', { isSummed: true }),
  column('threadName', 'Thread name', 'text', 'As the trace gives it', OPTIONAL),
];

export const MESSAGE_COLUMNS = [
  column('sender', 'Sender', 'label', 'In MPI_COMM_WORLD'),
  column('receiver', 'Receiver', 'label', 'In MPI_COMM_WORLD'),
  column('tag', 'Tag', 'label', 'As it was sent'),
  column('bytes', 'Bytes', 'bytes', 'Its size'),
  column('sentNs', 'Sent', 'instant', 'The start of the call that sent it'),
  column('receivedNs', 'Received', 'instant', 'The end of the call that received it'),
  column('waitNs', 'Wait', 'duration', 'How long the receiver waited for it to be sent'),
  column('name', 'Sent by', 'text', 'The call that sent it'),
  column('receivedBy', 'Received by', 'text', 'The call that received it'),
  ...STEP_AND_SITE,
];

export const BURST_COLUMNS = [
  column('rank', 'Rank', 'label', 'In MPI_COMM_WORLD'),
  column('thread', 'Thread', 'label', 'Counted from 0 within its rank'),
  column('startNs', 'Start', 'instant', 'The end of the call before it'),
  column('durationNs', 'Duration', 'duration', 'Up to the next call of MPI, I/O or the runtime'),
  column('instructions', 'Instructions', 'count', 'Where the trace counts them', { ...OPTIONAL, isSummed: true }),
  column('cycles', 'Cycles', 'count', 'Where the trace counts them', { ...OPTIONAL, isSummed: true }),
  column('ipc', 'IPC', 'real', 'Instructions per cycle', OPTIONAL),
];

/** The `EventId` that a row leads to. They follow the other columns where `first` is asked for; `series` is NaN for a call. */
export const ID_COLUMNS = [
  column('#lane', '', 'label', ''),
  column('#row', '', 'label', ''),
  column('#series', '', 'label', ''),
];

export const PAGED_COLUMNS = { events: EVENT_COLUMNS, messages: MESSAGE_COLUMNS, bursts: BURST_COLUMNS };
export type PagedTableName = keyof typeof PAGED_COLUMNS;
export type ColumnNameOf<Table extends PagedTableName> =
  (typeof PAGED_COLUMNS)[Table][number]['name'] | (typeof ID_COLUMNS)[number]['name'];

/** What is asked of any table's rows. */
export interface RowQuestion {
  /** A filter; empty for all rows. */
  where: string;
  groupBy: string[];
}

/** Where a page starts. It is all the state there is, so a page can be asked for twice, or never. */
export interface PageCursor {
  lane: number;
  part: number;
}

export interface PageRequest extends TableRequest, RowQuestion {
  table: PagedTableName;
  cursor: PageCursor;
  /** Only the rows of this page that come first in an order. It does not apply to groups. */
  first?: { most: number; order: RowOrder | null };
}

export interface RowPage {
  /** With `groupBy`, the groups of this page's rows. */
  batch: RowBatch;
  /** How many of this page's rows passed the filter. */
  matched: number;
  /** Null after the last page. */
  next: PageCursor | null;
  /** From 0 to 1. */
  progress: number;
  caveat: string;
}

export interface PageQueries {
  rowPage(request: PageRequest): Answer<RowPage>;
}
