import { type Frame, frameOf } from './frame.ts';

/** An index into `Stacks.frames`. */
export type FrameId = number;

/** An index into the stacks of the lane that holds it. */
export type StackId = number;
export const NO_STACK: StackId = 0;

/** A row has 24 bits for its stack. */
const MAX_STACKS = 1 << 24;

/** A tree of call stacks: stack `s` is `frames[frame[s]]`, called from stack `parent[s]`. */
export interface Stacks {
  frames: Frame[];
  frame: FrameId[];
  parent: StackId[];
}

/** Numbers each frame and each stack once. Keep the ids that it gives: looking them up per event is slow. */
export class StackTable {
  readonly stacks: Stacks = { frames: [], frame: [-1], parent: [NO_STACK] };
  private readonly frameIds = new Map<string, FrameId>();
  private readonly stackIds = new Map<number, StackId>();

  frameIdOf(known: Partial<Frame>): FrameId {
    const frame = frameOf(known);
    const key = `${frame.function}\0${frame.file}\0${frame.line}\0${frame.module}\0${frame.address}\0${frame.isRuntime}\0${frame.build}`;
    let id = this.frameIds.get(key);
    if (id === undefined) {
      id = this.stacks.frames.push(frame) - 1;
      this.frameIds.set(key, id);
    }
    return id;
  }

  /** The stack in which `caller` has called `frame`. A full table gives none, since a shortened one would name a wrong line. */
  push(caller: StackId, frame: FrameId): StackId {
    const key = frame * MAX_STACKS + caller;
    let id = this.stackIds.get(key);
    if (id === undefined) {
      if (this.stacks.frame.length === MAX_STACKS) return NO_STACK;
      id = this.stacks.frame.push(frame) - 1;
      this.stacks.parent.push(caller);
      this.stackIds.set(key, id);
    }
    return id;
  }

  /** Frames go outermost first. */
  stackOf(frames: readonly Partial<Frame>[], caller: StackId = NO_STACK): StackId {
    return frames.reduce((stack: StackId, frame) => this.push(stack, this.frameIdOf(frame)), caller);
  }

  /** Takes in the stacks of another `StackTable`, in which callers come first, and gives the new id of each. */
  absorb({ frames, frame, parent }: Stacks): Int32Array {
    const frameIds = frames.map((own) => this.frameIdOf(own));
    const ids = new Int32Array(frame.length);
    for (let stack = 1; stack < ids.length; stack++) ids[stack] = this.push(ids[parent[stack]], frameIds[frame[stack]]);
    return ids;
  }
}

/** Outermost first. */
export function framesOf({ frames, frame, parent }: Stacks, stack: StackId): Frame[] {
  const found: Frame[] = [];
  for (let at = stack; at !== NO_STACK; at = parent[at]) found.push(frames[frame[at]]);
  return found.reverse();
}
