import { type Axis, toAxisNs } from '../../model/clock.ts';
import type { CallId } from '../../model/findings.ts';
import { overlapNs, type Scope, type Stretch, stretchOf } from '../../model/scan.ts';
import { describeFrame, type Frame, siteIndexOf } from '../../model/stacks/frame.ts';
import { siteOf } from '../../model/stacks/lookup.ts';
import { framesOf } from '../../model/stacks/stack-table.ts';
import { findRow, type Trace } from '../../model/trace.ts';
import type { WaitSiteRow } from '../../protocol/stacks.ts';
import { locateId } from '../base/context.ts';
import { type WaitLog, waitsIn } from '../waits/wait-log.ts';

/** A call's name and site. There is one object for each, whatever the lane. */
interface Caller {
  name: string;
  site: Frame | undefined;
  text: string;
}

function callerFinder(trace: Trace): (call: CallId) => Caller | undefined {
  const byText = new Map<string, Caller>();
  const byLane = trace.lanes.map(() => new Map<number, Caller>());
  return (call) => {
    const lane = trace.lanes[call.lane];
    const place = lane && findRow(trace, lane, call.row);
    if (!place) return undefined;
    const [stack, nameId] = [place.block.stack[place.index], place.block.name[place.index]];
    const key = stack * lane.strings.texts.length + nameId;
    let caller = byLane[call.lane].get(key);
    if (!caller) {
      const frames = framesOf(lane.stacks, stack);
      const [name, site] = [lane.strings.texts[nameId], frames[siteIndexOf(frames)]];
      const text = site ? `${name} in ${describeFrame(site)}` : name;
      caller = byText.get(`${text}\n${site?.file}`) ?? { name, site, text };
      byText.set(`${text}\n${site?.file}`, caller);
      byLane[call.lane].set(key, caller);
    }
    return caller;
  };
}

interface Sum {
  count: number;
  timeNs: number;
  longest: CallId;
  longestNs: number;
}

/** Sums wait states by the line that waited and the line that ended the wait. The most time first. */
export async function waitSiteTotals(
  trace: Trace,
  scope: Scope,
  waits: WaitLog,
  aligned: Axis,
): Promise<WaitSiteRow[]> {
  const stretches: (Stretch | undefined)[] = [];
  for (const lane of scope.lanes ?? trace.lanes) {
    const { fromNs, toNs } = stretchOf(scope, lane);
    const map = aligned.maps[lane.index];
    stretches[lane.index] = { fromNs: toAxisNs(map, fromNs), toNs: toAxisNs(map, toNs) };
  }
  const callerOf = callerFinder(trace);
  const sums = new Map<Caller, Map<Caller | undefined, Sum>>();
  for (const { call, cause, fromNs, toNs } of waitsIn(waits)) {
    if (scope.pacer.isDue()) await scope.pacer.pause();
    const stretch = stretches[call.lane];
    const timeNs = stretch ? overlapNs(stretch, fromNs, toNs) : 0;
    const waiter = timeNs > 0 && callerOf(call);
    if (!waiter) continue;
    const [byCause, causer] = [sums.get(waiter) ?? new Map(), callerOf(cause)];
    const sum: Sum = byCause.get(causer) ?? { count: 0, timeNs: 0, longest: call, longestNs: 0 };
    if (sum.count++ === 0) sums.set(waiter, byCause.set(causer, sum));
    sum.timeNs += timeNs;
    if (timeNs > sum.longestNs) Object.assign(sum, { longest: call, longestNs: timeNs });
  }
  const rows = [...sums].flatMap(([{ name, site: frame }, byCause]) => {
    const site = siteOf(0, frame ? [frame] : []);
    const place = { name, function: site?.function ?? '', file: site?.file ?? null, line: site?.line ?? null };
    return [...byCause].map(([causer, { count, timeNs, longest }]) => ({
      ...place,
      count,
      timeNs,
      cause: causer?.text ?? '',
      longest: locateId(trace, scope.axis, longest),
    }));
  });
  return rows.sort((a, b) => b.timeNs - a.timeNs);
}
