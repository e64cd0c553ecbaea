import type { Arg } from '../../model/args.ts';
import { CallKind, isGpuKind, mpiVerbOf } from '../../model/call-kind.ts';
import { forEachCounterInterval, isCounting } from '../../model/counters.ts';
import { OpKind } from '../../model/ops.ts';
import type { Lane, Process } from '../../model/trace.ts';
import type { Source, Writer } from '../writer.ts';
import { argumentsOf, jsonMembers, microseconds } from '../writing/arguments.ts';
import { type Call, distinctCallsOf, type Point, pointsOf } from '../writing/events.ts';
import { encoded, type FileText } from '../writing/text.ts';

const FLOW_PHASES = new Map<number, string>([
  [OpKind.pairedSend, '"cat": "message", "ph": "s"'],
  [OpKind.pairedReceive, '"cat": "message", "ph": "f", "bp": "e"'],
  [OpKind.flowOut, '"cat": "flow", "ph": "s"'],
  [OpKind.flowIn, '"cat": "flow", "ph": "f", "bp": "e"'],
]);

function categoryOf({ name, kind, args }: Call): string {
  const own = args.find(({ key }) => key === 'cat')?.value;
  if (own !== undefined) return String(own);
  if (isGpuKind(kind)) return kind === CallKind.gpuCopy ? 'gpu_memcpy' : 'kernel';
  if (kind === CallKind.region || kind === CallKind.runtime) return kind === CallKind.region ? 'region' : 'runtime';
  return kind === CallKind.fileIo && mpiVerbOf(name) === null ? 'POSIX' : 'MPI';
}

function argsMember(args: Arg[]): string {
  return args.length === 0 ? '' : `, "args": {${jsonMembers(args)}}`;
}

function metadata(name: string, place: string, args: Arg[]): string {
  return `{"name": "${name}", "ph": "M", ${place}${argsMember(args)}}`;
}

/** Viewers bind an arrow to the innermost slice at its time, and the end of a slice is not in it. */
function* flowsOf({ ops, startNs, durationNs }: Call, place: string): Generator<string> {
  for (const { kind, request } of ops) {
    const phase = FLOW_PHASES.get(kind);
    const timeNs = kind === OpKind.pairedReceive ? startNs + Math.max(0, durationNs - 1) : startNs;
    if (phase) yield `{"name": "arrow", ${phase}, "id": ${request}, "ts": ${microseconds(timeNs)}, ${place}}`;
  }
}

function* slicesOf(source: Source, lane: Lane, place: string): Generator<string> {
  const enclosingEndsNs: number[] = [];
  let asyncCount = 0;
  for (const call of distinctCallsOf(source, lane)) {
    const { startNs, durationNs, neverReturned } = call;
    const endNs = neverReturned ? Infinity : startNs + durationNs;
    const args = argumentsOf(source.trace, lane, call).filter(({ key }) => key !== 'cat');
    if (call.count > 1) args.push({ key: 'rankline_calls', value: call.count });
    const head = `{"name": ${JSON.stringify(call.name)}, "cat": ${JSON.stringify(categoryOf(call))}`;
    const start = `"ts": ${microseconds(startNs)}`;
    while ((enclosingEndsNs.at(-1) ?? Infinity) <= startNs) enclosingEndsNs.pop();
    // No `E` is ever written, so a `B` stays open whatever lies around it.
    if (neverReturned || endNs <= (enclosingEndsNs.at(-1) ?? Infinity)) {
      if (!neverReturned) enclosingEndsNs.push(endNs);
      const times = neverReturned ? `"ph": "B", ${start}` : `"ph": "X", ${start}, "dur": ${microseconds(durationNs)}`;
      yield `${head}, ${times}, ${place}${argsMember(args)}}`;
    } else {
      // Perfetto drops a slice that overlaps another of its thread without nesting, unless it is async.
      const id = `"id2": {"local": "${lane.index}.${asyncCount++}"}`;
      yield `${head}, "ph": "b", ${id}, ${start}, ${place}${argsMember(args)}}`;
      yield `${head}, "ph": "e", ${id}, "ts": ${microseconds(startNs + durationNs)}, ${place}}`;
    }
    yield* flowsOf(call, place);
  }
  const endNs = lane.toNs + source.shiftsNs[lane.index];
  if (lane.openCalls.length > 0) yield metadata('rankline_thread_end', `"ts": ${microseconds(endNs)}, ${place}`, []);
}

/** Counters belong to a process, so those of its other threads are told apart by an id. */
function pointRecord({ kind, name, timeNs, value, args }: Point, place: string, counterId: string): string {
  const head = `{"name": ${JSON.stringify(name)}, "ts": ${microseconds(timeNs)}, ${place}`;
  if (kind === 'counter') return `${head}, "ph": "C"${counterId}${argsMember([{ key: 'value', value }])}}`;
  if (kind === 'step') return `${head}, "ph": "i", "s": "t"${argsMember([{ key: 'rankline_step', value }])}}`;
  return `${head}, "ph": "i", "s": "t"${argsMember(Number.isNaN(value) ? args : [{ key: 'value', value }, ...args])}}`;
}

/** A Chrome counter holds its value until the next, so a count is written as a rate, from the start of its interval. */
function* heldPointsOf(source: Source, lane: Lane): Generator<Point> {
  for (const series of lane.series) {
    if (series.mode === undefined) {
      yield* pointsOf(source, { ...lane, series: [series] });
      continue;
    }
    const shiftNs = source.shiftsNs[lane.index];
    const isRate = isCounting(series.mode);
    const name = lane.strings.texts[series.name] + (isRate ? ' per second' : '');
    for (const [index, { fromNs }] of series.blocks.entries()) {
      const toNs = series.blocks[index + 1]?.fromNs ?? Infinity;
      const points: Point[] = [];
      forEachCounterInterval(source.trace, series, { fromNs, toNs }, (startNs, endNs, amount) => {
        const value = isRate ? (1e9 * amount) / (endNs - startNs) : amount;
        const isInPart = endNs + shiftNs > source.stretch.fromNs && startNs + shiftNs < source.stretch.toNs;
        if (startNs >= fromNs && startNs < toNs && isInPart && Number.isFinite(value))
          points.push({ kind: 'counter', name, timeNs: startNs + shiftNs, value, args: [] });
      });
      yield* points;
    }
  }
}

function* recordsOf(source: Source, process: Process, pid: number): Generator<string> {
  const { rank, host, lanes } = process;
  const { worldSize } = source.trace;
  yield metadata('process_name', `"pid": ${pid}`, [
    { key: 'name', value: `rank ${rank}${host ? ` on ${host}` : ''}` },
    { key: 'rankline_rank', value: rank },
    ...(worldSize === null ? [] : [{ key: 'rankline_world_size', value: worldSize }]),
  ]);
  yield metadata('process_sort_index', `"pid": ${pid}`, [{ key: 'sort_index', value: process.index }]);
  const firstCounting = lanes.find(({ series }) => series.some(({ kind }) => kind === 'counter'));
  for (const lane of lanes) {
    // Perfetto wants a tid to be unique in the trace, and keeps 0 for the idle task.
    const place = `"pid": ${pid}, "tid": ${lane.index + 1}`;
    yield metadata('thread_name', place, [{ key: 'name', value: lane.label }]);
    yield* slicesOf(source, lane, place);
    const counterId = lane === firstCounting ? '' : `, "id": ${JSON.stringify(lane.label)}`;
    // PyTorch's steps are its slices of this name, and would otherwise be there twice.
    const hasStepSlices = lane.totals.some(({ name }) => lane.strings.texts[name].startsWith('ProfilerStep#'));
    for (const point of heldPointsOf(source, lane)) {
      if (point.kind !== 'step' || !hasStepSlices) yield pointRecord(point, place, counterId);
    }
  }
}

/** One process for each rank, with the rank as its pid. Times count from the start of the trace. */
function* textOf(source: Source): Generator<FileText> {
  const { processes } = source.trace;
  let sparePid = (processes.at(-1)?.rank ?? 0) + 1;
  let separator = '\n';
  yield { file: '', text: '{"displayTimeUnit": "ns", "otherData": {"generator": "rankline"}, "traceEvents": [' };
  for (const process of source.processes) {
    const pid = processes[process.index - 1]?.rank === process.rank ? sparePid++ : process.rank;
    for (const record of recordsOf(source, process, pid)) {
      yield { file: '', text: separator + record };
      separator = ',\n';
    }
  }
  yield { file: '', text: '\n]}\n' };
}

export const chromeWriter: Writer = {
  name: 'chrome',
  hint: 'For Perfetto and chrome://tracing',
  ending: '-chrome.json',
  mediaType: 'application/json',
  write: (source) => encoded(textOf(source)),
};
