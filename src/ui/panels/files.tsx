import { type JSX, useState } from 'react';
import { formatBytes, formatDuration } from '../../base/units.ts';
import type { FileRow } from '../../protocol/tables.ts';
import { CallKind } from '../../protocol/vocabulary.ts';
import { FILES } from '../../reports/tables/files.ts';
import { colourOfKind } from '../../scene/theme.ts';
import { BarChart, MOST_BARS } from '../charts/bar-chart.tsx';
import { Segments } from '../shell/segments.tsx';
import { useTheme } from '../shell/theme-choice.ts';
import { TablePanel } from './table-panel.tsx';

const MEASURES: ['time' | 'bytes', string][] = [
  ['time', 'Time'],
  ['bytes', 'Bytes'],
];

export function FilesPanel(): JSX.Element {
  const colour = colourOfKind(useTheme().theme, CallKind.fileIo);
  const [measure, setMeasure] = useState<'time' | 'bytes'>('time');
  const sizeOf = (row: FileRow): number => (measure === 'time' ? row.timeNs : row.readBytes + row.writtenBytes);
  return (
    <TablePanel
      spec={FILES}
      remarks={() => <Segments label="Chart" options={MEASURES} value={measure} onChange={setMeasure} />}
    >
      {({ rows, pick }) => (
        <BarChart
          title={measure === 'time' ? 'Time in each file, over all ranks' : 'Bytes read and written'}
          format={measure === 'time' ? formatDuration : formatBytes}
          bars={rows
            .toSorted((a, b) => sizeOf(b) - sizeOf(a))
            .slice(0, MOST_BARS)
            .map((row) => ({
              label: row.path.split('/').at(-1) || row.path,
              parts: [{ value: sizeOf(row), colour }],
              hint: row.path,
              onPick: () => pick(row),
            }))}
        />
      )}
    </TablePanel>
  );
}
