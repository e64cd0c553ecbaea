// Extrae's OpenMP types. Since 4.1 it numbers those of GNU OpenMP from 60000, among the numbers that users choose.
import { CallKind } from '../../model/call-kind.ts';
import type { Header } from './header.ts';
import type { Labels } from './labels.ts';

const [FIRST_RENUMBERED, LAST_RENUMBERED] = [60000, 60019];

export const RENUMBERED_CALLS = new Map<number, [string, CallKind]>([
  [60000, ['OpenMP call', CallKind.runtime]],
  [60002, ['OpenMP parallel', CallKind.runtime]],
  [60003, ['OpenMP worksharing', CallKind.runtime]],
  [60004, ['OpenMP synchronization', CallKind.runtime]],
  [60009, ['OpenMP tasking', CallKind.runtime]],
  [60010, ['OpenMP target', CallKind.runtime]],
  [60012, ['OpenMP function', CallKind.region]],
  [60018, ['OpenMP task', CallKind.region]],
]);

export const RENUMBERED_PHASES = new Map([
  [60005, 'OpenMP lock'],
  [60007, 'OpenMP ordered'],
  [60008, 'OpenMP taskgroup'],
]);

export const OPENMP_PHASES = new Map([
  [60000006, 'OpenMP named critical section'],
  [60000007, 'OpenMP critical section'],
  [60000008, 'OpenMP internal lock'],
  [60000009, 'OpenMP lock'],
  [60000025, 'OpenMP taskgroup'],
  [60000029, 'OpenMP taskloop'],
  [60000033, 'OpenMP ordered'],
  [60000034, 'OpenMP target'],
]);

const PHASES_OF_A_LOCK = new Map([
  [3, 'waiting'],
  [6, 'held'],
  [5, 'releasing'],
]);

/** By type and value, for a trace without its .pcf. */
export const LOCK_PHASES = new Map([60000006, 60000007, 60000008, 60000009].map((type) => [type, PHASES_OF_A_LOCK]));

export function isRenumbered(type: number): boolean {
  return type >= FIRST_RENUMBERED && type <= LAST_RENUMBERED;
}

/** Whether those numbers are OpenMP's in this trace. Without labels, only a task with several threads speaks for it. */
export function hasRenumberedOpenMp({ types }: Labels, { threadCounts }: Header): boolean {
  if (types.size === 0) return threadCounts.some((count) => count > 1);
  return [...types].some(([type, { label }]) => isRenumbered(type) && /openmp/i.test(label));
}
