/** Storage can be full, or forbidden as in a sandboxed frame; what it would have kept then lasts as long as the page. */
export function withStorage<Result>(use: (storage: Storage) => Result): Result | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
