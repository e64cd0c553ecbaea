import { perObject } from '../../../base/maps.ts';
import { toAxisNs } from '../../../model/clock.ts';
import type { CallId } from '../../../model/findings.ts';
import { type CallPlace, findRow, type Lane, type Trace } from '../../../model/trace.ts';
import { type RowSource, textCellsOf } from '../../../protocol/rows/batch.ts';
import type { Diagnosis } from '../../analysis.ts';
import { Field, flightRange, type Message, type MessageLog } from '../../matching/message-log.ts';
import { type Steps, stepAt } from '../../steps/steps.ts';
import type { TableScope } from '../scope.ts';
import { callSitesOf } from './call-sites.ts';
import { nameTextsOf } from './events.ts';
import { lazyRows, numbersBy, once, type RowParts, textsBy } from './lazy-rows.ts';
import { UnreceivedSends } from './unreceived.ts';

/** An unreceived one has no `receive`, and says where it was going. */
type Row = Pick<Message, 'send' | 'sentNs' | 'tag' | 'bytes'> & Partial<Message> & { receiver?: number };

const namesOrNoneOf = perObject((trace: Trace) => ['', ...nameTextsOf(trace)]);
const unreceivedOf = new WeakMap<MessageLog, UnreceivedSends>();

function rowsOf(trace: Trace, { axis }: TableScope, steps: Steps, rows: Row[]): RowSource {
  const count = rows.length;
  const laneOf = (row: number): Lane => trace.lanes[rows[row].send.lane];
  const rankOf = ({ lane }: CallId): number => trace.processes[trace.lanes[lane].process].rank;
  const onAxis = ({ lane }: CallId, ns: number): number => Math.round(toAxisNs(axis.maps[lane], ns)) + 0;
  const placeOf = (id?: CallId): CallPlace | null => (id ? findRow(trace, trace.lanes[id.lane], id.row) : null);
  const nameOf = (id: CallId | undefined, place: CallPlace | null): number =>
    id && place ? 1 + trace.lanes[id.lane].nameIds[place.block.name[place.index]] : 0;
  const senders = once(() => rows.map(({ send }) => placeOf(send)));
  const stackOf = (row: number): number => senders()[row]?.block.stack[senders()[row]?.index ?? 0] ?? 0;
  const by = (numberOf: (row: Row) => number | undefined) => (): Float64Array =>
    numbersBy(count, (row) => numberOf(rows[row]) ?? NaN);
  return lazyRows('messages', count, {
    sender: by(({ send }) => rankOf(send)),
    receiver: by(({ receive, receiver }) => (receive ? rankOf(receive) : receiver)),
    tag: by(({ tag }) => tag),
    bytes: by(({ bytes }) => bytes),
    sentNs: by(({ send, sentNs }) => onAxis(send, sentNs)),
    receivedNs: by(({ receive, receivedNs = NaN }) => receive && onAxis(receive, receivedNs)),
    waitNs: by(({ waitNs = NaN }) => Math.round(waitNs)),
    name: () => textsBy(count, namesOrNoneOf(trace), (row) => nameOf(rows[row].send, senders()[row])),
    receivedBy: () =>
      textsBy(count, namesOrNoneOf(trace), (row) => nameOf(rows[row].receive, placeOf(rows[row].receive))),
    step: () =>
      numbersBy(count, (row) => stepAt(steps.of(trace.processes[laneOf(row).process]), laneOf(row), rows[row].sentNs)),
    function: () => textCellsOf(rows.map((_, row) => callSitesOf(laneOf(row).stacks).functions[stackOf(row)])),
    file: () => textCellsOf(rows.map((_, row) => callSitesOf(laneOf(row).stacks).files[stackOf(row)])),
    line: () => numbersBy(count, (row) => callSitesOf(laneOf(row).stacks).lines[stackOf(row)]),
    '#lane': by(({ send }) => send.lane),
    '#row': by(({ send }) => send.row),
  });
}

function caveatOf({ context: { trace, gapReason } }: Diagnosis): string {
  return [
    trace.facts.sends ? '' : 'This trace does not record every send.',
    trace.facts.receives ? '' : 'A message whose receive is not on record for certain has no receivedNs or waitNs.',
    trace.processes.some(({ gap }) => gap) ? 'The part of the run that the recorder dropped is left out.' : '',
    gapReason ? `Sends and receives may be paired wrongly, because ${gapReason}.` : '',
  ]
    .filter(Boolean)
    .join(' ');
}

/**
 * Thread after thread: the messages that it received, and then those of its own that nobody received. A message counts
 * where it is sent, and if either of its ranks is in the scope.
 */
export async function messageParts(diagnosis: Diagnosis, steps: Steps, scope: TableScope): Promise<RowParts> {
  const { context, matches } = diagnosis;
  const [{ trace }, log, { axis, fromNs, toNs }] = [context, matches.messages, scope];
  const unreceived = unreceivedOf.get(log) ?? (await UnreceivedSends.of(context, log, scope.pacer));
  unreceivedOf.set(log, unreceived);
  const hasLane = new Uint8Array(trace.lanes.length);
  for (const { index } of scope.lanes) hasLane[index] = 1;
  const isInScope = ({ send, sentNs, receive, receiver }: Row): boolean => {
    const atNs = toAxisNs(axis.maps[send.lane], sentNs);
    const hasReceiver = receive ? hasLane[receive.lane] === 1 : scope.hasRank(receiver ?? NaN);
    return atNs >= fromNs && atNs < toNs && (hasLane[send.lane] === 1 || hasReceiver);
  };
  const partRows = (lane: Lane, part: number): Row[] => {
    const pages = log.pagesOfLane[lane.index];
    if (part >= pages.length) {
      return unreceived
        .in(lane, part - pages.length)
        .map(({ row, ...send }) => ({ ...send, send: { lane: lane.index, row } }));
    }
    const page = pages[part];
    const [shortestNs, longestNs] = toNs - fromNs < Infinity ? flightRange(page, axis) : [-Infinity, Infinity];
    const [firstNs, lastNs] = [page.min, page.max].map((ends) =>
      toAxisNs(axis.maps[lane.index], ends[Field.receivedNs]),
    );
    return lastNs - shortestNs < fromNs - 1 || firstNs - longestNs > toNs + 1
      ? []
      : [...log.messagesOn(page, () => true)];
  };
  return {
    lanes: trace.lanes,
    caveat: caveatOf(diagnosis),
    partCount: (lane) => log.pagesOfLane[lane.index].length + (unreceived.has(lane) ? lane.blocks.length : 0),
    partAt(lane, part) {
      const rows = partRows(lane, part).filter(isInScope);
      return rows.length === 0 ? null : { source: rowsOf(trace, scope, steps, rows), isInScope: null };
    },
  };
}
