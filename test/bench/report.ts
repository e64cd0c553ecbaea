export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const seconds = (ms: number) => `${(ms / 1000).toFixed(2)} s`;
export const megabytes = (bytes: number) => `${Math.round(bytes / 1e6)} MB`;

/** Prints a figure beside its target. */
export function against(what: string, value: number, bound: 'at least' | 'at most', target: number) {
  const isMet = bound === 'at least' ? value >= target : value <= target;
  console.log(`${what}: ${Number(value.toPrecision(3))} (target: ${bound} ${target}; ${isMet ? 'met' : 'MISSED'})`);
}
