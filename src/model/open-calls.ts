import type { CallKey } from './rows.ts';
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

  push(key: CallKey, chunk: number, row: number, name: StringId): void {
    const stack = this.stacks.get(key);
    if (stack) stack.push(chunk, row, name);
    else this.stacks.set(key, [chunk, row, name]);
  }

  /** False when no call with this key is open. */
  pop(key: CallKey): boolean {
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
    return this.stacks.get(key)?.at(-1) ?? -1;
  }

  all(): { key: CallKey; chunk: number; row: number }[] {
    return [...this.stacks].flatMap(([key, stack]) =>
      Array.from({ length: stack.length / FIELDS }, (_, i) => ({
        key,
        chunk: stack[FIELDS * i],
        row: stack[FIELDS * i + 1],
      })),
    );
  }
}
