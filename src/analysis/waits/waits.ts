import { grown } from '../../model/columns.ts';

/** A late receiver is in no table, but it explains why its sender was late for others. */
export const WaitKind = { lateSender: 0, collective: 1, lateReceiver: 2 } as const;

// A wait's fields. `VICTIM` waited for `CULPRIT`, both lanes, on the aligned axis.
export const KIND = 0;
export const VICTIM = 1;
export const ROW = 2;
export const CULPRIT = 3;
export const FROM_NS = 4;
export const TO_NS = 5;
export const FIELDS = 6;

/** Waits, back to back. */
export class Waits {
  values = new Float64Array(0);
  /** In values. */
  length = 0;

  /** Empties it, and makes room. */
  start(maxCount: number): void {
    this.length = 0;
    if (maxCount * FIELDS > this.values.length) this.values = grown(this.values, maxCount * FIELDS);
  }

  add(kind: number, victim: number, row: number, culprit: number, fromNs: number, toNs: number): void {
    const { values, length } = this;
    values[length + KIND] = kind;
    values[length + VICTIM] = victim;
    values[length + ROW] = row;
    values[length + CULPRIT] = culprit;
    values[length + FROM_NS] = fromNs;
    values[length + TO_NS] = toNs;
    this.length = length + FIELDS;
  }
}
