import type { PartBuilder } from '../../model/part-builder.ts';
import type { CpuReading, FinalStack, ProcessFacts } from '../../model/records.ts';
import type { Frame } from '../../model/stacks/frame.ts';
import { framesOf, type StackId } from '../../model/stacks/stack-table.ts';
import { BadRecord, type Cursor } from './cursor.ts';
import type { Extension, ThreadRecords } from './extensions.ts';
import type { ProcessState } from './process-state.ts';

/** These mirror capture/src/stacks/records.h. */
const StackTag = {
  nativeFrame: 96,
  pythonFrame: 97,
  joinedStack: 98,
  threadId: 99,
  sample: 100,
  finalStack: 101,
  cpuTime: 102,
} as const;
const CAUSES: Record<number, string> = {
  4: 'SIGILL',
  6: 'SIGABRT',
  7: 'SIGBUS',
  8: 'SIGFPE',
  11: 'SIGSEGV',
  255: 'exit',
};

/** Logs numbered from here are the recorder's own, and hold no calls. */
export const FIRST_WATCHER_LOG = 0x80000000;

/** A thread that is seen this long after a fault has survived it, as Julia's and Java's do by design. */
const SURVIVAL_NS = 3e9;

interface Sighting {
  timeNs: number;
  stack: StackId;
  signal: string | null;
}

/** Reads the definitions of stacks, and what the watching thread has noted of the other threads. */
export class StackRecords implements Extension {
  private readonly logOfThread = new Map<number, number>();
  /** By the kernel's thread id: time, stack and weight, one sample after another. */
  private readonly samples = new Map<number, number[]>();
  private readonly sightings = new Map<number, Sighting>();
  private readonly cpuReadings: CpuReading[] = [];
  /** The stacks that start in Python, whose site is a line of the script and never one of the native frames under it. */
  private readonly scripted = new Set<StackId>();
  private originNs = 0n;

  constructor(
    private readonly state: ProcessState,
    private readonly process: ProcessFacts,
    private readonly builder: PartBuilder,
  ) {}

  read(tag: number, { cursor, lane }: ThreadRecords): boolean {
    this.originNs = lane.originNs;
    if (tag >= StackTag.nativeFrame && tag <= StackTag.joinedStack) this.define(tag, cursor);
    else if (tag === StackTag.threadId) this.logOfThread.set(cursor.unsigned(), cursor.unsigned());
    else if (tag === StackTag.sample) this.readSample(cursor);
    else if (tag === StackTag.finalStack) this.readFinalStack(cursor);
    else if (tag === StackTag.cpuTime) this.readCpuTime(cursor);
    else return false;
    return true;
  }

  finish(): void {
    const { builder, process } = this;
    const { stacks } = builder.stacks;
    const hasOwnCode = (stack: StackId): boolean => framesOf(stacks, stack).some(({ isRuntime }) => !isRuntime);
    for (const [tid, samples] of this.samples) {
      // MPI's progress threads would otherwise each get a row.
      if (!this.logOfThread.has(tid) && !samples.some((stack, i) => i % 3 === 1 && hasOwnCode(stack))) continue;
      if (!this.logOfThread.has(tid))
        this.logOfThread.set(tid, Math.max(0, ...this.state.logs, ...this.logOfThread.values()) + 1);
      const lane = builder.lane(process, this.logOfThread.get(tid) as number);
      lane.originNs = this.originNs;
      for (let i = 0; i < samples.length; i += 3) lane.sample(samples[i], samples[i + 1], samples[i + 2]);
    }
    const finalStacks = [...this.sightings].map(
      ([tid, { timeNs, stack, signal }]): FinalStack => ({
        lane: this.logOfThread.get(tid)?.toString() ?? null,
        timeNs,
        frames: framesOf(stacks, stack),
        signal,
      }),
    );
    if (finalStacks.length > 0) process.finalStacks = finalStacks;
    if (this.cpuReadings.length > 0) process.cpuReadings = this.cpuReadings.sort((a, b) => a.timeNs - b.timeNs);
  }

  private stackOf(id: number): StackId {
    return this.state.stackOf(id);
  }

  private define(tag: number, cursor: Cursor): void {
    const { stacks } = this.builder;
    const id = cursor.unsigned();
    const caller = this.stackOf(cursor.unsigned());
    const frames =
      tag === StackTag.joinedStack
        ? framesOf(stacks.stacks, this.stackOf(cursor.unsigned()))
        : [this.readFrame(tag, cursor)];
    const isUnderScript = tag !== StackTag.pythonFrame && this.scripted.has(caller);
    const stack = stacks.stackOf(
      isUnderScript ? frames.map((frame) => ({ ...frame, isRuntime: true })) : frames,
      caller,
    );
    if (isUnderScript || tag === StackTag.pythonFrame) this.scripted.add(stack);
    this.state.defineStack(id, stack);
  }

  private readFrame(tag: number, cursor: Cursor): Partial<Frame> {
    const text = this.state.strings.texts[this.state.stringOf(cursor.unsigned())];
    const cut = text.indexOf(tag === StackTag.pythonFrame ? '\n' : ' ');
    if (cut < 0) throw new BadRecord();
    const [first, rest, number] = [text.slice(0, cut), text.slice(cut + 1), cursor.unsigned()];
    if (tag === StackTag.pythonFrame) return { function: first, file: rest, line: number };
    return { build: first, module: rest, address: number };
  }

  private readTime(cursor: Cursor): number {
    const timeNs = cursor.unsigned();
    if (timeNs > Number.MAX_SAFE_INTEGER) throw new BadRecord();
    return timeNs;
  }

  private readSample(cursor: Cursor): void {
    const tid = cursor.unsigned();
    const samples = this.samples.get(tid) ?? [];
    samples.push(this.readTime(cursor), this.stackOf(cursor.unsigned()), this.readTime(cursor));
    this.samples.set(tid, samples);
  }

  /** The latest stack counts, except that a crash is followed by its handlers, by abort and by the launcher's signal. */
  private readFinalStack(cursor: Cursor): void {
    const [tid, timeNs, stack] = [cursor.unsigned(), this.readTime(cursor), this.stackOf(cursor.unsigned())];
    const signal = CAUSES[cursor.unsigned()] ?? null;
    const earlier = this.sightings.get(tid);
    if (!earlier?.signal || timeNs - earlier.timeNs > SURVIVAL_NS) this.sightings.set(tid, { timeNs, stack, signal });
  }

  private readCpuTime(cursor: Cursor): void {
    const [timeNs, cpuNs, runningNs, readyNs] = [0, 1, 2, 3].map(() => cursor.unsigned());
    const isKnown = runningNs > 0;
    this.cpuReadings.push({ timeNs, cpuNs, runningNs: isKnown ? runningNs : null, readyNs: isKnown ? readyNs : null });
  }
}
