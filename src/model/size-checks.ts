import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { formatCount } from '../base/units.ts';
import type { ProcessRecord } from './records.ts';

export function checkCount(count: number, what: 'threads' | 'ranks', path: string): void {
  if (count > LIMITS.lanes)
    throw new InputError(`${path}: it has more than ${formatCount(LIMITS.lanes)} ${what}, which is the limit`);
}

/** The clocks of different ranks may lie further apart, since aligning brings them together. */
export function checkSpan({ key, file = key, lanes }: ProcessRecord): void {
  let [fromNs, toNs] = [Infinity, -Infinity];
  for (const lane of lanes) {
    const shiftNs = Number(lane.originNs - lanes[0].originNs);
    [fromNs, toNs] = [Math.min(fromNs, lane.fromNs + shiftNs), Math.max(toNs, lane.toNs + shiftNs)];
  }
  if (toNs - fromNs > LIMITS.spanNs)
    throw new InputError(`${file}: its events span more than 104 days, which is the limit`);
}
