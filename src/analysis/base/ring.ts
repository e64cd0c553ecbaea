/** A queue of items, each with a whole number beside it, that reuses its memory. */
export class Ring<Item> {
  size = 0;
  /** Items and their numbers take turns, so that both come from memory together. */
  private slots: (Item | number | null)[] = [null, 0];
  private mask = 1;
  private head = 0;

  /** Only while it is not empty. */
  get first(): Item {
    return this.slots[this.head] as Item;
  }

  get firstCode(): number {
    return this.slots[this.head + 1] as number;
  }

  push(item: Item, code: number): void {
    if (2 * this.size > this.mask) this.grow();
    const at = (this.head + 2 * this.size++) & this.mask;
    this.slots[at] = item;
    this.slots[at + 1] = code;
  }

  dropFirst(): void {
    this.slots[this.head] = null;
    // Starting again at the front keeps a short queue within a few cache lines.
    this.head = --this.size === 0 ? 0 : (this.head + 2) & this.mask;
  }

  private grow(): void {
    const { slots, head, mask } = this;
    this.slots = Array.from({ length: 2 * slots.length }, (_, at) => (at <= mask ? slots[(head + at) & mask] : null));
    this.mask = 2 * mask + 1;
    this.head = 0;
  }
}
