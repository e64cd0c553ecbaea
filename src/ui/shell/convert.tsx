import { type JSX, useRef, useState } from 'react';
import { formatBytes } from '../../base/units.ts';
import { downloadParts } from '../../protocol/convert.ts';
import type { OutputFormat } from '../../protocol/formats.ts';
import { commonClock } from '../../protocol/line-up.ts';
import { download } from '../download.ts';
import { notify, report } from '../state/page.ts';
import type { Session } from '../state/session.ts';
import { infoOf, useSession, useTrace } from '../state/session.ts';
import { currentView } from '../state/view-store.ts';
import { Dialog } from './dialog.tsx';
import { useFormats } from './use-formats.ts';

/** `keepGoing` hears how much is written, and stops the work by giving false. */
async function save(
  session: Session,
  { name: format, ending, mediaType }: OutputFormat,
  keepGoing: (bytes: number) => boolean,
): Promise<void> {
  const { id, leftOut } = await session.query('startConversion', {
    format,
    clock: commonClock(currentView(session).clock),
    asZip: true,
  });
  // A browser can keep blobs on disk, which it cannot do with arrays.
  const parts: Blob[] = [];
  let writtenBytes = 0;
  for await (const { bytes } of downloadParts(session, id)) {
    parts.push(new Blob([bytes]));
    writtenBytes += bytes.length;
    if (!keepGoing(writtenBytes)) return;
  }
  download(new Blob(parts, { type: mediaType }), ending, infoOf(session).title);
  if (leftOut.length > 0) notify(leftOut.join(' '));
}

/** Downloads the whole trace in another format. */
export function Convert(): JSX.Element {
  const session = useSession();
  const isPart = useTrace(({ info }) => info?.isPart);
  const isReady = useTrace(({ status }) => status.phase === 'ready');
  const [isOpen, setOpen] = useState(false);
  const { written } = useFormats(isOpen);
  const [writtenBytes, setWrittenBytes] = useState<number | null>(null);
  const attempts = useRef(0);
  function close(): void {
    attempts.current++;
    setOpen(false);
    setWrittenBytes(null);
  }
  async function start(target: OutputFormat): Promise<void> {
    const attempt = ++attempts.current;
    setWrittenBytes(0);
    await save(session, target, (bytes) => {
      if (attempt === attempts.current) setWrittenBytes(bytes);
      return attempt === attempts.current;
    }).catch(report);
    if (attempt === attempts.current) close();
  }
  return (
    <>
      <button
        type="button"
        className="button plain"
        data-testid="convert"
        title="Download the whole trace in another format"
        disabled={!isReady}
        onClick={() => setOpen(true)}
      >
        Convert
      </button>
      {isOpen && (
        <Dialog title="Convert the trace" onClose={close}>
          <p className="quiet" role="status">
            {writtenBytes === null
              ? `Downloads ${isPart ? 'the part of the run that this file holds' : 'every rank and the whole run'}.`
              : `Writing: ${formatBytes(writtenBytes)}. Close this to stop.`}
          </p>
          <ul className="choices">
            {written.map((target) => (
              <li key={target.name}>
                <button
                  type="button"
                  data-testid={`convert-${target.name}`}
                  disabled={writtenBytes !== null}
                  onClick={() => start(target)}
                >
                  <strong>{target.label}</strong>
                  <span className="quiet">{target.hint}</span>
                </button>
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}
