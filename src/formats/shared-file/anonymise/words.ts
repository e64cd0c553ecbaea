/** A word with the marks round it taken off. Whatever else it holds, such as dots or slashes, stays part of it. */
export function coreOf(word: string): string {
  return word.replace(/^:?["'`“‘([]*/, '').replace(/('s)?["'`”’)\].,;!?]*:?$/, '');
}
