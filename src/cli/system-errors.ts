import { getSystemErrorMap } from 'node:util';
import { InputError, isInputError, messageOf } from '../base/errors.ts';

/** `PATH: no such file or directory`, in the system's own words. */
export function fileError(path: string, error: unknown): InputError {
  if (isInputError(error)) return error;
  const words = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return new InputError(`${path}: ${words ?? messageOf(error)}`);
}
