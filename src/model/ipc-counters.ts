import { isCounting } from './counters.ts';
import type { Series } from './records.ts';
import type { Lane } from './trace.ts';

/** By PAPI's, perf's and Intel's names, and by Extrae's numbers where the `.pcf` is missing. */
const INSTRUCTIONS = /PAPI_TOT_INS|^(absolute )?(perf::)?(instructions|INST(RUCTIONS?)?_RETIRED)\b|^4[23]000050$/i;
const CYCLES = /PAPI_TOT_CYC|^(absolute )?(perf::)?((cpu-)?cycles|UNHALTED_CORE_CYCLES)\b|^4[23]000059$/i;

export interface IpcCounters {
  instructions: Series;
  cycles: Series;
}

export function ipcCountersOf({ series, strings }: Lane): IpcCounters | null {
  const [instructions, cycles] = [INSTRUCTIONS, CYCLES].map((pattern) =>
    series.find(({ kind, mode, name }) => kind === 'counter' && isCounting(mode) && pattern.test(strings.texts[name])),
  );
  return instructions && cycles ? { instructions, cycles } : null;
}
