import type { Summary } from '../../../src/protocol/summary.ts';
import { type engineOf, told } from './mpi-text.ts';

export const WHOLE = { clock: 'aligned', range: null } as const;
export const MS = 1e6;
export const inMs = (ns: number) => Math.round(ns / MS);

/** By rank: the waiting that it caused and its own, in milliseconds. */
export async function waitsOf(engine: Awaited<ReturnType<typeof engineOf>>) {
  const { rows } = await told(engine.query('waitTable', WHOLE));
  return rows.toSorted((a, b) => a.rank - b.rank).map(({ causedNs, lostNs }) => [inMs(causedNs), inMs(lostNs)]);
}

export function slowFindings({ findings }: Summary) {
  return findings.filter(({ severity }) => severity === 'info').map(({ kind, ranks }) => [kind, ranks] as const);
}
