import { perObject } from '../../../base/maps.ts';
import { functionOf } from '../../../model/stacks/frame.ts';
import type { Stacks } from '../../../model/stacks/stack-table.ts';

/** By `StackId`: the innermost frame that is the program's own. Texts are empty and lines NaN where there is none. */
export interface CallSites {
  functions: string[];
  files: string[];
  lines: number[];
}

export const callSitesOf = perObject(({ frames, frame, parent }: Stacks): CallSites => {
  const sites: CallSites = { functions: [''], files: [''], lines: [NaN] };
  // A stack's caller always comes before it.
  for (let stack = 1; stack < frame.length; stack++) {
    const [own, caller] = [frames[frame[stack]], parent[stack]];
    sites.functions.push(own.isRuntime ? sites.functions[caller] : functionOf(own));
    sites.files.push(own.isRuntime ? sites.files[caller] : own.file);
    sites.lines.push(own.isRuntime ? sites.lines[caller] : own.line || NaN);
  }
  return sites;
});
