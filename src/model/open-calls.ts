import type { CallKey, LanePiece } from './rows.ts';
import type { StringId } from './strings.ts';

/** An open call is three numbers on its key's stack. */
const FIELDS = 3;
const NO_CALLS: number[] = [];
/** Beyond this many, keys are taken to be ids that do not come again, and their empty stacks are dropped. */
const KEPT_KEYS = 64;

/** The calls of a lane that were entered and not left, by key. */
export class OpenCalls {
  /** Of the call that `pop` took last. */
  chunk = 0;
  row = 0;
  private readonly stacks = new Map<CallKey, number[]>();
  // A leave nearly always has the key of the enter before it.
  private lastKey: CallKey = -1;
  private lastStack = NO_CALLS;

  push(key: CallKey, chunk: number, row: number, name: StringId): void {
    if (this.stackOf(key) === NO_CALLS) {
      this.lastStack = [];
      this.stacks.set(key, this.lastStack);
    }
    this.lastStack.push(chunk, row, name);
  }

  /** False when no call with this key is open. */
  pop(key: CallKey): boolean {
    const stack = this.stackOf(key);
    if (stack.length === 0) return false;
    stack.pop();
    this.row = stack.pop() as number;
    this.chunk = stack.pop() as number;
    if (stack.length === 0 && this.stacks.size > KEPT_KEYS) {
      this.stacks.delete(key);
      this.lastStack = NO_CALLS;
    }
    return true;
  }

  /** The name of the innermost call with this key, or -1. */
  nameOf(key: CallKey): StringId {
    const stack = this.stackOf(key);
    return stack.length > 0 ? stack[stack.length - 1] : -1;
  }

  all(): LanePiece['unclosed'] {
    return [...this.stacks].flatMap(([key, stack]) =>
      Array.from({ length: stack.length / FIELDS }, (_, i) => ({
        key,
        chunk: stack[FIELDS * i],
        row: stack[FIELDS * i + 1],
      })),
    );
  }

  private stackOf(key: CallKey): number[] {
    if (key !== this.lastKey) {
      this.lastKey = key;
      this.lastStack = this.stacks.get(key) ?? NO_CALLS;
    }
    return this.lastStack;
  }
}
