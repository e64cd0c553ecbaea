/** How much of a file's start is searched for its first times. */
export const ORIGIN_SAMPLE_BYTES = 1 << 17;

const SAMPLE_TIMES = 15;
const KEY = [...'"ts"'].map((letter) => letter.charCodeAt(0));
const decoder = new TextDecoder();

/** A typical early time in whole microseconds, or 0. It is a median, since the very first may be damaged. */
export function originUsOf(start: Uint8Array): number {
  const bytes = start.subarray(0, ORIGIN_SAMPLE_BYTES);
  const timesUs: number[] = [];
  for (let at = 0; at < bytes.length && timesUs.length < SAMPLE_TIMES; at++) {
    if (bytes[at] !== KEY[0] || bytes[at + 1] !== KEY[1] || bytes[at + 2] !== KEY[2] || bytes[at + 3] !== KEY[3])
      continue;
    const digits = /^\s*:\s*"?([\d.]+(?:e\+?\d+)?)[\s",}]/i.exec(decoder.decode(bytes.subarray(at + 4, at + 48)))?.[1];
    const timeUs = Math.floor(Number(digits));
    if (timeUs > 0 && timeUs < 2 ** 62) timesUs.push(timeUs);
  }
  return timesUs.sort((a, b) => a - b)[timesUs.length >> 1] ?? 0;
}
