import { type JSX, useState } from 'react';
import { downloadParts } from '../../protocol/convert.ts';
import { download } from '../download.ts';
import { Dialog } from '../shell/dialog.tsx';
import { report } from '../state/page.ts';
import { infoOf, useSession, useTrace } from '../state/session.ts';
import { useQuery } from '../use-query.ts';
import './skeleton.css';

function Sentences({ sentences }: { sentences: string[] }): JSX.Element {
  return (
    <ul>
      {sentences.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
  );
}

function SkeletonDialog({ onClose }: { onClose(): void }): JSX.Element {
  const session = useSession();
  const hasStacks = useTrace(({ info }) => info?.hasStacks);
  const [hasNames, setNames] = useState(false);
  const [isSaving, setSaving] = useState(false);
  const { reply, error, isPending } = useQuery('startSkeleton', { hasNames, asZip: true });
  async function save(id: number): Promise<void> {
    setSaving(true);
    const parts: Blob[] = [];
    for await (const { bytes } of downloadParts(session, id)) parts.push(new Blob([bytes]));
    download(new Blob(parts, { type: 'application/zip' }), '-skeleton.zip', infoOf(session).title);
  }
  return (
    <Dialog title="Skeleton program" className="skeleton-dialog" onClose={onClose}>
      <p className="quiet">
        C that makes this run's calls, with timed gaps for its computation. It holds none of the application's data,
        paths or names, and needs only an MPI compiler.
      </p>
      {reply && <Sentences sentences={reply.facts} />}
      {reply && reply.departures.length > 0 && (
        <>
          <strong>It leaves out or changes</strong>
          <Sentences sentences={reply.departures} />
        </>
      )}
      {hasStacks && !error && (
        <label>
          <input type="checkbox" checked={hasNames} disabled={isSaving} onChange={() => setNames(!hasNames)} />
          Add each call's function and line as a comment
        </label>
      )}
      <div className="actions">
        <p className={`spring ${error ? 'fault' : 'quiet'}`} role="status">
          {error ?? ((isPending || isSaving) && 'Writing…')}
        </p>
        <button
          type="button"
          className="button primary"
          data-testid="save-skeleton"
          disabled={!reply || isPending || isSaving}
          onClick={() => reply && save(reply.id).catch(report).finally(onClose)}
        >
          Download
        </button>
      </div>
    </Dialog>
  );
}

export function SkeletonButton(): JSX.Element {
  const isReady = useTrace(({ status }) => status.phase === 'ready');
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        className="button plain"
        data-testid="skeleton"
        title="Download a C program that behaves as this run did"
        disabled={!isReady}
        onClick={() => setOpen(true)}
      >
        Skeleton
      </button>
      {isOpen && <SkeletonDialog onClose={() => setOpen(false)} />}
    </>
  );
}
