// The first field of a record.
export const STATE = 1;
export const EVENT = 2;
export const MESSAGE = 3;
const COLLECTIVE = 4;

const MESSAGE_FIELDS = 15;
/** The field at which an event's `type:value` pairs start. */
export const FIRST_PAIR = 6;

/** Whether a record of this kind can have so many fields. */
export function isWhole(kind: number, count: number): boolean {
  if (kind === EVENT) return count > FIRST_PAIR && (count & 1) === 0;
  return count === (kind === STATE ? 8 : kind === MESSAGE ? MESSAGE_FIELDS : kind === COLLECTIVE ? 11 : -1);
}
