import { BURST_COLUMNS, EVENT_COLUMNS, MESSAGE_COLUMNS } from '../../protocol/rows/paged-tables.ts';
import type { PagedSpec } from '../table-spec.ts';

export const EVENTS: PagedSpec = {
  name: 'events',
  title: 'Events',
  rowIs: 'call or marker',
  query: 'rowPage',
  columns: EVENT_COLUMNS,
  keys: ['name'],
};

export const BURSTS: PagedSpec = {
  name: 'bursts',
  title: 'Bursts',
  rowIs: 'stretch of computation between two calls',
  query: 'rowPage',
  columns: BURST_COLUMNS,
  keys: ['rank'],
  appliesTo: ({ lanes }) => lanes.some(({ hasIpc }) => hasIpc),
};

export const MESSAGES: PagedSpec = {
  name: 'messages',
  title: 'Messages',
  rowIs: 'message, whatever call sent it',
  query: 'rowPage',
  columns: MESSAGE_COLUMNS,
  keys: ['sender', 'receiver'],
};
