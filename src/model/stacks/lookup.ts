import { firstWhere } from '../../base/search.ts';
import type { CallId, Site } from '../findings.ts';
import { ENDLESS, type Stretch } from '../scan.ts';
import { findRow, type Lane, type Trace } from '../trace.ts';
import { type Frame, functionOf, siteIndexOf } from './frame.ts';
import { decodeSampleBlock, type SampleBlock } from './samples.ts';
import { framesOf } from './stack-table.ts';

export function hasStacks({ lanes }: Trace): boolean {
  return lanes.some(({ stacks }) => stacks.frames.length > 0);
}

export function hasSamples({ lanes }: Trace): boolean {
  return lanes.some(({ samples }) => samples.length > 0);
}

/** The frames that made a call, outermost first; none if the trace does not have them. */
export function stackOfCall(trace: Trace, { lane, row }: CallId): Frame[] {
  const place = findRow(trace, trace.lanes[lane], row);
  return place ? framesOf(trace.lanes[lane].stacks, place.block.stack[place.index]) : [];
}

export function siteOf(rank: number, frames: readonly Frame[]): Site | null {
  const frame = frames[siteIndexOf(frames)];
  return frame ? { rank, function: functionOf(frame), file: frame.file || null, line: frame.line || null } : null;
}

/** The line of the program that made a call. */
export function siteOfCall(trace: Trace, call: CallId): Site | null {
  return siteOf(trace.processes[trace.lanes[call.lane].process].rank, stackOfCall(trace, call));
}

/** The blocks of a lane's samples that touch a stretch of its own time, in time order. */
export function* sampleBlocksOf(trace: Trace, { samples }: Lane, stretch: Stretch = ENDLESS): Generator<SampleBlock> {
  const first = firstWhere(samples, ({ toNs }) => toNs >= stretch.fromNs);
  for (let index = first; index < samples.length && samples[index].fromNs <= stretch.toNs; index++) {
    yield trace.store.read(samples[index].page, decodeSampleBlock);
  }
}
