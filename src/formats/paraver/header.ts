import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { formatCount } from '../../base/units.ts';
import { textOf } from '../files/byte-strings.ts';
import { LineParser, lineEndAt } from '../files/lines.ts';
import type { ByteStream } from '../files/trace-file.ts';

export const HEADER_START = /^\s*#\s*Paraver\b/im;

/** The date, the end time with its unit, the nodes, the number of applications, then the first one's tasks. */
const HEADER = /^#Paraver\([^)]*\):(\d{1,20})(?:_([a-z]+))?:\d+(?:\([^)]*\))?:(\d+):(\d+)\(([^)]*)\)/i;
const NS_PER_UNIT = new Map([
  ['ns', 1],
  ['us', 1e3],
  ['ms', 1e6],
]);
/** Doubles hold whole numbers up to twice this. */
const SAFE_SPAN_NS = 2n ** 52n;

/** What precedes the records. Only application 1 is described. */
export interface Header {
  applicationCount: number;
  nsPerTick: number;
  /** Not 0 only where the times are raw clock readings that are too large for a double. */
  originNs: bigint;
  /** From `originNs`. */
  endNs: number;
  /** By rank. Nodes count from 1. */
  threadCounts: Int32Array;
  nodes: Int32Array;
  /** World ranks, by the trace's communicator id. */
  groups: Map<number, Int32Array>;
  /** The ids of the two groups, by the intercommunicator's id. */
  intercommunicators: Map<number, [number, number]>;
  /** One of Paraver's tools cut or filtered it, so ranks need not hold the same collectives. */
  isExcerpt: boolean;
}

function parseFirstLine(line: string, path: string): Header {
  const match = HEADER.exec(line.replace(/\s+/g, ''));
  if (!match) throw new InputError(`${path}: its #Paraver header line is damaged or incomplete`);
  const [, end, unit = 'us', applications, claimed, list] = match;
  if (Number(claimed) > LIMITS.ranks) {
    throw new InputError(
      `${path}: its header claims ${claimed} tasks; the limit is ${formatCount(LIMITS.ranks)} ranks`,
    );
  }
  const tasks = list.split(',', Number(claimed) + 1);
  if (tasks.length !== Number(claimed)) {
    throw new InputError(`${path}: its header claims ${claimed} tasks, but lists another number of them`);
  }
  const nsPerTick = NS_PER_UNIT.get(unit.toLowerCase()) ?? 1e3;
  const endNs = BigInt(end) * BigInt(nsPerTick);
  const isRawClock = endNs > 2n * SAFE_SPAN_NS && endNs < 2n ** 63n;
  const originNs = isRawClock ? endNs - SAFE_SPAN_NS : 0n;
  return {
    applicationCount: Number(applications),
    nsPerTick,
    originNs,
    endNs: endNs < 2n ** 63n ? Number(endNs - originNs) : 0,
    threadCounts: Int32Array.from(tasks, (task) => Number.parseInt(task, 10)),
    nodes: Int32Array.from(tasks, (task) => Number(task.slice(task.indexOf(':') + 1))),
    groups: new Map(),
    intercommunicators: new Map(),
    isExcerpt: false,
  };
}

class HeaderParser extends LineParser {
  header: Header | undefined;

  protected line(bytes: Uint8Array, from: number): number {
    const end = lineEndAt(bytes, from);
    const text = textOf(bytes.subarray(from, end));
    if (/^\d:/.test(text)) this.stop();
    else if (this.header) this.define(this.header, text);
    else if (HEADER_START.test(text)) this.header = parseFirstLine(text, this.path);
    return end;
  }

  private define(header: Header, text: string): void {
    if (/^#.*:(CUTTER|FILTER|SOFTWARE_COUNTERS|SHIFTER)\b/i.test(text)) header.isExcerpt = true;
    if (!/^[ci]:1:/i.test(text)) return;
    const [id, ...rest] = text.slice(4).split(':').map(Number);
    if (/^i/i.test(text)) {
      header.intercommunicators.set(id, [rest[0], rest[2]]);
      return;
    }
    const tasks = rest.slice(1).filter((task) => task >= 1 && task <= header.nodes.length);
    header.groups.set(
      id,
      Int32Array.from(tasks, (task) => task - 1),
    );
  }
}

export async function readHeader(chunks: ByteStream, path: string): Promise<Header> {
  const parser = new HeaderParser(path);
  await parser.parse(chunks);
  if (!parser.header) throw new InputError(`${path}: it does not start with a #Paraver header line`);
  return parser.header;
}
