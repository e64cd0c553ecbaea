// skeleton.c, and the data of each rank.
import { entryOf } from '../../base/maps.ts';
import { formatRanks } from '../../base/units.ts';
import { type Action, type End, placeIn, type RankReplay, ranksOf } from '../replay/actions.ts';
import { isReal } from '../replay/partners.ts';
import type { Phases } from '../replay/phases.ts';
import type { Layout } from '../resize/layout.ts';
import { Routine, type Sequence } from './routine.ts';
import type { Setting } from './statements.ts';

const MAX_BEHAVIOURS = 6;
/** With more call sites than this, the code follows the calls alone. */
const MAX_SITES = 2000;
/** A call with more peers than this takes them from the data. */
const MAX_WRITTEN_PEERS = 8;
const MAX_BUFFERED_BYTES = 2 ** 30;
/** More than any MPI's MPI_BSEND_OVERHEAD. */
const BSEND_OVERHEAD = 256;
const VARIABLES = {
  int: 'count done which comm made freed slot to from tag received_tag bytes room root colour key file calls input',
  'long long': 'region',
  'struct list': 'slots sends receives list flags',
  MPI_Message: 'message',
};
const ROUTINES = ['start', 'step', 'end'];

export interface Replay {
  ranks: RankReplay[];
  phases: Phases;
  layout: Layout;
  fileCount: number;
}

const signed = (number: number): string => (number > 0 ? `+${number}` : String(number));

/** A call's peers are written relative to the rank, unless they are fewer as they are. */
function peerCoder({ ranks, layout }: Replay): (rank: number) => Setting['peerCode'] {
  const keyOf = ({ verb, site }: Action, { isSend }: End): string => `${verb} ${site} ${isSend}`;
  const distanceOf = (rank: number, { group, peer }: End): number => {
    const size = group ? ranksOf(group).length : 1;
    const places = (peer - (group ? placeIn(group, rank) : 0) + size) % size;
    return places > size / 2 ? places - size : places;
  };
  const seen = new Map<string, { peers: Set<number>; distances: Set<number> }>();
  for (const { rank, actions } of layout.kind === 'grid' ? [] : ranks) {
    for (const action of actions) {
      for (const end of (action.named ? [action.named] : (action.ends ?? [])).filter(isReal)) {
        const own = entryOf(seen, keyOf(action, end), () => ({
          peers: new Set<number>(),
          distances: new Set<number>(),
        }));
        own.peers.add(end.peer);
        own.distances.add(distanceOf(rank, end));
      }
    }
  }
  return (rank) => (action, end) => {
    if (layout.kind === 'grid') return `neighbour(${end.offset?.map(signed).join(', ')})`;
    if (layout.kind === 'workers') return '0';
    const { peers, distances } = seen.get(keyOf(action, end)) ?? {};
    if (!peers || !distances || Math.min(peers.size, distances.size) > MAX_WRITTEN_PEERS) return null;
    return distances.size < peers.size ? `ahead($comm, ${signed(distanceOf(rank, end))})` : String(end.peer);
  };
}

function regionsOf(ranks: RankReplay[]): Setting['regions'] {
  const regions: Setting['regions'] = new Map();
  for (const { actions } of ranks) {
    const moved = new Map<string, number>();
    for (const { verb, file } of actions) {
      if (!file || !verb.startsWith('File_')) continue;
      const bytes = (moved.get(`${file.id} ${file.isWrite}`) ?? 0) + file.bytes;
      moved.set(`${file.id} ${file.isWrite}`, bytes);
      const region = regions.get(file.id);
      regions.set(file.id, {
        bytes: Math.max(bytes, region?.bytes ?? 0),
        isRead: region?.isRead || verb.includes('read'),
      });
    }
  }
  return regions;
}

/** By rank, a number that it shares with those whose communication calls first come in the same order. */
function behavioursOf({ phases, layout }: Replay): number[] {
  const numbers = new Map<string, number>();
  return phases.byRank.map((own, rank) => {
    const calls = (phases.stepCount > 0 ? own.slice(1, -1) : own)
      .flat()
      .filter(({ ends, collective }) => ends ?? collective);
    const key =
      layout.kind === 'workers' && rank === 0
        ? 'master'
        : [...new Set(calls.map(({ verb, site }) => `${verb} ${site}`))].join();
    if (!numbers.has(key)) numbers.set(key, Math.min(numbers.size, MAX_BEHAVIOURS - 1));
    return numbers.get(key) as number;
  });
}

export function sizesSentence({ ranks, layout }: Replay): string {
  if (layout.kind === 'fixed')
    return `It runs only on ${ranks.length} rank${ranks.length > 1 ? 's' : ''}, because ${layout.reason}.`;
  if (layout.kind === 'workers')
    return 'It runs on 2 or more ranks: rank 0 is the master, and each other rank plays one of the recorded workers, so the work grows with the ranks.';
  const extents = layout.dimensions.map(({ extent, least, stride }) =>
    stride === 0 ? `${extent}` : `${least}, ${least + stride}, ${least + 2 * stride}, ...`,
  );
  if (extents.length > 1)
    return `It runs on a grid of (${extents.join(') by (')}) ranks; it was recorded on ${layout.dimensions.map(({ extent }) => extent).join(' by ')}.`;
  return `It runs on ${extents[0]} ranks, as a ${layout.dimensions[0].isPeriodic ? 'ring' : 'line'}; it was recorded on ${ranks.length}.`;
}

export function writtenBytesOf(actions: Action[]): number {
  return actions.reduce((sum, { file }) => sum + (file?.isWrite ? file.bytes : 0), 0);
}

/** Enough for all buffered sends to be under way at once, and to spare for more steps or workers. */
function bsendBufferBytes(actions: Action[]): number {
  const buffered = actions.flatMap(({ verb, ends = [] }) =>
    ends.filter(({ request }) => /^I?bsend/i.test(request?.maker?.verb ?? verb)),
  );
  const bytes = buffered.reduce((sum, end) => sum + end.bytes + BSEND_OVERHEAD, 0);
  return bytes > 0 ? Math.min(MAX_BUFFERED_BYTES, 4 * bytes + 2 ** 24) : 0;
}

export class Program {
  private readonly behaviours: number[];
  private readonly sequences: Sequence[][];
  /** By behaviour: its start, step and end. */
  private readonly routines: Routine[][] = [];

  constructor(
    private readonly replay: Replay,
    hasNames: boolean,
  ) {
    const { ranks, phases, layout } = replay;
    const [peerCodeOf, regions] = [peerCoder(replay), regionsOf(ranks)];
    const hasSites =
      new Set(ranks.flatMap(({ actions }) => [...new Set(actions.map(({ site }) => site))])).size <= MAX_SITES;
    this.behaviours = behavioursOf(replay);
    this.sequences = phases.byRank.map((own, rank) => {
      const setting = {
        rank,
        regions,
        peerCode: peerCodeOf(rank),
        isMaster: layout.kind === 'workers' && rank === 0,
        isGrid: layout.kind === 'grid',
      };
      return own.map((actions) => ({ actions, setting }));
    });
    for (const behaviour of new Set(this.behaviours)) {
      const own = this.sequences.filter((_, rank) => this.behaviours[rank] === behaviour);
      const parts = [
        own.map((all) => all[0]),
        own.flatMap((all) => all.slice(1, -1)),
        own.map((all) => all[all.length - 1]),
      ];
      this.routines.push(parts.map((sequences) => new Routine(sequences, hasSites, hasNames)));
    }
  }

  code(): string {
    const { layout, ranks } = this.replay;
    const isShared = this.routines.length === 1;
    const functions = this.routines
      .flatMap((routines, behaviour) => [
        ...(isShared
          ? []
          : [
              `/* Ranks ${formatRanks(
                [...this.behaviours.keys()].filter((rank) => this.behaviours[rank] === behaviour),
                12,
              )} */\n`,
            ]),
        ...routines.map((routine, part) =>
          [`static void ${ROUTINES[part]}${isShared ? '' : `_${behaviour}`}(void) {`, ...routine.code(), '}\n'].join(
            '\n',
          ),
        ),
      ])
      .join('\n');
    const words = new Set(functions.replace(/\/\*.*?\*\//g, '').match(/(?<![.\w])\w+/g));
    const variables = Object.entries(VARIABLES).flatMap(([type, names]) => {
      const used = names.split(' ').filter((name) => words.has(name));
      return used.length > 0 ? `static ${type} ${used.join(', ')};\n` : [];
    });
    const dimensions =
      layout.kind === 'grid'
        ? layout.dimensions.map(
            ({ extent, isPeriodic, least, stride }) => `{${extent}, ${Number(isPeriodic)}, ${least}, ${stride}}`,
          )
        : [];
    const tables = isShared
      ? []
      : ROUTINES.map(
          (name) =>
            `static void (*const ${name}[])(void) = {${this.routines.map((_, i) => `${name}_${i}`).join(', ')}};\n`,
        );
    const [start, step, end] = ROUTINES.map((name) => `${name}${isShared ? '' : '[behaviour]'}();`);
    return `/* The calls of a recorded run. compute() passes the time that the run spent between two calls. That time, and
   whatever differs between steps or ranks, is read with next() from the rank's file in the folder data. */
#include "support.h"

static const struct layout LAYOUT = {
    ${ranks.length}, ${layout.kind.toUpperCase()}, "${sizesSentence(this.replay)}",
    ${dimensions.length}, {${dimensions.join(', ') || '{0}'}},
};

${variables.join('')}
${functions}
${tables.join('')}${isShared ? '' : '\n'}int main(int argc, char **argv) {
  set_up(&argc, &argv, &LAYOUT);
  ${start}
  while (next_step()) ${step}
  ${end}
  return finish();
}
`;
  }

  /** For each rank, the lines of its data file. */
  *data(): Generator<[rank: number, lines: Iterable<string>]> {
    const { ranks, phases, fileCount } = this.replay;
    const { isRepeatable, stepCount, byRank } = phases;
    const written = [false, true].map((repeats) =>
      byRank.reduce(
        (sum, own) =>
          sum + writtenBytesOf(own.filter((_, phase) => (isRepeatable[phase - 1] === true) === repeats).flat()),
        0,
      ),
    );
    const repeatableCount = isRepeatable.filter(Boolean).length;
    for (const { rank, actions, staysForever } of ranks) {
      const comms = actions.reduce((most, { newComm = 1 }) => Math.max(most, newComm), 1) + 1;
      const facts = [
        this.behaviours[rank],
        Number(staysForever),
        stepCount,
        repeatableCount,
        comms,
        bsendBufferBytes(actions),
        fileCount,
        ...written,
      ];
      yield [rank, this.linesOf(rank, facts)];
    }
  }

  private *linesOf(rank: number, facts: number[]): Generator<string> {
    const [start, step, end] = this.routines[this.behaviours[rank]];
    const own = this.sequences[rank];
    yield '# behaviour, never finalizes, steps, repeatable steps, communicators, MPI_Bsend buffer, files, bytes written once, and in repeatable steps\n';
    yield `${facts.join(' ')}\n# start; times are in nanoseconds\n${start.data(own[0]).join(' ')}\n# steps, each after 1 if it is repeatable\n`;
    for (const [at, isRepeatable] of this.replay.phases.isRepeatable.entries())
      yield `${Number(isRepeatable)} ${step.data(own[at + 1]).join(' ')}\n`;
    yield `# end\n${end.data(own[own.length - 1]).join(' ')}\n`;
  }
}
