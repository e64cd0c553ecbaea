import { join } from 'node:path';
import { writeText } from './text-file.ts';
import { EPOCH_US, forEachCall } from './workload.ts';

const [INT, UINT, STRING, BOOL] = [1, 2, 3, 6];
const TYPES = {
  'mpi.rank': INT,
  'mpi.world.size': INT,
  'time.offset.ns': UINT,
  'time.duration.ns': UINT,
  'region.count': UINT,
  'mpi.function': STRING,
  'event.begin#mpi.function': STRING,
  'event.end#mpi.function': STRING,
  'event.begin#region': STRING,
  'event.end#region': STRING,
  'mpi.comm.is_world': BOOL,
  'mpi.coll.type': INT,
  'mpi.coll.root': INT,
  'mpi.msg.dst': INT,
  'mpi.msg.src': INT,
  'mpi.msg.tag': INT,
  'mpi.msg.size': INT,
  'starttime.sec': UINT,
};
type Attribute = keyof typeof TYPES;

const FIRST_ID = 20;
const NAMES = Object.keys(TYPES) as Attribute[];
const idOf = (attribute: Attribute) => FIRST_ID + NAMES.indexOf(attribute);

function writeRank(rank: number, ranks: number, events: number, write: (text: string) => void) {
  for (const name of NAMES) write(`__rec=node,id=${idOf(name)},attr=8,data=${name},parent=${TYPES[name]}\n`);
  const nodes = new Map<string, number>();
  const node = (attribute: Attribute, data: string | number, parent?: number) => {
    const fields = `attr=${idOf(attribute)},data=${data}${parent ? `,parent=${parent}` : ''}`;
    if (!nodes.has(fields)) {
      nodes.set(fields, 100 + nodes.size);
      write(`__rec=node,id=${nodes.get(fields)},${fields}\n`);
    }
    return nodes.get(fields) as number;
  };
  const size = node('mpi.world.size', ranks);
  const world = node('mpi.comm.is_world', 'true');
  let previousNs = 0;
  const event = (timeUs: number, refs: number[], values: Partial<Record<Attribute, number>> = {}) => {
    const all = {
      'mpi.rank': rank,
      ...values,
      'time.offset.ns': timeUs * 1000,
      'time.duration.ns': timeUs * 1000 - previousNs,
    };
    const ids = (Object.keys(all) as Attribute[]).map(idOf);
    write(`__rec=ctx,ref=${size}=${refs.join('=')},attr=${ids.join('=')},data=${Object.values(all).join('=')}\n`);
    previousNs = timeUs * 1000;
  };
  forEachCall(rank, ranks, events, ({ name, kind, startUs, durationUs, peer, tag, bytes, root, received }) => {
    const subject = kind === 'write' ? 'region' : 'mpi.function';
    const inside = node('mpi.function', name);
    const endUs = startUs + durationUs;
    event(startUs, [node(`event.begin#${subject}`, name)]);
    if (kind === 'isend')
      event(startUs, [inside, world], { 'mpi.msg.dst': peer, 'mpi.msg.tag': tag, 'mpi.msg.size': bytes });
    for (const message of kind === 'waitall' ? received : []) {
      event(endUs, [inside, world], {
        'mpi.msg.src': message.peer,
        'mpi.msg.tag': message.tag,
        'mpi.msg.size': message.bytes,
      });
    }
    if (kind === 'collective') {
      const type = node('mpi.coll.type', root >= 0 ? 3 : bytes > 0 ? 2 : 1, world);
      event(endUs, [inside, type], { 'mpi.msg.size': bytes, ...(root >= 0 ? { 'mpi.coll.root': root } : {}) });
    }
    event(endUs, [node(`event.end#${subject}`, name)], { 'region.count': 1 });
  });
  write(`__rec=globals,ref=${size}=${node('starttime.sec', EPOCH_US / 1e6)}\n`);
}

export function generate(ranks: number, events: number, folder: string) {
  for (let rank = 0; rank < ranks; rank++) {
    writeText(join(folder, `trace-${rank}.cali`), (write) => writeRank(rank, ranks, events, write));
  }
}
