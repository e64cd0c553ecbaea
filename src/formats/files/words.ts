// Known text is compared eight bytes at a time, as doubles. The last word overlaps the one before.

/** Of at least eight bytes. */
export function wordsOf(view: DataView, from: number, to: number): number[] {
  // Starting with a fraction keeps every list of words an array of doubles.
  const words = [0.5];
  for (let at = from; at < to; at += 8) words[(at - from) >> 3] = view.getFloat64(Math.min(at, to - 8), true);
  return words;
}

/** The view must reach to the end of the text. It starts with the end, where like texts differ most often. */
export function hasWordsAt(view: DataView, from: number, length: number, words: number[]): boolean {
  let word = words.length - 1;
  if (view.getFloat64(from + length - 8, true) !== words[word]) return false;
  while (--word >= 0) if (view.getFloat64(from + 8 * word, true) !== words[word]) return false;
  return true;
}
