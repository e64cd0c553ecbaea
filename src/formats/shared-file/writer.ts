import type { Op } from '../../model/block.ts';
import type { Finding } from '../../model/findings.ts';
import { ENDLESS, type Stretch } from '../../model/scan.ts';
import { frameOf } from '../../model/stacks/frame.ts';
import type { Lane, Process, Trace } from '../../model/trace.ts';
import { Anonymiser } from './anonymise/anonymiser.ts';
import { packJsonLine } from './bytes.ts';
import { MemberLists } from './communicators.ts';
import { LaneCut } from './cut.ts';
import { type Disguise, NO_DISGUISE } from './disguise.ts';
import { EventLine } from './event-lines.ts';
import { Line, SHARED_MARK, SHARED_VERSION, type StoredExcerpt, type StoredHeader } from './format.ts';
import type { Pairing } from './pairing.ts';
import { storedProcess } from './process-line.ts';
import { KeptLane, Renumbering } from './renumbering.ts';

export interface Contents {
  processes: Process[];
  /** Null to keep the processes whole. */
  cut: { stretchOf(lane: Lane): Stretch; pairing: Pairing } | null;
  /** Null to keep all text; else the user's own names that anonymising leaves. */
  keptNames: ReadonlySet<string> | null;
  /** Anonymising goes on from these, and adds to them. */
  aliases?: Map<string, Map<string, string>>;
}

type Described = Omit<StoredHeader, 'lineCount' | 'communicators' | 'memberLists'>;

/** Writes a trace as the lines of a shared file: first `eventLines`, then `headerLine`. */
export class SharedWriter {
  readonly renumbering = new Renumbering();
  readonly disguise: Disguise;
  private readonly memberLists = new MemberLists();
  private lineCount = 0;

  constructor(
    private readonly trace: Trace,
    private readonly contents: Contents,
  ) {
    this.disguise = contents.keptNames ? new Anonymiser(trace, contents.keptNames, contents.aliases) : NO_DISGUISE;
  }

  *eventLines(): Generator<string> {
    yield `${SHARED_MARK} ${SHARED_VERSION}\n`;
    const { disguise, memberLists } = this;
    const cutOf = (lane: Lane): Stretch | null => this.contents.cut?.stretchOf(lane) ?? null;
    for (const [index, process] of this.contents.processes.entries()) {
      this.lineCount++;
      yield packJsonLine(Line.process, storedProcess(process, index, { disguise, memberLists, cutOf }));
      const keptLanes = process.lanes.map((lane) => new KeptLane(lane.index));
      for (const [place, lane] of process.lanes.entries()) {
        for (const line of this.linesOfLane(lane, place, keptLanes[place])) {
          this.lineCount++;
          yield line.packed();
        }
      }
      this.renumbering.addProcess(keptLanes);
    }
  }

  headerLine(described: Described): string {
    const findings = described.findings.map((finding) => this.storedFinding(finding));
    const communicators = this.memberLists.stored(this.trace.communicators, this.disguise);
    const memberLists = this.memberLists.all;
    const excerpt = described.excerpt && this.storedExcerpt(described.excerpt);
    const { lineCount } = this;
    const header: StoredHeader = { ...described, findings, communicators, memberLists, excerpt, lineCount };
    return packJsonLine(Line.header, header);
  }

  private cutOf(lane: Lane): LaneCut {
    return new LaneCut(this.trace, lane, this.contents.cut?.stretchOf(lane) ?? ENDLESS);
  }

  private *linesOfLane(lane: Lane, place: number, kept: KeptLane): Generator<EventLine> {
    const { texts, kinds } = lane.strings;
    const cut = this.cutOf(lane);
    const pairing = this.contents.cut?.pairing;
    const stored = (ops: Op[], row: number, timeNs = NaN): Op[] =>
      pairing ? ops.flatMap((op) => pairing.rewritten(op, { lane: lane.index, row, timeNs }) ?? []) : ops;
    const offAxis = new Map(lane.totals.map(({ name, count }) => [texts[name], { kind: kinds[name], count }]));
    let line = new EventLine(place, lane, this.disguise);
    const takeLine = (): EventLine => {
      const full = line;
      line = new EventLine(place, lane, this.disguise);
      return full;
    };
    let reachesEnd = !pairing && Number.isFinite(lane.toNs);
    for (const call of cut.calls()) {
      line.call(call, stored(call.ops, call.row));
      kept.keepCall(call.row);
      (offAxis.get(call.name) as { count: number }).count -= call.count;
      reachesEnd ||= call.neverReturned;
      if (line.isFull) yield takeLine();
    }
    line.rewind();
    for (const [timeNs, op] of cut.opsWithoutCall()) {
      for (const own of stored([op], -1, timeNs)) line.opWithoutCall(timeNs, own);
      if (line.isFull) yield takeLine();
    }
    for (const [index, series] of lane.series.entries()) {
      for (const [row, point] of cut.points(series)) {
        line.point(point);
        kept.keepPoint(index, row, point.timeNs);
        if (line.isFull) yield takeLine();
      }
    }
    line.rewind();
    for (const [timeNs, stack, weightNs] of cut.samples()) {
      line.sample(timeNs, stack, weightNs);
      if (line.isFull) yield takeLine();
    }
    if (!pairing) for (const [name, { kind, count }] of offAxis) if (count > 0) line.offAxis(name, kind, count);
    if (reachesEnd) line.reach(lane.toNs);
    yield line;
  }

  private storedExcerpt({ foundSteps, alignment, ...excerpt }: StoredExcerpt): StoredExcerpt {
    const disguised = <Part extends { explanation: string }>(part: Part): Part => ({
      ...part,
      explanation: this.disguise.sentence(part.explanation),
    });
    return { ...excerpt, alignment: disguised(alignment), foundSteps: foundSteps && disguised(foundSteps) };
  }

  private storedFinding(finding: Finding): Finding {
    const { disguise, renumbering } = this;
    const { message, evidence, advice, file, calls, sites } = finding;
    return {
      ...finding,
      message: disguise.sentence(message),
      evidence: evidence?.map((line) => disguise.sentence(line)),
      advice: advice && disguise.sentence(advice),
      file: file && disguise.path(file),
      sites: sites?.map((site) => {
        const frame = disguise.frame(frameOf({ function: site.function, file: site.file ?? '' }));
        return { ...site, function: frame.function, file: frame.file || null };
      }),
      calls: calls?.flatMap((call) => renumbering.idOf(call) ?? []),
    };
  }
}
