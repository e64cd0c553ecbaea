import type { JSX } from 'react';
import { useStore } from 'zustand';
import { formatDuration } from '../../base/units.ts';
import type { RowMode } from '../../protocol/view.ts';
import { legibleArrows } from '../../scene/arrows.ts';
import { IpcSwitch } from '../counters/ipc-switch.tsx';
import { ClockSwitch } from '../panels/clocks.tsx';
import { Notes } from '../share/notes.tsx';
import { IconButton } from '../shell/icons.tsx';
import { Segments } from '../shell/segments.tsx';
import { report } from '../state/page.ts';
import { useSession, useTrace } from '../state/session.ts';
import { changeView, goBack, goForward, useView } from '../state/view-store.ts';
import { useQuery } from '../use-query.ts';
import { LineUpChip } from './line-up.tsx';
import { changeRows, showAll, zoomTime, zoomToSelection } from './navigation.ts';
import { RankFilter } from './rank-filter.tsx';
import { paintedOf } from './screen.ts';
import { Search } from './search.tsx';

const ROW_MODES: [RowMode, string, string][] = [
  ['flat', 'Flat', 'One bar for each rank'],
  ['auto', 'Auto', 'Threads and call depth where there is room'],
  ['open', 'Open', 'Every thread, depth and counter'],
];

function Moves(): JSX.Element {
  const session = useSession();
  const canGoBack = useView(({ past }) => past.length > 0);
  const canGoForward = useView(({ future }) => future.length > 0);
  return (
    <div className="group">
      <IconButton icon="back" label="Back" shortcut="[" disabled={!canGoBack} onClick={() => goBack(session)} />
      <IconButton
        icon="forward"
        label="Forward"
        shortcut="]"
        disabled={!canGoForward}
        onClick={() => goForward(session)}
      />
      <IconButton icon="minus" label="Zoom out" shortcut="S" onClick={() => zoomTime(session, 2, 0.5)} />
      <IconButton icon="plus" label="Zoom in" shortcut="W" onClick={() => zoomTime(session, 0.5, 0.5)} />
      <IconButton icon="fit" label="Show everything" shortcut="0" onClick={() => showAll(session)} />
    </div>
  );
}

function Picked(): JSX.Element {
  const session = useSession();
  const ruler = useView(({ view }) => view.ruler);
  const markedRanks = useView(({ view }) => view.markedRanks);
  return (
    <>
      {ruler && (
        <div className="chip">
          <button
            type="button"
            title="Zoom to the selected range (F)"
            onClick={() => zoomToSelection(session).catch(report)}
          >
            Zoom to {formatDuration(ruler.toNs - ruler.fromNs)}
          </button>
          <IconButton icon="close" label="Clear the range" onClick={() => changeView(session, { ruler: null })} />
        </div>
      )}
      {markedRanks && (
        <div className="chip">
          <button
            type="button"
            title="Show only these ranks"
            onClick={() => changeView(session, { ranks: markedRanks, markedRanks: '', rowWindow: null })}
          >
            Filter to {/^\d+$/.test(markedRanks) ? 'rank' : 'ranks'} {markedRanks}
          </button>
          <IconButton icon="close" label="Unmark the ranks" onClick={() => changeView(session, { markedRanks: '' })} />
        </div>
      )}
    </>
  );
}

/** Only a trace whose clocks were corrected has two to choose from. */
function Clocks(): JSX.Element | null {
  const isReady = useTrace(({ status }) => status.phase === 'ready');
  const { reply } = useQuery('clocks', isReady ? null : undefined);
  const isRaw = useView(({ view }) => view.clock === 'raw');
  return isRaw || (reply && reply.method !== 'none') ? <ClockSwitch /> : null;
}

function ArrowSwitch(): JSX.Element {
  const session = useSession();
  const showsArrows = useView(({ view }) => view.showsArrows);
  const areTooDense = useStore(
    paintedOf(session),
    ({ picture }) => !!picture?.content.arrows && legibleArrows(picture.viewport, picture.content.arrows) === null,
  );
  return (
    <label className="check" title="Arrows from each send to its receive, shown once they can be told apart (X)">
      <input
        type="checkbox"
        checked={showsArrows}
        onChange={(event) => changeView(session, { showsArrows: event.target.checked })}
      />
      {areTooDense ? 'Arrows (zoom in)' : 'Arrows'}
    </label>
  );
}

export function Toolbar(): JSX.Element {
  const session = useSession();
  const rowMode = useView(({ view }) => view.rowMode);
  return (
    <div className="toolbar">
      <Moves />
      <Search />
      <RankFilter />
      <LineUpChip />
      <Picked />
      <span className="spring" />
      <Notes />
      <IpcSwitch />
      <ArrowSwitch />
      <Clocks />
      <Segments
        label="Rows"
        options={ROW_MODES}
        value={rowMode}
        onChange={(mode) => changeRows(session, { rowMode: mode })}
      />
    </div>
  );
}
