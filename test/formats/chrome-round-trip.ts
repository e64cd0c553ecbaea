import { chromeWriter } from '../../src/formats/chrome/writer.ts';
import { ENDLESS } from '../../src/model/scan.ts';
import type { Trace } from '../../src/model/trace.ts';
import { loadTrace } from '../support/load.ts';

/** Written as Chrome JSON, and read again. */
export function throughChrome(trace: Trace) {
  const shiftsNs = trace.lanes.map(({ shiftNs }) => shiftNs);
  const parts = [
    ...chromeWriter.write({ trace, shiftsNs, originNs: 0n, processes: trace.processes, stretch: ENDLESS }),
  ];
  return loadTrace({ 't.json': Buffer.concat(parts.map(({ bytes }) => bytes)) });
}
