// A real PyTorch file in Rankline and in Catapult, taking turns. RANKLINE_PYTORCH_TRACE names it, unpacked: for
// example tests/data/trace_diff/control/control.json.gz of Holistic Trace Analysis, which has 35 MB.
import { statSync } from 'node:fs';
import { measurePeer, peers } from './browser/peers.ts';
import { measureRankline } from './browser/rankline.ts';
import { against, median, megabytes, seconds } from './report.ts';

const ROUNDS = 3;

export async function run() {
  const file = process.env.RANKLINE_PYTORCH_TRACE;
  if (!file) return console.log('Set RANKLINE_PYTORCH_TRACE to a PyTorch trace, such as run.pt.trace.json.');
  const { catapult } = peers();
  const [ownMs, peerMs]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    peerMs.push((await measurePeer(catapult, file)).openMs);
    ownMs.push((await measureRankline(file)).openMs);
  }
  console.log(
    `${megabytes(statSync(file).size)}: Rankline ${ownMs.map(seconds).join(', ')}; Catapult ${peerMs.map(seconds).join(', ')}`,
  );
  against('Times as fast as Catapult', median(peerMs) / median(ownMs), 'at least', 2);
}
