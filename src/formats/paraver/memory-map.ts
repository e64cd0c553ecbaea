// What the WebAssembly of the quick way and its TypeScript share. Fields are byte offsets, of i32s unless they end in `Ns`.
import { LIMITS } from '../../base/limits.ts';
import { DIGIT_TABLES_END } from '../wasm/digit-code.ts';
import { BUCKET_BYTES } from '../wasm/text-table-code.ts';
import { WINDOW_BYTES } from '../wasm/window.ts';

/** Addresses. The first four are doubles. `fileShift` leads from an address in the window to a place in the file. */
export const Global = {
  nsPerTick: DIGIT_TABLES_END,
  plainUpToNs: DIGIT_TABLES_END + 8,
  fileShift: DIGIT_TABLES_END + 16,
  messages: DIGIT_TABLES_END + 24,
  mpiCalls: DIGIT_TABLES_END + 28,
  collectives: DIGIT_TABLES_END + 32,
  textsEnd: DIGIT_TABLES_END + 36,
  // Of the line at which the code stopped. `numberCount` is 0 unless it holds only numbers, which are then in `NUMBERS`.
  lines: DIGIT_TABLES_END + 40,
  lineEnd: DIGIT_TABLES_END + 44,
  numberCount: DIGIT_TABLES_END + 48,
  headSlot: DIGIT_TABLES_END + 52,
  tailSlot: DIGIT_TABLES_END + 56,
} as const;

/**
 * Where one lane's rows wait, from `rows` on, until the lane takes them. No row may start after `lastRowAt`.
 * `openAt` is the row of the call that was entered and not left, or 0. A call of `barredKey` may not be entered here.
 * In a lane of states, `lastNs` is the earliest start of the next.
 */
export const Stage = {
  firstNs: 0,
  lastNs: 8,
  rowAt: 16,
  lastRowAt: 20,
  argAt: 24,
  lastArgAt: 28,
  argShift: 32,
  openAt: 36,
  openKey: 40,
  barredKey: 44,
  rows: 64,
} as const;

/** What an event's pairs do: they leave the call of this key if `name` is 0, and else enter one. `bytes` is a double. */
export const Recipe = {
  bytes: 0,
  key: 8,
  name: 12,
  isMpi: 16,
  opType: 20,
  isCollective: 24,
  peer: 28,
  comm: 32,
  hasRequest: 36,
  argBytes: 40,
  args: 48,
} as const;
export const MAX_RECIPE_ARG_BYTES = 80;

export const [HEAD_BUCKET_BITS, TAIL_BUCKET_BITS] = [13, 9];

/** Those of two digits. */
export const QUICK_STATES = 100;
export const MAX_NUMBERS = 1024;
export const MAX_TASKS = Math.min(LIMITS.ranks, 1 << 16);

export const STATE_NAMES = DIGIT_TABLES_END + 64;
export const NUMBERS = STATE_NAMES + 4 * QUICK_STATES;
export const WINDOW = NUMBERS + 8 * MAX_NUMBERS;
/** By task: the stage of its first thread's events. */
export const FIRST_STAGES = WINDOW + WINDOW_BYTES;
export const TAILS = FIRST_STAGES + 4 * MAX_TASKS;
export const RARE_TAILS = TAILS + (BUCKET_BYTES << TAIL_BUCKET_BITS);
export const HEADS = RARE_TAILS + (BUCKET_BYTES << TAIL_BUCKET_BITS);
export const TEXTS = HEADS + (BUCKET_BYTES << HEAD_BUCKET_BITS);
/** Stages and recipes are put here until it is full. */
export const HEAP = TEXTS + (1 << 19);
