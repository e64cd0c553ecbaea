import type { JSX } from 'react';
import { formatBytes } from '../../base/units.ts';
import { cancelOpening } from '../state/opening.ts';
import { notify, usePage } from '../state/page.ts';
import type { Session } from '../state/session.ts';
import { useTraceOf } from '../state/session.ts';
import { Icon, IconButton } from './icons.tsx';

function Progress({ loading }: { loading: Session | null }): JSX.Element {
  const progress = useTraceOf(loading, ({ status }) => status.progress);
  const share = progress?.totalBytes ? progress.readBytes / progress.totalBytes : undefined;
  let text = 'Looking at the files';
  if (progress && share !== undefined)
    text =
      share < 1
        ? `Read ${formatBytes(progress.readBytes)} of ${formatBytes(progress.totalBytes)}`
        : 'Lining up the ranks';
  return (
    <div className="card notice progress">
      <span>{text}</span>
      <progress aria-label="Reading the trace" value={share ?? 0} />
      <button type="button" className="button" onClick={cancelOpening}>
        Cancel
      </button>
    </div>
  );
}

export function Notices(): JSX.Element {
  const { shown, loading, isOpening, refusal, notice } = usePage();
  const isDisconnected = useTraceOf(shown, ({ isDisconnected, status }) => isDisconnected || status.isOffline);
  return (
    <div className="notices">
      {isOpening && <Progress loading={loading} />}
      {refusal !== null && (
        <div className="card notice" role="alert">
          <Icon name="error" />
          <p>
            <strong>This could not be opened.</strong>
            <br />
            {refusal}
          </p>
          <IconButton icon="close" label="Dismiss" onClick={() => usePage.setState({ refusal: null })} />
        </div>
      )}
      {isDisconnected && (
        <div className="card notice" role="alert">
          <Icon name="warning" />
          <p>Connection lost. Trying again…</p>
        </div>
      )}
      {notice !== null && !isDisconnected && (
        <div className="card notice" role="status">
          <Icon name="info" />
          <p>{notice}</p>
          <IconButton icon="close" label="Dismiss" onClick={() => notify(null)} />
        </div>
      )}
    </div>
  );
}
