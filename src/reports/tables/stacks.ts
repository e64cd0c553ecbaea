import { countOf, formatRanks } from '../../base/units.ts';
import type { FunctionRow, LastStackRow, SiteRow, SiteTable, WaitSiteRow } from '../../protocol/stacks.ts';
import { describeFrame } from '../../protocol/stacks.ts';
import { type Column, countColumn, durationColumn, labelColumn, textColumn } from '../columns.ts';
import type { TableSpec } from '../table-spec.ts';

const CALL_NAME: Column<Pick<SiteRow, 'name'>> = textColumn('name', 'Call', (row) => row.name);
const PLACE: Column<Omit<SiteRow, 'stack'>>[] = [
  textColumn('function', 'Function', (row) => row.function),
  textColumn('file', 'File', (row) => row.file),
  labelColumn('line', 'Line', (row) => row.line),
];
const SUMS: Column<SiteRow>[] = [
  countColumn('count', 'Count', (row) => row.count),
  durationColumn('timeNs', 'Time', (row) => row.timeNs, { hint: 'Summed over ranks' }),
];

const BY_SITE = {
  rows: ({ rows }: SiteTable) => rows,
  caveat: ({ callsWithoutSite }: SiteTable) =>
    callsWithoutSite > 0
      ? `Left out, with no frame in the program's own code: ${countOf(callsWithoutSite, 'call')}.`
      : '',
  appliesTo: ({ hasStacks }) => hasStacks,
  placeOf: ({ longest }) => ({ call: longest }),
} satisfies Partial<TableSpec<'siteTable', SiteRow>>;

export const SITES: TableSpec<'siteTable', SiteRow> = {
  name: 'sites',
  title: 'Call sites',
  rowIs: 'call name at a line of the program',
  query: 'siteTable',
  keys: ['name', 'function', 'file', 'line'],
  columns: [CALL_NAME, ...PLACE, ...SUMS],
  ...BY_SITE,
};

export const STACKS: TableSpec<'stackTable', SiteRow> = {
  name: 'stacks',
  title: 'Stacks',
  rowIs: 'call name with a whole stack',
  query: 'stackTable',
  keys: ['name', 'stack'],
  columns: [CALL_NAME, textColumn('stack', 'Stack', (row) => row.stack, { hint: 'Outermost first' }), ...SUMS],
  ...BY_SITE,
};

export const WAIT_SITES: TableSpec<'waitSites', WaitSiteRow> = {
  name: 'wait-sites',
  title: 'Waits by site',
  rowIs: 'line that waited, with the line that it waited for',
  query: 'waitSites',
  rows: ({ rows }) => rows,
  keys: ['name', 'function', 'file', 'line', 'cause'],
  columns: [
    CALL_NAME,
    ...PLACE,
    countColumn('count', 'Waits', (row) => row.count),
    durationColumn('lostNs', 'Waited', (row) => row.timeNs, { hint: 'Summed over ranks' }),
    textColumn('cause', 'Waited for', (row) => row.cause, {
      hint: 'The call of another rank whose start ended the wait',
    }),
  ],
  appliesTo: ({ hasStacks }) => hasStacks,
  placeOf: ({ longest }) => ({ call: longest }),
};

export const FUNCTIONS: TableSpec<'functionTable', FunctionRow> = {
  name: 'functions',
  title: 'Functions',
  rowIs: 'sampled function on a rank',
  query: 'functionTable',
  rows: ({ rows }) => rows,
  keys: ['rank', 'function'],
  columns: [
    labelColumn('rank', 'Rank', (row) => row.rank),
    textColumn('function', 'Function', (row) => row.function),
    durationColumn('selfNs', 'Self', (row) => row.selfNs, { hint: 'Sampled in the function itself' }),
    durationColumn('totalNs', 'Total', (row) => row.totalNs, { hint: 'Sampled in it and in what it calls' }),
    textColumn('file', 'File', (row) => row.file, { isOptional: true }),
  ],
  appliesTo: ({ hasSamples }) => hasSamples,
  placeOf: ({ rank }) => ({ ranks: [rank] }),
};

export const LAST_STACKS: TableSpec<'lastStacks', LastStackRow> = {
  name: 'last-stacks',
  title: 'Last stacks',
  rowIs: 'group of threads that ended in the same place',
  query: 'lastStacks',
  rows: ({ rows }) => rows,
  keys: ['state', 'stack'],
  columns: [
    textColumn('ranks', 'Ranks', (row) => formatRanks(row.ranks)),
    countColumn('threads', 'Threads', (row) => row.threads),
    textColumn('state', 'State', (row) => row.state),
    textColumn('stack', 'Stack', (row) => row.frames.map(describeFrame).join(' > '), { hint: 'Outermost first' }),
  ],
  appliesTo: ({ hasStacks, findings }) =>
    hasStacks && findings.some(({ kind, severity }) => severity === 'error' || kind === 'still-running'),
  placeOf: ({ ranks }) => ({ ranks }),
};
