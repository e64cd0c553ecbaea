import { entryOf, perObject } from '../../base/maps.ts';
import { type Arg, ArgCursor, argOffsets, decodeArgs } from '../../model/args.ts';
import type { CallId } from '../../model/findings.ts';
import { blocksOf } from '../../model/scan.ts';
import { findRow, type Lane, type Trace } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';

export function argsOfCall(trace: Trace, { lane, row }: CallId): Arg[] {
  const place = findRow(trace, trace.lanes[lane], row);
  if (!place) return [];
  const { block, index } = place;
  const offsets = argOffsets(block.argLength);
  return decodeArgs(block.args, offsets[index], offsets[index + 1], trace.lanes[lane].strings.texts);
}

export function textOf(args: Arg[], key: string): string | undefined {
  return args.find((arg) => arg.key === key)?.value.toString();
}

export interface CallWithArgs {
  id: CallId;
  name: string;
  startNs: number;
  args: Arg[];
}

/** Thousands of lanes may share one table of strings. */
const keyIdsIn = perObject((_: Lane['strings']) => new Map<string, number>());

/** Visits the MPI calls of a lane that have an argument. Most lanes never name it, and are not read. */
export async function visitCallsWith(
  { trace, pacer, semantics }: Context,
  lane: Lane,
  key: string,
  visit: (call: CallWithArgs) => void,
): Promise<void> {
  const { texts } = lane.strings;
  const keyIds = keyIdsIn(lane.strings);
  const keyId = entryOf(keyIds, key, () => texts.indexOf(key));
  if (keyId < 0) return;
  for (const { block, meta } of blocksOf(trace, lane)) {
    const offsets = argOffsets(block.argLength);
    const cursor = new ArgCursor(block.args, 0);
    for (let index = block.carried; index < block.count; index++) {
      cursor.at = offsets[index];
      for (cursor.key = -1; cursor.at < offsets[index + 1] && cursor.key !== keyId; ) cursor.next();
      const name = lane.nameIds[block.name[index]];
      if (cursor.key !== keyId || semantics[name].verb === '') continue;
      visit({
        id: { lane: lane.index, row: meta.firstRow + index - block.carried },
        name: trace.names[name].text,
        startNs: block.startNs[index],
        args: decodeArgs(block.args, offsets[index], offsets[index + 1], texts),
      });
    }
    if (pacer.isDue()) await pacer.pause();
  }
}
