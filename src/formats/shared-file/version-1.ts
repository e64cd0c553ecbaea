// Version 1 did not store which stretch of time a part keeps. But such a file opens on just that range.
import * as z from 'zod/mini';
import type { ProcessRecord } from '../../model/records.ts';
import type { StoredHeader } from './format.ts';

const VIEW = z.object({
  view: z.object({ range: z.object({ fromNs: z.number(), toNs: z.number() }), clock: z.optional(z.string()) }),
});

export function restoreKeptStretches(
  processes: ProcessRecord[],
  { excerpt, findings, view }: Omit<StoredHeader, 'memberLists'>,
): void {
  const isCutInTime = /^This file holds a part of the trace: .*, for .* on\./.test(findings[0]?.message ?? '');
  const code = /view=([\w-]+)/.exec(view)?.[1];
  if (!excerpt || !isCutInTime || !code) return;
  const saved = VIEW.safeParse(JSON.parse(atob(code.replaceAll('-', '+').replaceAll('_', '/')))).data?.view;
  if (!saved) return;
  const isRaw = saved.clock === 'raw';
  for (const { key, lanes, clockBaseNs = 0n } of processes) {
    const { offsetNs, drift } = isRaw ? { offsetNs: 0, drift: 0 } : excerpt.alignment.corrections[Number(key)];
    for (const lane of lanes) {
      const shiftNs = Number(clockBaseNs + lane.originNs - BigInt(excerpt.originNs));
      const ownNs = (axisNs: number): number =>
        (axisNs + excerpt[isRaw ? 'raw' : 'aligned'].startNs - offsetNs) / (1 + drift) - shiftNs;
      lane.kept = { fromNs: ownNs(saved.range.fromNs), toNs: ownNs(saved.range.toNs) };
    }
  }
}
