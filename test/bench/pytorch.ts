// A real PyTorch file in Rankline and in Catapult, taking turns. RANKLINE_PYTORCH_TRACE names it, unpacked: for
// example tests/data/trace_diff/control/control.json.gz of Holistic Trace Analysis, which has 35 MB.
import { statSync } from 'node:fs';
import { measurePeer, peers } from './browser/peers.ts';
import { measureRankline } from './browser/rankline.ts';
import { releases } from './releases.ts';
import { against, median, megabytes, seconds } from './report.ts';

const ROUNDS = 3;

export async function run(): Promise<void> {
  const file = process.env.RANKLINE_PYTORCH_TRACE;
  if (!file) return console.log('Set RANKLINE_PYTORCH_TRACE to a PyTorch trace, such as run.pt.trace.json.');
  const { catapult } = peers();
  const builds = releases().map((release) => ({ ...release, openMs: [] as number[] }));
  const peerMs: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    peerMs.push((await measurePeer(catapult, file)).openMs);
    for (const { app, openMs } of builds) openMs.push((await measureRankline(file, app)).openMs);
  }
  for (const { name, openMs } of [...builds, { name: 'Catapult', openMs: peerMs }])
    console.log(`${name} opens ${megabytes(statSync(file).size)} in ${openMs.map(seconds).join(', ')}`);
  against('Times as fast as Catapult', median(peerMs) / median(builds[0].openMs), 'at least', 2);
}
