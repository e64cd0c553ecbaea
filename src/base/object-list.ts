/** An empty list for a hot loop. A plain `[]` changes its kind at the first push, which throws the loop's code away. */
export function objectList<Item extends object>(): Item[] {
  const list: (Item | null)[] = [null];
  list.pop();
  return list as Item[];
}
