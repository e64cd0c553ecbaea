import { median } from '../../base/numbers.ts';
import type { Evidence } from './evidence.ts';
import { OffsetFitter } from './offsets.ts';

/** Crystals differ by parts per million. An estimate beyond this is noise. */
const MAX_DRIFT = 0.02;
/** The share of the evidence's time, at each end, that fixes the offsets there. */
const WINDOW_SHARE = 0.25;

export function withDrift({ collectives, messages }: Evidence, drifts: Float64Array): Evidence {
  const scaled = (process: number, timeNs: number): number => timeNs * (1 + drifts[process]);
  return {
    collectives: collectives.map((spans) =>
      spans.map(({ process, startNs, endNs }) => ({
        process,
        startNs: scaled(process, startNs),
        endNs: scaled(process, endNs),
      })),
    ),
    messages: messages.map(({ sender, sentNs, receiver, arrivedNs }) => ({
      sender,
      sentNs: scaled(sender, sentNs),
      receiver,
      arrivedNs: scaled(receiver, arrivedNs),
    })),
  };
}

function timesByProcess({ collectives, messages }: Evidence, processCount: number): number[][] {
  const times = Array.from({ length: processCount }, (): number[] => []);
  for (const spans of collectives) {
    for (const { process, startNs, endNs } of spans) times[process].push(endNs < Infinity ? endNs : startNs);
  }
  for (const { sender, sentNs, receiver, arrivedNs } of messages) {
    times[sender].push(sentNs);
    times[receiver].push(arrivedNs);
  }
  return times;
}

/** The early and the late part of the evidence. */
function windowsOf(evidence: Evidence, processCount: number): Evidence[] {
  const spans = timesByProcess(evidence, processCount).map((times) => [
    times.reduce((least, time) => Math.min(least, time), Infinity),
    times.reduce((most, time) => Math.max(most, time), -Infinity),
  ]);
  const shareAt = (process: number, timeNs: number): number =>
    (timeNs - spans[process][0]) / (spans[process][1] - spans[process][0]);
  return [0, 1].map((end) => {
    const isNear = (process: number, timeNs: number): boolean =>
      Math.abs(shareAt(process, timeNs) - end) <= WINDOW_SHARE;
    return {
      collectives: evidence.collectives.filter(([{ process, startNs, endNs }]) =>
        isNear(process, endNs < Infinity ? endNs : startNs),
      ),
      messages: evidence.messages.filter(({ receiver, arrivedNs }) => isNear(receiver, arrivedNs)),
    };
  });
}

/** How fast each offset changes between the two ends of the evidence; 0 where that cannot be told. */
export function estimateDrifts(
  evidence: Evidence,
  processCount: number,
  reference: number,
  slackNs: number,
): Float64Array {
  const drifts = new Float64Array(processCount);
  const windows = windowsOf(evidence, processCount);
  const [early, late] = windows.map((window) =>
    new OffsetFitter(window, processCount, reference).fitLoosely(slackNs, 1e10, null),
  );
  if (!early || !late) return drifts;
  const [earlyTimes, lateTimes] = windows.map((window) => timesByProcess(window, processCount));
  return drifts.map((_, process) => {
    const isBounded = [early, late].every(({ lowNs, highNs }) => Number.isFinite(highNs[process] - lowNs[process]));
    const changeNs = late.offsetsNs[process] - early.offsetsNs[process];
    const drift = changeNs / (median(lateTimes[process]) - median(earlyTimes[process]));
    return isBounded && Math.abs(drift) <= MAX_DRIFT ? drift : 0;
  });
}
