/** One MPI function to wrap. The notes are C statements, made of the helpers in `src/mpi`. */
export interface Call {
  /** Without `MPI_`. */
  name: string;
  /** As the MPI standard names them, in order. */
  parameters: string[];
  /** It has a large-count form, `NAME_c`. */
  hasLargeForm: boolean;
  /** Recorded before the call is made. */
  before: string[];
  /** Run last before the call, when its entry is already on file. */
  last: string[];
  after: string[];
  /** A local call, which is recorded only if it is faulty or fails. Its notes record nothing. */
  isSilent: boolean;
  /** Follow handles where the notes are not made, as inside a callback: before the call, and after its success. */
  unseenBefore: string[];
  unseenAfter: string[];
}

type Notes = Partial<Pick<Call, 'before' | 'last' | 'after' | 'unseenBefore' | 'unseenAfter'>>;

/** A name that ends in `*` has a large-count form. */
export function call(name: string, parameters: string, notes: Notes = {}): Call {
  return {
    name: name.replace('*', ''),
    parameters: parameters.split(' ').filter((parameter) => parameter !== ''),
    hasLargeForm: name.endsWith('*'),
    before: notes.before ?? [],
    last: notes.last ?? [],
    after: notes.after ?? [],
    isSilent: false,
    unseenBefore: notes.unseenBefore ?? [],
    unseenAfter: notes.unseenAfter ?? [],
  };
}

/** `frees` runs just before the call and `makes` after its success, inside callbacks too. */
export function silentCall(
  name: string,
  parameters: string,
  { checks = [], frees = [], makes = [] }: Partial<Record<'checks' | 'frees' | 'makes', string[]>> = {},
): Call {
  return { ...call(name, parameters, { before: checks, unseenBefore: frees, unseenAfter: makes }), isSilent: true };
}

export const STARTED = 'rl_started(&call, request)';
export const MADE_PERSISTENT = 'rl_made_persistent(&call, request)';
export const OWN_STATUS = 'status = rl_statuses(&call, status, 1)';

/** Checks a buffer, a count and a type, and gives a `struct rl_data`. */
export function data(prefix: '' | 'send' | 'recv' = ''): string {
  const names = `RL_${prefix.toUpperCase() || 'PLAIN'}_NAMES`;
  return `rl_data(&call, ${names}, ${prefix}buf, rl_count(&call, ${prefix}count), ${prefix || 'data'}type)`;
}

export function notNull(parameter: string): string {
  return `rl_check_pointer(&call, "${parameter}", ${parameter})`;
}

export function notNegative(parameter: string): string {
  return `rl_check_count(&call, "${parameter}", rl_count(&call, ${parameter}))`;
}

export function number(parameter: string): string {
  return `rl_note_number(&call, "${parameter}", (int)${parameter})`;
}

export function numbers(parameter: string, count: string): string {
  return `rl_note_numbers(&call, "${parameter}", (int)${count}, ${parameter})`;
}

/** `Send` gives `Isend`. */
export function nonBlockingName(name: string): string {
  return `I${name[0].toLowerCase()}${name.slice(1)}`;
}
