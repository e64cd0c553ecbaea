import type { Request } from './track.ts';

const SLOTS = 64;

/** Active requests by id. Adding to and deleting from a Map costs as much as matching, so most stay out of it. */
export class RequestTable {
  private ids: number[] = [];
  private slots: (Request | undefined)[] = [];
  private overflow: Map<number, Request> | null = null;

  set(id: number, request: Request): void {
    const slot = id & (SLOTS - 1);
    while (this.slots.length <= slot) {
      this.ids.push(0);
      this.slots.push(undefined);
    }
    const older = this.slots[slot];
    if (older !== undefined && this.ids[slot] !== id) {
      this.overflow ??= new Map();
      this.overflow.set(this.ids[slot], older);
    }
    this.ids[slot] = id;
    this.slots[slot] = request;
  }

  get(id: number): Request | undefined {
    const slot = id & (SLOTS - 1);
    return (this.ids[slot] === id && this.slots[slot]) || this.overflow?.get(id);
  }

  take(id: number): Request | undefined {
    const slot = id & (SLOTS - 1);
    const request = slot < this.ids.length && this.ids[slot] === id ? this.slots[slot] : undefined;
    if (request !== undefined) {
      this.slots[slot] = undefined;
      return request;
    }
    const older = this.overflow?.get(id);
    this.overflow?.delete(id);
    return older;
  }

  values(): Request[] {
    return [...this.slots.filter((request) => request !== undefined), ...(this.overflow?.values() ?? [])];
  }
}
