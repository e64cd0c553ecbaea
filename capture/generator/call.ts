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
}

type Notes = Partial<Pick<Call, 'before' | 'last' | 'after'>>;

/** A name that ends in `*` has a large-count form. */
export function call(name: string, parameters: string, notes: Notes = {}): Call {
  return {
    name: name.replace('*', ''),
    parameters: parameters.split(' ').filter((parameter) => parameter !== ''),
    hasLargeForm: name.endsWith('*'),
    before: notes.before ?? [],
    last: notes.last ?? [],
    after: notes.after ?? [],
  };
}

export const STARTED = 'rl_started(&call, request)';
export const MADE_PERSISTENT = 'rl_made_persistent(&call, request)';
export const OWN_STATUS = 'status = rl_statuses(&call, status, 1)';

export function bytes(count = 'count', datatype = 'datatype'): string {
  return `rl_bytes(rl_count(&call, ${count}), ${datatype})`;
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
