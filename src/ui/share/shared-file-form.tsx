import { type JSX, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../base/errors.ts';
import { formatBytes, formatDuration } from '../../base/units.ts';
import { useSession } from '../state/session.ts';
import { currentView, useView } from '../state/view-store.ts';
import { currentViewport } from '../timeline/screen.ts';
import { useQuery } from '../use-query.ts';
import { saveSharedFile, visiblePart } from './shared-file.ts';
import { SharedNames } from './shared-names.tsx';

const WHOLE = { range: null, ranks: '' };
const LONGEST_RANK_LIST = 40;

export function SharedFileForm({ onSaved }: { onSaved(): void }): JSX.Element {
  const session = useSession();
  const [isPart, setPart] = useState(false);
  const [isAnonymous, setAnonymous] = useState(false);
  const [keptNames, setKeptNames] = useState<string[]>([]);
  const isCompared = useView(({ view }) => view.comparison !== null);
  const notes = useView(({ view }) => view.notes).map(({ text }) => text);
  const ownNames = useQuery('ownNames', isAnonymous ? { notes } : undefined).reply;
  const [work, setWork] = useState<{ writtenBytes?: number; fault?: string }>({});
  const isShown = useRef(true);
  useEffect(
    () => () => {
      isShown.current = false;
    },
    [],
  );
  const viewport = currentViewport(session);
  const part = viewport ? visiblePart(viewport) : WHOLE;
  const partText = [
    part.range && formatDuration(part.range.toNs - part.range.fromNs),
    part.ranks &&
      (part.ranks.length > LONGEST_RANK_LIST ? 'some ranks' : `rank${/\D/.test(part.ranks) ? 's' : ''} ${part.ranks}`),
  ]
    .filter(Boolean)
    .join(' of ');
  const keepGoing = (writtenBytes: number): boolean => {
    setWork({ writtenBytes });
    return isShown.current;
  };
  function save(): void {
    keepGoing(0);
    saveSharedFile(
      session,
      { view: currentView(session), ...(isPart ? part : WHOLE), isAnonymous, keptNames },
      keepGoing,
    ).then(
      () => isShown.current && onSaved(),
      (error) => setWork({ fault: messageOf(error) }),
    );
  }
  return (
    <section className="shared-file" aria-label="One file">
      <strong>One file</strong>
      <p className="quiet">
        The viewer, {isCompared ? 'the compared runs' : 'the trace'} and this view in one page, which opens with no
        network or install.
      </p>
      <label>
        <input
          className="tick"
          type="checkbox"
          disabled={!partText}
          checked={isPart}
          onChange={() => setPart(!isPart)}
        />
        Only what is in view{partText && `: ${partText}`}
      </label>
      <label>
        <input className="tick" type="checkbox" checked={isAnonymous} onChange={() => setAnonymous(!isAnonymous)} />
        Anonymise: replace all text but numbers and the names of MPI, libc and runtimes
      </label>
      {isAnonymous && ownNames && <SharedNames names={ownNames} kept={keptNames} onChange={setKeptNames} />}
      <div className="actions">
        <p className={`spring ${work.fault ? 'fault' : 'quiet'}`} role="status">
          {work.fault ??
            (work.writtenBytes !== undefined && `Writing: ${formatBytes(work.writtenBytes)}. Close this to stop.`)}
        </p>
        <button
          type="button"
          className="button primary"
          data-testid="share-file"
          disabled={work.writtenBytes !== undefined}
          onClick={save}
        >
          Save the file
        </button>
      </div>
    </section>
  );
}
