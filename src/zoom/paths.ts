import type { Calls } from '../model/block.ts';
import { BLOCK_CAPACITY } from '../model/seal/block-builder.ts';
import type { Paths } from './summary-page.ts';

const ofCall = new Int32Array(BLOCK_CAPACITY);
const pathName = new Int32Array(BLOCK_CAPACITY);
const pathDepth = new Int32Array(BLOCK_CAPACITY);
const pathCaller = new Int32Array(BLOCK_CAPACITY);

export interface NumberedPaths {
  ofCall: Int32Array;
  paths: Record<keyof Paths, Int32Array>;
}

/** Numbers the call paths of a block. The columns are scratch space, which the next block takes over. */
export function numberPaths({ name: names, depth, enclosing, count }: Calls, hasCallers: boolean): NumberedPaths {
  const known = new Map<number, number>();

  for (let i = 0; i < count; i++) {
    const name = names[i];
    const caller = hasCallers && enclosing[i] !== 0 ? ofCall[enclosing[i] - 1] : -1;
    const key = name * 0x4000 + caller + 1;
    const path = known.get(key) ?? known.size;
    if (path === known.size) {
      known.set(key, path);
      pathName[path] = name;
      pathCaller[path] = caller;
      pathDepth[path] = depth[i];
    }
    ofCall[i] = path;
  }
  const used = (column: Int32Array): Int32Array => column.subarray(0, known.size);
  return { ofCall, paths: { name: used(pathName), depth: used(pathDepth), caller: used(pathCaller) } };
}
