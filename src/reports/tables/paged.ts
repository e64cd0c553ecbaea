import { EVENT_COLUMNS, MESSAGE_COLUMNS } from '../../protocol/rows/paged-tables.ts';
import type { PagedSpec } from '../table-spec.ts';

export const EVENTS: PagedSpec = {
  name: 'events',
  title: 'Events',
  rowIs: 'call or marker',
  query: 'rowPage',
  columns: EVENT_COLUMNS,
  keys: ['name'],
};

export const MESSAGES: PagedSpec = {
  name: 'messages',
  title: 'Messages',
  rowIs: 'message, whatever call sent it',
  query: 'rowPage',
  columns: MESSAGE_COLUMNS,
  keys: ['sender', 'receiver'],
};
