// 100 million events in one tab. The trace takes 15 GB of disk.
import { against } from './report.ts';
import { measureCase } from './viewer.ts';

export async function run() {
  const small = await measureCase('skel', 64, 1e6, [], 3);
  const large = await measureCase('skel', 64, 1e7, [], 3);
  const huge = await measureCase('skel', 64, 1e8, [], 1);
  against('100M events, open over 10M', huge.openMs / large.openMs, 'at most', 11);
  against('100M events, added bytes for each', huge.addedBytes / huge.events, 'at most', 32);
  against('Zoom at 100M events over 1M', huge.zoomMs / small.zoomMs, 'at most', 2);
}
