import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CommId, Direction, Peer, Tag } from '../../../src/formats/rankline/format.ts';
import { RklWriter } from '../../support/rkl-writer.ts';
import { type Call, EPOCH_US, forEachCall } from './workload.ts';

/** Requests are numbered as the capture library numbers them: upwards, and never twice. */
function writeDetails(out: RklWriter, call: Call, requestBase: number, sendsBlock: boolean) {
  const { kind, peer, tag, bytes } = call;
  if (kind === 'irecv') out.tag(Tag.receive).put(CommId.world).signed(peer).signed(tag);
  if (kind === 'isend') out.tag(Tag.send).put(CommId.world).signed(peer).signed(tag).put(bytes).put(0);
  if (kind === 'irecv' || (kind === 'isend' && !sendsBlock)) out.tag(Tag.request).put(requestBase + call.request);
  if (kind === 'write') out.named(Tag.file, call.path).put(Direction.writes).put(bytes).tag(Tag.bytes).put(bytes);
  if (kind === 'collective') {
    const root = call.root < 0 ? Peer.noRoot : call.root;
    out.tag(Tag.collective).put(CommId.world).signed(root).put(bytes).put(bytes);
  }
  if (kind !== 'waitall') return;
  const lastRequest = sendsBlock ? 2 : 4;
  for (let request = 1; request <= lastRequest; request++) out.tag(Tag.await).put(requestBase + request);
  for (const message of call.received) {
    out.tag(Tag.received).put(requestBase + message.request);
    out.put(CommId.world).signed(message.peer).signed(message.tag).put(message.bytes);
  }
  for (let request = 3; request <= lastRequest; request++) out.tag(Tag.completed).put(requestBase + request);
}

/** The workload, between an MPI_Init and an MPI_Finalize, without which the job would look killed. */
export function generate(ranks: number, events: number, folder: string, sendsBlock = false) {
  mkdirSync(folder, { recursive: true });
  for (let rank = 0; rank < ranks; rank++) {
    const out = new RklWriter();
    out.named(Tag.enterMpi, 'MPI_Init').time(0).named(Tag.info, 'mpi').text('generated').tag(Tag.leave).time(1000);
    let endNs = 0;
    forEachCall(rank, ranks, events, (call, step) => {
      endNs = (call.startUs + call.durationUs) * 1000;
      const name = sendsBlock && call.kind === 'isend' ? 'MPI_Send' : call.name;
      out.named(call.kind === 'write' ? Tag.enterIo : Tag.enterMpi, name).time(call.startUs * 1000);
      writeDetails(out, call, 4 * step, sendsBlock);
      out.tag(Tag.leave).time(endNs);
    });
    const finalizedNs = Math.ceil(endNs / 1e6) * 1e6;
    out.named(Tag.enterMpi, 'MPI_Finalize').time(endNs).tag(Tag.leave).time(finalizedNs);
    const header = { rank, worldSize: ranks, originEpochNs: BigInt(EPOCH_US) * 1000n };
    writeFileSync(join(folder, `rank-${rank}.rkl`), out.finish(header));
  }
}
