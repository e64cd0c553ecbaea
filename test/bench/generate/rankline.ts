import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CommId, Direction, Peer, Tag } from '../../../src/formats/rankline/format.ts';
import { RklWriter } from '../../support/rkl-writer.ts';
import { type Call, EPOCH_US, forEachCall } from './workload.ts';

/** Requests are numbered as the capture library numbers them: upwards, and never twice. */
function writeDetails(out: RklWriter, call: Call, requestBase: number, sendsBlock: boolean) {
  const { kind, peer, tag, bytes } = call;
  if (kind === 'irecv') out.tag(Tag.receive).put(CommId.world).signed(peer).signed(tag).put(0);
  if (kind === 'isend') out.tag(Tag.send).put(CommId.world).signed(peer).signed(tag).put(bytes).put(0);
  if (kind === 'irecv' || (kind === 'isend' && !sendsBlock)) out.tag(Tag.request).request(requestBase + call.request);
  if (kind === 'write') out.named(Tag.file, call.path).put(Direction.writes).put(bytes).tag(Tag.bytes).put(bytes);
  if (kind === 'collective') {
    const root = call.root < 0 ? Peer.noRoot : call.root;
    out.tag(Tag.collective).put(CommId.world).signed(root).put(bytes).put(bytes).put(0);
  }
  if (kind !== 'waitall') return;
  const lastRequest = sendsBlock ? 2 : 4;
  for (let request = 1; request <= lastRequest; request++) out.tag(Tag.await).request(requestBase + request);
  for (const message of call.received) {
    out.tag(Tag.received).request(requestBase + message.request);
    out.put(CommId.world).signed(message.peer).signed(message.tag).put(message.bytes);
  }
  for (let request = 3; request <= lastRequest; request++) out.tag(Tag.completed).request(requestBase + request);
}

/** The workload, between an MPI_Init and an MPI_Finalize, without which the job would look killed. */
export function generate(ranks: number, events: number, folder: string, sendsBlock = false) {
  mkdirSync(folder, { recursive: true });
  for (let rank = 0; rank < ranks; rank++) {
    const out = new RklWriter();
    out.enter('MPI_Init', 0).named(Tag.info, 'mpi').text('generated').tag(Tag.leave).time(1000);
    let endNs = 0;
    forEachCall(rank, ranks, events, (call, step) => {
      endNs = (call.startUs + call.durationUs) * 1000;
      const name = sendsBlock && call.kind === 'isend' ? 'MPI_Send' : call.name;
      out.enter(name, call.startUs * 1000);
      writeDetails(out, call, 4 * step, sendsBlock);
      out.tag(Tag.leave).time(endNs);
    });
    const finalizedNs = Math.ceil(endNs / 1e6) * 1e6;
    out.enter('MPI_Finalize', endNs).tag(Tag.leave).time(finalizedNs);
    const header = { rank, worldSize: ranks, originEpochNs: BigInt(EPOCH_US) * 1000n };
    writeFileSync(join(folder, `rank-${rank}.rkl`), out.finish(header));
  }
}
