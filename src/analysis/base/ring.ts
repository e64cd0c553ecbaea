/** A queue of items, each with a whole number beside it, that reuses its memory. */
export class Ring<Item> {
  size = 0;
  private items: (Item | null)[] = [null];
  private codes: number[] = [0];
  private head = 0;

  /** Only while it is not empty. */
  get first(): Item {
    return this.items[this.head] as Item;
  }

  get firstCode(): number {
    return this.codes[this.head];
  }

  push(item: Item, code: number): void {
    if (this.size === this.items.length) this.grow();
    const at = (this.head + this.size++) & (this.items.length - 1);
    this.items[at] = item;
    this.codes[at] = code;
  }

  dropFirst(): void {
    this.items[this.head] = null;
    this.head = (this.head + 1) & (this.items.length - 1);
    this.size--;
  }

  private grow(): void {
    const { items, codes, head, size } = this;
    this.items = new Array(4 * size).fill(null);
    this.codes = new Array(4 * size).fill(0);
    for (let index = 0; index < size; index++) {
      this.items[index] = items[(head + index) & (size - 1)];
      this.codes[index] = codes[(head + index) & (size - 1)];
    }
    this.head = 0;
  }
}
