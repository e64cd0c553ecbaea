import { type JSX, useEffect, useRef, useState } from 'react';
import { parquetOf } from '../../reports/output/parquet.ts';
import { csvOf } from '../../reports/output/text-formats.ts';
import type { TableStream, Watch } from '../../reports/read-table.ts';
import { download } from '../download.ts';
import { Icon } from '../shell/icons.tsx';
import { report } from '../state/page.ts';
import { useTraceInfo } from '../state/session.ts';

const FORMATS = [
  // The byte order mark makes Excel read it as UTF-8.
  { label: 'CSV', ending: 'csv', type: 'text/csv', start: '\ufeff', write: csvOf },
  { label: 'Parquet', ending: 'parquet', type: 'application/vnd.apache.parquet', start: '', write: parquetOf },
];

export function Progress({ share, onStop }: { share: number; onStop(): void }): JSX.Element {
  return (
    <span className="table-progress">
      <progress value={share} aria-label="Progress" />
      <button type="button" className="link" onClick={onStop}>
        Stop
      </button>
    </span>
  );
}

interface DownloadsProps {
  name: string;
  isDisabled: boolean;
  stream(watch: Watch): Promise<TableStream>;
}

/** Saves all rows that pass the filter, not only those that are shown. */
export function TableDownloads({ name, isDisabled, stream }: DownloadsProps): JSX.Element {
  const { title } = useTraceInfo();
  const [share, setShare] = useState<number | null>(null);
  const life = useRef<AbortController>(null);
  useEffect(() => () => life.current?.abort(), []);
  async function save({ ending, type, start, write }: (typeof FORMATS)[number]): Promise<void> {
    life.current = new AbortController();
    // The browser can keep a Blob on disk, unlike a string.
    const parts = [new Blob([start])];
    for await (const piece of write(await stream({ signal: life.current.signal, onProgress: setShare }))) {
      parts.push(new Blob([piece]));
    }
    download(new Blob(parts, { type }), `-${name}.${ending}`, title);
  }
  if (share !== null) return <Progress share={share} onStop={() => life.current?.abort()} />;
  return (
    <>
      {FORMATS.map((format) => (
        <button
          key={format.label}
          type="button"
          className="button"
          title={`Download this table as ${format.label}`}
          disabled={isDisabled}
          onClick={() =>
            save(format)
              .catch(report)
              .finally(() => setShare(null))
          }
        >
          <Icon name="download" />
          {format.label}
        </button>
      ))}
    </>
  );
}
