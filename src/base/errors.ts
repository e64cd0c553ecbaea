/** Bad input or bad usage. Its message is all that the user sees, so it names the file and the cause. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Also true for one that has crossed from another thread, where only the name survives. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === 'InputError';
}

/** Bad input and cancelling end a load; any other failure of a read is damage, and costs only that file's rest. */
export function endsReading(error: unknown): error is Error {
  return isInputError(error) || (error instanceof Error && error.name === 'Cancelled');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
