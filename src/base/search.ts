/** The first index from `low` on whose value is at least `wanted`, in ascending values. */
export function lowerBound(values: ArrayLike<number>, wanted: number, low = 0, high = values.length): number {
  let from = low;
  let to = high;
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (values[middle] < wanted) from = middle + 1;
    else to = middle;
  }
  return from;
}

/** The first index whose item passes the test, where all that pass follow all that fail. */
export function firstWhere<T>(items: ArrayLike<T>, test: (item: T) => boolean): number {
  let from = 0;
  let to = items.length;
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (test(items[middle])) to = middle;
    else from = middle + 1;
  }
  return from;
}
