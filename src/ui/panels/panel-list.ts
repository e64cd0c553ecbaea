import { createElement, type JSX } from 'react';
import type { TraceInfo } from '../../protocol/info.ts';
import { TABLES } from '../../reports/tables/index.ts';
import { HistogramPanel } from '../counters/histogram-panel.tsx';
import { GpuCollectivesPanel, GpuPanel, GpuStepsPanel } from '../gpu/gpu-panels.tsx';
import { CallsBySitePanel, ProfilePanel, WaitsBySitePanel, WITHOUT_TAB } from '../stacks/stack-panels.tsx';
import { ClocksPanel } from './clocks.tsx';
import { CriticalPathPanel } from './critical-path.tsx';
import { FilesPanel } from './files.tsx';
import { FindingsPanel } from './findings.tsx';
import { MarkersPanel } from './markers.tsx';
import { MatrixPanel } from './matrix.tsx';
import { RankTimesPanel } from './rank-times.tsx';
import { StepsPanel } from './steps.tsx';
import { TablePanel } from './table-panel.tsx';
import { WhereaboutsPanel } from './whereabouts.tsx';

export interface PanelEntry {
  title: string;
  Panel(): JSX.Element;
  appliesTo?(info: TraceInfo): boolean;
}

/** By name: the tables that have a chart. Any other table's panel follows from its spec alone. */
const WITH_CHARTS: Record<string, PanelEntry['Panel'] | undefined> = {
  markers: MarkersPanel,
  calls: CallsBySitePanel,
  gpu: GpuPanel,
  'gpu-steps': GpuStepsPanel,
  'gpu-collectives': GpuCollectivesPanel,
  ranks: RankTimesPanel,
  waits: WaitsBySitePanel,
  'critical-path': CriticalPathPanel,
  steps: StepsPanel,
  matrix: MatrixPanel,
  files: FilesPanel,
  clocks: ClocksPanel,
};

/** The drawer's tabs, in order. */
export const PANELS: PanelEntry[] = [
  { title: 'Findings', Panel: FindingsPanel },
  { title: 'Where ranks are', Panel: WhereaboutsPanel },
  { title: 'Flame graph', Panel: ProfilePanel, appliesTo: ({ hasStacks }) => hasStacks },
  ...TABLES.filter((spec) => !WITHOUT_TAB.has(spec) && !['critical-calls', 'loops'].includes(spec.name)).map(
    (spec) => ({
      title: spec.title,
      appliesTo: spec.appliesTo,
      Panel: WITH_CHARTS[spec.name] ?? (() => createElement(TablePanel, { spec })),
    }),
  ),
  { title: 'Histogram', Panel: HistogramPanel },
];
