import type { CallKey, LanePiece } from './rows.ts';
import type { StringId } from './strings.ts';

/** An open call is three numbers on its key's stack. */
const FIELDS = 3;
/** Beyond this many, keys are taken to be ids that do not come again, and their empty stacks are dropped. */
const KEPT_KEYS = 64;

/** The calls of a lane that were entered and not left, by key. */
export class OpenCalls {
  /** Of the call that `pop` took last. */
  chunk = 0;
  row = 0;
  private readonly stacks = new Map<CallKey, number[]>();
  // Most calls are left before another is entered, so the latest waits here, and never comes onto a stack.
  private latestKey: CallKey = 0;
  private latestChunk = -1;
  /** -1 for none. */
  private latestRow = -1;
  private latestName = 0;

  push(key: CallKey, chunk: number, row: number, name: StringId): void {
    if (this.latestRow >= 0) this.stackLatest();
    this.latestKey = key;
    this.latestChunk = chunk;
    this.latestRow = row;
    this.latestName = name;
  }

  /** False when no call with this key is open. */
  pop(key: CallKey): boolean {
    if (this.latestRow >= 0 && key === this.latestKey) {
      this.chunk = this.latestChunk;
      this.row = this.latestRow;
      this.latestRow = -1;
      return true;
    }
    const stack = this.stacks.get(key);
    if (!stack?.length) return false;
    stack.pop();
    this.row = stack.pop() as number;
    this.chunk = stack.pop() as number;
    if (stack.length === 0 && this.stacks.size > KEPT_KEYS) this.stacks.delete(key);
    return true;
  }

  /** The name of the innermost call with this key, or -1. */
  nameOf(key: CallKey): StringId {
    if (this.latestRow >= 0 && key === this.latestKey) return this.latestName;
    const stack = this.stacks.get(key);
    return stack !== undefined && stack.length > 0 ? stack[stack.length - 1] : -1;
  }

  all(): LanePiece['unclosed'] {
    if (this.latestRow >= 0) this.stackLatest();
    return [...this.stacks].flatMap(([key, stack]) =>
      Array.from({ length: stack.length / FIELDS }, (_, i) => ({
        key,
        chunk: stack[FIELDS * i],
        row: stack[FIELDS * i + 1],
      })),
    );
  }

  private stackLatest(): void {
    const stack = this.stacks.get(this.latestKey);
    if (stack) stack.push(this.latestChunk, this.latestRow, this.latestName);
    else this.stacks.set(this.latestKey, [this.latestChunk, this.latestRow, this.latestName]);
    this.latestRow = -1;
  }
}
