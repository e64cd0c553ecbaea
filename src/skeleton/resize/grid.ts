// Recognises a ring or a grid of ranks, and finds on which other sizes of it the same actions come to an end.
//
// A rank of the new grid plays the recorded rank in the like place: edges play edges, and inner ranks play inner ranks,
// even and odd in turn. Its peers lie in the same directions. Whether that works is not reasoned about but tried, by a
// dry run of a few sizes in each dimension.
import { append } from '../../base/maps.ts';
import { NULL_PEER } from '../../model/ops.ts';
import type { Action, End } from '../replay/actions.ts';
import { runsThrough } from '../replay/dry-run.ts';
import { isReal } from '../replay/partners.ts';
import type { Phases } from '../replay/phases.ts';

const TRIED_EXTENTS = [2, 3, 4, 5, 6, 7];
const MAX_TRIED_ACTIONS = 4e5;

export interface Dimension {
  extent: number;
  isPeriodic: boolean;
  /** It may also have `least`, `least + stride`, and so on. A stride of 0 allows no other extent. */
  least: number;
  stride: number;
}

/** The recorded coordinate that one of a new extent plays. The skeleton's C does the same. */
function modelCoordinate(coordinate: number, extent: number, recorded: number): number {
  if (extent === recorded) return coordinate;
  if (recorded <= 2) return coordinate % recorded;
  if (coordinate === 0 || coordinate === extent - 1) return coordinate === 0 ? 0 : recorded - 1;
  return 1 + ((coordinate - 1) % Math.max(1, (recorded - 2) & ~1));
}

function coordinatesOf(rank: number, extents: number[]): number[] {
  return extents.map((extent, d) => Math.floor(rank / extents.slice(d + 1).reduce((a, b) => a * b, 1)) % extent);
}

function rankAt(coordinates: number[], extents: number[]): number {
  return coordinates.reduce((rank, coordinate, d) => rank * extents[d] + coordinate, 0);
}

function shapesOf(size: number): number[][] {
  const divisorsOf = (n: number): number[] =>
    Array.from({ length: Math.max(0, n - 2) }, (_, i) => i + 2).filter((d) => n % d === 0);
  const planes = (n: number): number[][] => divisorsOf(n).map((d) => [d, n / d]);
  return [[size], ...planes(size), ...divisorsOf(size).flatMap((d) => planes(size / d).map((rest) => [d, ...rest]))];
}

/** Null if the peer is no neighbour. */
function offsetOf(rank: number, peer: number, extents: number[]): number[] | null {
  const [from, to] = [rank, peer].map((it) => coordinatesOf(it, extents));
  const offset = extents.map((extent, d) =>
    extent > 2 && Math.abs(to[d] - from[d]) === extent - 1 ? Math.sign(from[d] - to[d]) : to[d] - from[d],
  );
  return offset.every((step) => Math.abs(step) <= 1) ? offset : null;
}

/** The shape on which all peers are neighbours, with the fewest across corners. */
function bestShape(peers: Set<number>[], shapes: number[][]): number[] | undefined {
  const cornersOn = (extents: number[]): number => {
    let corners = 0;
    for (const [rank, own] of peers.entries()) {
      for (const peer of own) {
        const offset = offsetOf(rank, peer, extents);
        if (!offset) return Infinity;
        corners += Number(offset.filter(Boolean).length > 1);
      }
    }
    return corners;
  };
  return shapes
    .map((extents) => ({ extents, corners: cornersOn(extents) }))
    .filter(({ corners }) => corners < Infinity)
    .sort((a, b) => a.corners - b.corners)[0]?.extents;
}

function endsIn(actions: Action[]): End[] {
  return actions
    .flatMap(({ verb, ends, named }) => (verb === 'Probe' && named ? named : (ends ?? [])))
    .filter(({ isCancelled }) => !isCancelled);
}

/** Round a ring of two, both ways lead to one peer. Sends are taken to go each way in turn, and to be received in order. */
function alternate(ends: End[], d: number): void {
  const sends = ends.filter(({ isSend, offset }) => isSend && offset?.[d]);
  const byTag = new Map<number, number[]>();
  for (const [index, { tag, offset = [] }] of sends.entries()) {
    offset[d] = index % 2 === 0 ? 1 : -1;
    append(byTag, tag, offset[d]);
  }
  for (const { isSend, tag, offset } of ends)
    if (!isSend && offset?.[d]) offset[d] = -(byTag.get(tag)?.shift() ?? -offset[d]);
}

/** Gives each end its direction, and says which dimensions wrap round. */
function setOffsets({ byRank }: Phases, extents: number[]): boolean[] {
  const isPeriodic = extents.map(() => false);
  const known = byRank.map(() => new Map<number, number[]>());
  for (let phase = 0; phase < byRank[0].length; phase++) {
    const ends = byRank.map((phases) => endsIn(phases[phase]));
    for (const [rank, own] of ends.entries()) {
      for (const end of own.filter(isReal)) {
        if (!known[rank].has(end.peer)) {
          const [offset, from] = [offsetOf(rank, end.peer, extents) as number[], coordinatesOf(rank, extents)];
          known[rank].set(end.peer, offset);
          for (const [d, extent] of extents.entries())
            isPeriodic[d] ||= from[d] + offset[d] < 0 || from[d] + offset[d] === extent;
        }
        end.offset = known[rank].get(end.peer)?.slice();
      }
    }
    const isUniform = ends.every(
      (own) => own.length === ends[0].length && own.every(({ isSend }, i) => isSend === ends[0][i].isSend),
    );
    if (!isUniform) continue;
    for (const [d, extent] of extents.entries()) {
      // On a line of two, an end that leads somewhere on one rank leads off the edge on the other.
      if (extent !== 2 || !ends[0].some((_, i) => ends.every((own) => own[i].offset?.[d]))) continue;
      isPeriodic[d] = true;
      for (const own of ends) alternate(own, d);
    }
    for (let i = 0; i < ends[0].length; i++) {
      const offset = ends.find((own) => own[i].offset)?.[i].offset;
      for (const [rank, own] of ends.entries()) {
        const from = own[i].peer === NULL_PEER && offset ? coordinatesOf(rank, extents) : null;
        const isOffEdge = from?.some(
          (at, d) => !isPeriodic[d] && (at + (offset?.[d] ?? 0) < 0 || at + (offset?.[d] ?? 0) === extents[d]),
        );
        if (isOffEdge) own[i].offset = offset;
      }
    }
  }
  return isPeriodic;
}

/** By rank, the actions without the steps that only repeat an earlier one. */
function distinctActions({ byRank, isRepeatable }: Phases): Action[][] {
  const seen = new Set<string>();
  const isNew = byRank[0].map((_, phase) => {
    const tags = new Map<number, number>();
    const tagOf = (tag: number): number => tags.get(tag) ?? tags.set(tag, tags.size).size - 1;
    const shape = byRank
      .map((phases) =>
        phases[phase]
          .map(({ verb, ends }) => `${verb}${ends?.map(({ offset, tag }) => `${offset} ${tagOf(tag)}`)}`)
          .join(),
      )
      .join();
    return !isRepeatable[phase - 1] || (!seen.has(shape) && Boolean(seen.add(shape)));
  });
  return byRank.map((phases) => phases.filter((_, phase) => isNew[phase]).flat());
}

function worksOn(
  actions: Action[][],
  recorded: number[],
  isPeriodic: boolean[],
  extents: number[],
  isStrict: boolean,
): boolean {
  const ranks = Array.from({ length: extents.reduce((a, b) => a * b) }, (_, rank) => {
    const own = coordinatesOf(rank, extents);
    const peerOf = ({ offset }: End): number => {
      const to = own.map((at, d) =>
        isPeriodic[d] ? (at + (offset?.[d] ?? 0) + extents[d]) % extents[d] : at + (offset?.[d] ?? 0),
      );
      return offset && to.every((at, d) => at >= 0 && at < extents[d]) ? rankAt(to, extents) : -1;
    };
    return {
      actions:
        actions[
          rankAt(
            own.map((at, d) => modelCoordinate(at, extents[d], recorded[d])),
            recorded,
          )
        ],
      peerOf,
    };
  });
  return runsThrough(ranks, actions.length, isStrict);
}

/** Null unless every message goes to a neighbour. `given` is the shape of the program's own Cartesian grid. */
export function findGrid(phases: Phases, given: number[] | undefined, isStrict: boolean): Dimension[] | null {
  const peers = phases.byRank.map(
    (own) =>
      new Set(
        endsIn(own.flat())
          .filter(isReal)
          .map(({ peer }) => peer),
      ),
  );
  const extents = bestShape(peers, given ? [given] : shapesOf(peers.length));
  if (!extents) return null;
  const isPeriodic = setOffsets(phases, extents);
  const actions = distinctActions(phases);
  if (!worksOn(actions, extents, isPeriodic, extents, isStrict)) return null;
  const hasMessages = peers.some(({ size }) => size > 0);
  const small = extents.map((extent) => (extent > 5 ? 4 + (extent % 2) : extent));
  const isAffordable =
    (7 * small.reduce((a, b) => a * b) * actions[0].length) / Math.min(...small.filter((it) => it > 1), 7) <
    16 * MAX_TRIED_ACTIONS;
  return extents.map((extent, d) => {
    // Two ranks that do not wrap round may be pairs as well as a line, unless each sends off the edge too.
    const isLine = phases.byRank[0].some((own) =>
      endsIn(own).some(({ peer, offset }) => peer === NULL_PEER && offset?.[d]),
    );
    const mayGrow = isAffordable && (extent > 2 || (extent === 2 && (isPeriodic[d] || isLine || !hasMessages)));
    const works = TRIED_EXTENTS.filter(
      (tried) => mayGrow && worksOn(actions, extents, isPeriodic, small.with(d, tried), isStrict),
    );
    const rules = [1, 2].flatMap((stride) => TRIED_EXTENTS.slice(0, 4).map((least) => ({ least, stride })));
    const rule = rules.find(({ least, stride }) =>
      TRIED_EXTENTS.every((tried) => tried < least || (tried - least) % stride > 0 || works.includes(tried)),
    );
    return { extent, isPeriodic: isPeriodic[d], ...(rule ?? { least: extent, stride: 0 }) };
  });
}
