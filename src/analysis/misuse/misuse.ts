import { entryOf } from '../../base/maps.ts';
import type { Block } from '../../model/block.ts';
import { type Contents, ContentsReader, type Datatype } from '../../model/contents.ts';
import type { Finding } from '../../model/findings.ts';
import type { Strings } from '../../model/strings.ts';
import type { Lane } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';
import type { Leftovers } from '../matching/leftovers.ts';
import type { MatchObserver } from '../matching/matcher.ts';
import type { CollectiveCall, Instance, MessageEnd } from '../matching/requests.ts';
import { errorsFirst } from './cases.ts';
import { CollectiveChecks } from './collectives.ts';
import { failedCallFindings } from './failed-calls.ts';
import { MessageChecks } from './messages.ts';
import { requestLeakFindings } from './request-leaks.ts';

/** Follows a lane's ops in their order, and keeps its place in the block's arguments. */
class LaneContents {
  private row = -1;
  private index = 0;
  private argsAt = 0;
  private firstOp = 0;
  private byOp: (Contents | null)[] = [];

  constructor(private readonly reader: ContentsReader) {}

  at(block: Block, op: number, row: number): Contents | null {
    const { call } = block.ops;
    const index = call[op];
    if (index < block.carried) return null;
    if (row !== this.row || index !== this.index) {
      const isSameBlock = row - index === this.row - this.index && index > this.index;
      if (!isSameBlock) this.index = this.argsAt = 0;
      for (; this.index < index; this.index++) this.argsAt += block.argLength[this.index];
      for (this.firstOp = op; this.firstOp > 0 && call[this.firstOp - 1] === index; ) this.firstOp--;
      this.row = row;
      this.byOp = this.reader.ofCall(block, this.firstOp, this.argsAt);
    }
    return this.byOp[op - this.firstOp] ?? null;
  }
}

/** Finds where the program broke MPI's rules. It watches the matching, and then looks at the calls that failed. */
export class Misuse implements MatchObserver {
  /** Null for a lane that states no datatypes. */
  private readonly lanes: (LaneContents | null)[];
  private readonly messages: MessageChecks;
  private readonly collectives: CollectiveChecks;

  constructor(private readonly context: Context) {
    const datatypes = new Map<string, Datatype | null>();
    const readers = new Map<Strings, ContentsReader>();
    // Where records are missing, the pairs prove nothing.
    const canPair = context.gapReason === null && context.trace.facts.openCalls;
    this.lanes = context.trace.lanes.map(({ strings }) => {
      if (!canPair) return null;
      const reader = entryOf(readers, strings, () => new ContentsReader(strings.texts, datatypes));
      return reader.hasAny ? new LaneContents(reader) : null;
    });
    this.messages = new MessageChecks(context);
    this.collectives = new CollectiveChecks(context);
  }

  posted(end: MessageEnd | CollectiveCall, lane: Lane, block: Block, op: number): void {
    end.contents = this.lanes[lane.index]?.at(block, op, end.posting.row) ?? null;
  }

  matched(send: MessageEnd, receive: MessageEnd): void {
    if (send.contents !== null) this.messages.check(send, receive);
  }

  closed(instance: Instance): void {
    this.collectives.check(instance);
  }

  async findings(leftovers: Leftovers): Promise<Finding[]> {
    const { context, messages } = this;
    const mismatches = [...messages.findings(leftovers), ...this.collectives.findings()];
    const failures = await failedCallFindings(context, (call) => messages.explains(call));
    return errorsFirst([...failures, ...mismatches, ...(await requestLeakFindings(context))]);
  }
}
