import { type JSX, useState } from 'react';
import type { AnyTableSpec, TableSpec } from '../../reports/table-spec.ts';
import { FUNCTIONS, SITES, STACKS, WAIT_SITES } from '../../reports/tables/stacks.ts';
import { CallsPanel } from '../panels/calls.tsx';
import { TablePanel } from '../panels/table-panel.tsx';
import { WaitsPanel } from '../panels/waits.tsx';
import { Segments } from '../shell/segments.tsx';
import { useTraceInfo } from '../state/session.ts';
import { FlamePanel } from './flame-panel.tsx';

/** These are reached from the panel that they regroup, and have no tab of their own. */
export const WITHOUT_TAB = new Set<AnyTableSpec>([SITES, STACKS, WAIT_SITES, FUNCTIONS]);

/** A panel with a switch to those of the tables that the trace has the facts for. */
function switchable(ownLabel: string, Own: () => JSX.Element, tables: Record<string, TableSpec>): () => JSX.Element {
  return function Switchable() {
    const info = useTraceInfo();
    const [label, setLabel] = useState(ownLabel);
    const others = Object.keys(tables).filter((other) => tables[other].appliesTo?.(info));
    return (
      <>
        {others.length > 0 && (
          <div className="panel-switch">
            <Segments
              label="By"
              options={[ownLabel, ...others].map((text) => [text, text])}
              value={label}
              onChange={setLabel}
            />
          </div>
        )}
        {label === ownLabel ? <Own /> : <TablePanel key={label} spec={tables[label]} />}
      </>
    );
  };
}

export const CallsBySitePanel = switchable('Name', CallsPanel, { Site: SITES, Stack: STACKS });
export const WaitsBySitePanel = switchable('Rank', WaitsPanel, { Site: WAIT_SITES });
export const ProfilePanel = switchable('Stack', FlamePanel, { Function: FUNCTIONS });
