// Rankline beside the other viewers, on the same events. All open the same Chrome JSON; Rankline the skel folder too.
import { join } from 'node:path';
import type { Opened } from './browser/fresh-browser.ts';
import { measurePeer, type Peer, peers } from './browser/peers.ts';
import { BENCH_FOLDER, generated } from './generate/generated.ts';
import { against, megabytes, seconds } from './report.ts';
import { measureCase } from './viewer.ts';

const EVENTS = 1_000_000;

async function reportPeer(peer: Peer, ranks: number): Promise<Opened> {
  const file = join(await generated('chrome', ranks, EVENTS), 'trace.json');
  // The picture shows that the peer really drew the trace.
  const result = await measurePeer(peer, file, join(BENCH_FOLDER, `${peer.name.split(' ')[0]}-${ranks}.png`));
  const zoom = result.zoomMs ? `, zoom ${Math.round(result.zoomMs)} ms` : '';
  console.log(
    `${peer.name}, ${ranks} ranks: open ${seconds(result.openMs)}, ${megabytes(result.addedBytes)} added${zoom}`,
  );
  return result;
}

export async function run() {
  const all = peers();
  const others: Opened[] = [];
  for (const peer of Object.values(all)) others.push(await reportPeer(peer, 64));
  const [fastest] = others.sort((a, b) => a.openMs - b.openMs);
  for (const format of ['skel', 'chrome']) {
    const own = await measureCase(format, 64, EVENTS, ['read']);
    against(`From ${format}, times as fast as the fastest peer`, fastest.openMs / own.openMs, 'at least', 5);
    against(`From ${format}, share of that peer's memory`, own.addedBytes / fastest.addedBytes, 'at most', 0.2);
  }
  const perfetto = await reportPeer(all.perfetto, 4096);
  const wide = await measureCase('skel', 4096, EVENTS, [], 1);
  against('4,096 ranks, zoom times as fast as Perfetto', Number(perfetto.zoomMs) / wide.zoomMs, 'at least', 10);
}
