import { formatBytes } from '../../base/units.ts';
import { bytesColumn, countColumn, labelColumn } from '../columns.ts';
import type { TableSpec } from '../table-spec.ts';

export interface PairRow {
  sender: number;
  receiver: number;
  messages: number;
  bytes: number;
}

export const MATRIX: TableSpec<'pairTable', PairRow> = {
  name: 'matrix',
  title: 'Matrix',
  rowIs: 'pair of ranks with traffic',
  query: 'pairTable',
  rows: (pairs) =>
    Array.from(pairs.sender, (sender, at) => ({
      sender,
      receiver: pairs.receiver[at],
      messages: pairs.messages[at],
      bytes: pairs.bytes[at],
    })),
  keys: ['sender', 'receiver'],
  columns: [
    labelColumn('sender', 'Sender', (row) => row.sender),
    labelColumn('receiver', 'Receiver', (row) => row.receiver),
    countColumn('messages', 'Messages', (row) => row.messages),
    bytesColumn('bytes', 'Bytes', (row) => row.bytes),
    bytesColumn('meanBytes', 'Mean size', (row) => row.bytes / row.messages, { isSummed: false }),
  ],
  caveat: ({ collectiveBytes }) =>
    collectiveBytes > 0 ? `Collectives are left out; their calls were given ${formatBytes(collectiveBytes)} more.` : '',
  placeOf: ({ sender, receiver }) => ({ ranks: [sender, receiver] }),
};
