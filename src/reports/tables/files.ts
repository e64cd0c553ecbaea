import type { FileRow } from '../../protocol/tables.ts';
import { bytesColumn, countColumn, durationColumn, textColumn } from '../columns.ts';
import type { TableSpec } from '../table-spec.ts';

export const FILES: TableSpec<'fileTable', FileRow> = {
  name: 'files',
  title: 'Files',
  rowIs: 'path',
  query: 'fileTable',
  rows: ({ rows }) => rows,
  keys: ['path'],
  columns: [
    textColumn('path', 'File', (row) => row.path),
    countColumn('calls', 'Calls', (row) => row.calls),
    bytesColumn('readBytes', 'Read', (row) => row.readBytes),
    bytesColumn('writtenBytes', 'Written', (row) => row.writtenBytes),
    durationColumn('timeNs', 'Time', (row) => row.timeNs),
    countColumn('ranks', 'Ranks', (row) => row.rankCount, { hint: 'How many ranks used it', isSummed: false }),
  ],
  placeOf: ({ longest }) => ({ call: longest }),
};
