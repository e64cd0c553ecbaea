import type { JSX } from 'react';
import { useSession, useTraceInfo } from '../state/session.ts';
import { changeView, useView } from '../state/view-store.ts';

export function IpcSwitch(): JSX.Element | null {
  const session = useSession();
  const showsIpc = useView(({ view }) => view.showsIpc);
  if (!useTraceInfo().lanes.some(({ hasIpc }) => hasIpc)) return null;
  return (
    <label className="check" title="Colour computation by its instructions per cycle">
      <input
        type="checkbox"
        checked={showsIpc}
        onChange={(event) => changeView(session, { showsIpc: event.target.checked })}
      />
      IPC
    </label>
  );
}
