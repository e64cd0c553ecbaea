import type { AnyTableSpec } from '../table-spec.ts';
import { CALLS } from './calls.ts';
import { CLOCKS } from './clocks.ts';
import { CRITICAL_CALLS, CRITICAL_PATH } from './critical-path.ts';
import { FILES } from './files.ts';
import { GPU, GPU_COLLECTIVES, GPU_STEPS } from './gpu.ts';
import { MARKERS } from './markers.ts';
import { MATRIX } from './matrix.ts';
import { BURSTS, EVENTS, MESSAGES } from './paged.ts';
import { RANKS } from './ranks.ts';
import { FUNCTIONS, LAST_STACKS, SITES, STACKS, WAIT_SITES } from './stacks.ts';
import { LOOPS, STEPS } from './steps.ts';
import { WAITS } from './waits.ts';

/** Every table, in the order of the page's tabs. */
// biome-ignore format: one to a line
export const TABLES: AnyTableSpec[] = [
  MARKERS,
  GPU,
  GPU_STEPS,
  GPU_COLLECTIVES,
  CALLS,
  SITES,
  STACKS,
  FUNCTIONS,
  LAST_STACKS,
  RANKS,
  WAITS,
  WAIT_SITES,
  CRITICAL_PATH,
  CRITICAL_CALLS,
  STEPS,
  LOOPS,
  MATRIX,
  FILES,
  CLOCKS,
  BURSTS,
  EVENTS,
  MESSAGES,
];
