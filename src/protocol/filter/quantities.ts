import { parseDuration } from '../../base/units.ts';
import type { ColumnType } from '../rows/batch.ts';

const QUANTITY = /^(-?)((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(\D*)$/i;

/** `kB` counts in thousands, and `KiB` and a bare `K` in 1,024s. */
function bytesPer(unit: string): number {
  const match = /^(?:([kmgt])(ib|b|)|b)$/i.exec(unit);
  if (!match?.[1]) return match ? 1 : NaN;
  return (match[2].toLowerCase() === 'b' ? 1000 : 1024) ** ' kmgt'.indexOf(match[1].toLowerCase());
}

function sizeOf(digits: string, unit: string, type: ColumnType): number {
  if (unit === '') return Number(digits);
  // Rounding takes off the error of a product such as 4.35 * 1000, which `==` would notice.
  if (type === 'bytes') return Number((Number(digits) * bytesPer(unit)).toPrecision(15));
  if (type === 'share' && unit === '%') return Number(digits) / 100;
  try {
    return type === 'duration' || type === 'instant' ? parseDuration(digits + unit) : NaN;
  } catch {
    return NaN;
  }
}

/** A number with a unit that suits the column, or with none; NaN for anything else. */
export function quantityOf(text: string, type: ColumnType): number {
  const match = QUANTITY.exec(text.trim());
  return match ? (match[1] ? -1 : 1) * sizeOf(match[2], match[3], type) : NaN;
}

/** The ends of `0-3`, `1ms-2ms` or `1-2ms`, or of a single value. */
export function rangeOf(text: string, type: ColumnType): [number, number] {
  const [, low = text, high = text] = /^(.+?)(?<![\d.]e)[-–](.+)$/i.exec(text) ?? [];
  const sharedUnit = /[\d.]$/.test(low) ? (QUANTITY.exec(high)?.[3] ?? '') : '';
  return [quantityOf(low + sharedUnit, type), quantityOf(high, type)];
}

export function exampleOf(type: ColumnType): string {
  if (type === 'duration' || type === 'instant') return 'a time, like 2ms or 1.5s';
  if (type === 'bytes') return 'a size, like 4096 or 1MiB';
  return type === 'share' ? 'a share, like 0.5 or 50%' : 'a number';
}

export function isUnit(text: string, type: ColumnType): boolean {
  return /^\D+$/.test(text) && sizeOf('1', text, type) > 0;
}
