import type { JSX } from 'react';
import { CallsPanel } from './calls.tsx';
import { ClocksPanel } from './clocks.tsx';
import { FilesPanel } from './files.tsx';
import { FindingsPanel } from './findings.tsx';
import { MarkersPanel } from './markers.tsx';
import { MessagesPanel } from './messages.tsx';
import { RankTimesPanel } from './rank-times.tsx';
import { WaitsPanel } from './waits.tsx';
import { WhereaboutsPanel } from './whereabouts.tsx';

/** The drawer's tabs, in order. */
export const PANELS: { title: string; Panel: () => JSX.Element }[] = [
  { title: 'Findings', Panel: FindingsPanel },
  { title: 'Where ranks are', Panel: WhereaboutsPanel },
  { title: 'Markers', Panel: MarkersPanel },
  { title: 'Calls', Panel: CallsPanel },
  { title: 'Time per rank', Panel: RankTimesPanel },
  { title: 'Waits', Panel: WaitsPanel },
  { title: 'Messages', Panel: MessagesPanel },
  { title: 'Files', Panel: FilesPanel },
  { title: 'Clocks', Panel: ClocksPanel },
];
