import type { CounterMode, ProcessRecord } from '../../model/records.ts';
import type { Labels } from './labels.ts';

/** The types of counters that give a level: the peak of resident memory, mallinfo's sizes, and system calls. */
const LEVELS = [
  [45000002, 45000005],
  [46000000, 46000009],
  [65000000, 65000099],
];

/** Extrae resets a counter whenever it reads it. Its merger can add their running totals, as "Absolute" types. */
function modeOf(type: number, label: string): CounterMode | undefined {
  if (LEVELS.some(([first, last]) => type >= first && type <= last)) return undefined;
  const isTotal = /^absolute\b/i.test(label) || (type >= 43000000 && type < 44000000);
  return isTotal ? 'total' : 'count-before';
}

export function setCounterModes(processes: ProcessRecord[], labels: Labels): void {
  const typesByLabel = new Map([...labels.types].map(([type, { label }]) => [label, type]));
  for (const { series, strings } of processes.flatMap(({ lanes }) => lanes)) {
    for (const counter of series.filter(({ kind }) => kind === 'counter')) {
      const label = strings.texts[counter.name];
      counter.mode = modeOf(typesByLabel.get(label) ?? Number(label), label);
    }
  }
}
