import { CallKind } from '../../model/call-kind.ts';
import type { CounterMode } from '../../model/records.ts';
import type { Anchor } from './anchor.ts';
import type { GlobalDefinitions } from './global-definitions.ts';
import type { CommLayout } from './layout.ts';
import { counterModeOf } from './metric-modes.ts';

const KINDS_OF_ROLES = new Map<number, CallKind>([
  // Barriers, implicit barriers, waits for tasks, the tracer's own regions, and waits for threads.
  ...[15, 16, 22, 31, 33].map((role): [number, CallKind] => [role, CallKind.runtime]),
  [27, CallKind.fileIo],
  [38, CallKind.fileIo],
]);

/** What reading events needs of the global definitions, with the references followed. All tables go by global id. */
export interface Archive extends Anchor {
  ticksPerSecond: bigint;
  startTicks: bigint;
  strings: Map<number, string>;
  attributeNames: Map<number, string>;
  parameterNames: Map<number, string>;
  regions: Map<number, { name: string; kind: CallKind }>;
  contexts: Map<number, { region: number; parent: number; file: string; line: number }>;
  samplePeriodsNs: Map<number, number>;
  metrics: Map<number, { name: string; scale: number; mode: CounterMode | undefined }[]>;
  comms: Map<number, CommLayout>;
  windowComms: Map<number, number>;
  /** `parent` is the handle of the layer above, such as MPI-IO's above POSIX's. */
  ioHandles: Map<number, { path: string; paradigm: number; parent: number }>;
}

function mapped<From, To>(table: Map<number, From>, change: (entry: From) => To): Map<number, To> {
  return new Map([...table].map(([id, entry]) => [id, change(entry)]));
}

function metricsOf(definitions: GlobalDefinitions): Archive['metrics'] {
  const metrics = mapped(definitions.metricClasses, (members) =>
    members.map((id) => {
      const member = definitions.metricMembers.get(id);
      const name = definitions.textOf(member?.name) || `metric ${id}`;
      const unit = definitions.textOf(member?.unit);
      return {
        name: unit === '' || unit === '#' ? name : `${name} (${unit})`,
        scale: member?.scale ?? 1,
        mode: member && counterModeOf(member.mode),
      };
    }),
  );
  for (const [id, metricClass] of definitions.metricInstances) metrics.set(id, metrics.get(metricClass) ?? []);
  return metrics;
}

export function archiveOf(anchor: Anchor, definitions: GlobalDefinitions, comms: Map<number, CommLayout>): Archive {
  const { ticksPerSecond, startTicks, strings, samplePeriodsNs, windowComms } = definitions;
  const text = (id: number | undefined): string => definitions.textOf(id);
  return {
    ...anchor,
    ticksPerSecond,
    startTicks,
    strings,
    attributeNames: mapped(definitions.attributeNames, text),
    parameterNames: mapped(definitions.parameterNames, text),
    regions: mapped(definitions.regions, ({ name, role }) => ({
      name: text(name),
      kind: KINDS_OF_ROLES.get(role) ?? CallKind.region,
    })),
    contexts: mapped(definitions.contexts, ({ region, source, parent }) => {
      const place = definitions.sourceLocations.get(source);
      return { region, parent, file: text(place?.file), line: Math.max(0, place?.line ?? 0) };
    }),
    samplePeriodsNs,
    metrics: metricsOf(definitions),
    comms,
    windowComms,
    ioHandles: mapped(definitions.ioHandles, ({ name, file, paradigm, parent }) => ({
      path: text(definitions.fileNames.get(file)) || text(name),
      paradigm,
      parent,
    })),
  };
}
