import { type JSX, useState } from 'react';
import { formatBytes, formatCount, formatDuration } from '../../base/units.ts';
import type { FileRow } from '../../protocol/analysis.ts';
import { CallKind } from '../../protocol/vocabulary.ts';
import { colourOfKind } from '../../scene/theme.ts';
import { BarChart, MOST_BARS } from '../charts/bar-chart.tsx';
import { Segments } from '../shell/segments.tsx';
import { useTheme } from '../shell/theme-choice.ts';
import type { Session } from '../state/session.ts';
import { useSession } from '../state/session.ts';
import { showEvent } from '../timeline/navigation.ts';
import { Answered, Scope, useAnalysis, useTableRequest } from './answer.tsx';
import { bytesColumn, type Column, countColumn, durationColumn } from './columns.ts';
import { Table } from './table.tsx';

const COLUMNS: Column<FileRow>[] = [
  { title: 'File', value: (row) => row.path },
  countColumn('Calls', (row) => row.calls),
  bytesColumn('Read', (row) => row.readBytes),
  bytesColumn('Written', (row) => row.writtenBytes),
  durationColumn('Time', (row) => row.timeNs),
  countColumn('Ranks', (row) => row.rankCount, 'How many ranks used it'),
];

const MEASURES: ['time' | 'bytes', string][] = [
  ['time', 'Time'],
  ['bytes', 'Bytes'],
];

function showLongestCall(session: Session, { longest }: FileRow): void {
  if (longest) showEvent(session, longest, 'fill');
}

function FileChart({ rows, measure }: { rows: FileRow[]; measure: 'time' | 'bytes' }): JSX.Element {
  const session = useSession();
  const { theme } = useTheme();
  const colour = colourOfKind(theme, CallKind.fileIo);
  const sizeOf = (row: FileRow): number => (measure === 'time' ? row.timeNs : row.readBytes + row.writtenBytes);
  const bars = rows
    .toSorted((a, b) => sizeOf(b) - sizeOf(a))
    .slice(0, MOST_BARS)
    .map((row) => ({
      label: row.path.split('/').at(-1) || row.path,
      parts: [{ value: sizeOf(row), colour }],
      hint: row.path,
      onPick: () => showLongestCall(session, row),
    }));
  if (measure === 'time')
    return <BarChart title="Time in each file, over all ranks" format={formatDuration} bars={bars} />;
  return <BarChart title="Bytes read and written" format={formatBytes} bars={bars} />;
}

export function FilesPanel(): JSX.Element {
  const session = useSession();
  const request = useTableRequest();
  const [measure, setMeasure] = useState<'time' | 'bytes'>('time');
  return (
    <Answered asked={useAnalysis('fileTable', request)}>
      {({ rows, fileCount }) => (
        <>
          <Table name="files" columns={COLUMNS} rows={rows} onPick={(row) => showLongestCall(session, row)}>
            <Scope range={request.range} />
            <Segments label="Chart" options={MEASURES} value={measure} onChange={setMeasure} />
            {fileCount > rows.length && (
              <span className="quiet">
                The {formatCount(rows.length)} slowest of {formatCount(fileCount)} files
              </span>
            )}
          </Table>
          {rows.length > 0 ? <FileChart rows={rows} measure={measure} /> : <p className="empty">No file was used.</p>}
        </>
      )}
    </Answered>
  );
}
