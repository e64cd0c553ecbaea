import { perKey } from '../../base/maps.ts';
import type { FindingKind } from '../../model/findings.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import type { ProcessFacts } from '../../model/records.ts';
import { RecordScanner } from '../json/record-scanner.ts';
import { type RecordListener, RecordStream } from '../json/record-stream.ts';
import { CallDetails } from './calls.ts';
import { Communicators } from './communicators.ts';
import { ABSENT, type Layout, layoutOf, mayFix } from './layout.ts';
import { type FileTimes, ThrottleWatch } from './throttling.ts';

/** Times further than this from the first one are damage. It also keeps nanoseconds exact in a double. */
const MAX_SPAN_US = 9e12;
const MAX_HELD_RECORDS = 1 << 16;
const MAX_SHARED_STRINGS = 1 << 16;

interface Thread {
  lane: LaneWriter;
  throttling: ThrottleWatch;
}

function nanosecondsOf(us: number): number {
  return Math.floor(us * 1000 + 0.5);
}

let shared: RecordScanner<Layout> | undefined;

/** Learning the shapes of records costs more than reading a small file, so files share a scanner while it stays small. */
function sharedScanner(): RecordScanner<Layout> {
  if (!shared || shared.strings.texts.length > MAX_SHARED_STRINGS) {
    let layoutCount = 0;
    shared = new RecordScanner((fields) => layoutOf(fields, layoutCount++), mayFix);
  }
  return shared;
}

/** Turns the records of one `rankNNNNN.trace` into builder calls. */
export class RankFile implements RecordListener {
  readonly stream: RecordStream<Layout>;
  private readonly scanner: RecordScanner<Layout>;
  private readonly details: CallDetails;
  private readonly threadWith = perKey((id: number): Thread => {
    const lane = Object.assign(this.builder.lane(this.process, id), { originNs: BigInt(this.originUs) * 1000n });
    return { lane, throttling: new ThrottleWatch(this.times) };
  });

  private readonly times: FileTimes = { firstStartNs: Infinity, hasThrottling: false };
  private originUs = NaN;
  /** Records at time 0, held until a later one shows whether 0 is a time in this file. */
  private heldRecords: Uint8Array[] = [];
  private step = NaN;
  private hasExited = false;
  private isEmpty = true;

  constructor(
    private readonly builder: PartBuilder,
    private readonly process: ProcessFacts,
    private readonly path: string,
  ) {
    this.scanner = sharedScanner();
    this.stream = new RecordStream(this.scanner, this);
    this.details = new CallDetails(this.scanner, builder.strings, new Communicators(process.communicators));
  }

  onDamage(): void {
    this.isEmpty = false;
    this.report('skipped-records', 'a record is damaged, and was left out');
  }

  onRecord(start: number, end: number): void {
    const { layout, wholes, bytes, wasRepaired } = this.scanner;
    this.isEmpty = false;
    if (layout.start === ABSENT || layout.name === ABSENT) {
      this.report('skipped-records', 'a record has no time or no function, and was left out');
      return;
    }
    if (wasRepaired)
      this.report('repaired-records', 'a record is not valid JSON (TAU does not escape text), and was mended');
    if (!Number.isNaN(this.originUs)) {
      this.writeRecord();
      return;
    }
    const startUs = wholes[layout.start];
    this.heldRecords.push(new Uint8Array(bytes.subarray(start, end)));
    const isUsable = startUs > 0 && startUs <= Number.MAX_SAFE_INTEGER;
    if (isUsable || this.heldRecords.length === MAX_HELD_RECORDS) this.settleOrigin(isUsable ? startUs : 0);
  }

  finish(): void {
    if (this.heldRecords.length > 0) this.settleOrigin(0);
    const { isClosed, isTorn } = this.stream;
    this.process.ending = !isTorn && (isClosed || this.hasExited) ? 'closed' : 'cut';
    if (this.process.ending === 'closed') return;
    if (this.isEmpty) this.builder.damage('truncated-file', 'the file holds no records', { file: this.path }, 0);
    else
      this.report('truncated-file', "the file ends before TAU's exit record, as when a job is killed or still runs", 0);
  }

  private settleOrigin(originUs: number): void {
    this.originUs = originUs;
    for (const record of this.heldRecords) if (this.scanner.scan(record, 0, true) >= 0) this.writeRecord();
    this.heldRecords = [];
  }

  private writeRecord(): void {
    const { scanner } = this;
    const { layout, wholes, fractions } = scanner;
    const form = this.details.form();
    const { type } = form;
    if (type.isExit) {
      this.hasExited = true;
      return;
    }
    const { lane, throttling } = this.threadWith(layout.thread === ABSENT ? 0 : wholes[layout.thread]);
    const sinceOriginUs = wholes[layout.start] - this.originUs;
    const durationUs = layout.duration === ABSENT ? 0 : scanner.numberOf(layout.duration);
    if (!(Math.abs(sinceOriginUs) < MAX_SPAN_US)) {
      lane.offAxis(type.name);
      this.report('suspect-times', 'a time is zero or far from all others; the call is counted, but not drawn');
      return;
    }
    let startNs = sinceOriginUs * 1000 + nanosecondsOf(fractions[layout.start]);
    let endNs = startNs + nanosecondsOf(durationUs);
    if (!(durationUs >= 0 && durationUs < MAX_SPAN_US)) {
      endNs = startNs;
      this.report('suspect-times', 'a duration is negative or wrapped; the call is drawn without one');
    } else if (throttling.isThrottled(type, startNs, endNs, layout.thread !== ABSENT)) {
      startNs = endNs;
      this.report(
        'suspect-times',
        'TAU throttled a function and lost its start times (set TAU_THROTTLE=0); such calls are drawn at their end',
      );
    }
    if (layout.step !== ABSENT && wholes[layout.step] !== this.step) this.enterStep(lane, startNs, wholes[layout.step]);
    lane.call(type.name, startNs, endNs);
    if (layout.calls !== ABSENT && wholes[layout.calls] > 1) lane.repeat(wholes[layout.calls]);
    this.details.write(lane, form);
  }

  private enterStep(lane: LaneWriter, timeNs: number, step: number): void {
    // A caller is written after the calls inside it, and may carry an earlier step.
    if (step < this.step) return;
    if (!Number.isNaN(this.step) || step !== 0) lane.step(timeNs, step);
    this.step = step;
  }

  private report(kind: FindingKind, cause: string, count = 1): void {
    this.builder.damage(kind, cause, { file: this.path, line: this.stream.line }, count);
  }
}
