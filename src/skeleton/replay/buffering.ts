// A run may have ended only because MPI buffered a send. Its skeleton should depend on that as little as it can.
import type { Departures, RankReplay } from './actions.ts';
import { type Blocked, recordedPeer, runsThrough } from './dry-run.ts';

/** Every common MPI buffers a send of this size. */
const SURELY_BUFFERED_BYTES = 4000;
const BUFFERED_FORMS: Record<string, string> = { Send: 'Bsend', Isend: 'Ibsend' };

/** The run would have gone on if that poll had failed, so the skeleton does not insist on it. */
function stopPolling({ waiting, send }: Blocked): void {
  waiting.completes = waiting.completes?.filter((request) => request !== send?.request);
  if (send?.request) send.request.isCompleted = false;
}

/**
 * `never` if the calls do not end. With `keepsCalls`, no send changes its mode: the skeleton is then as safe as the
 * program was, and ends on the MPI that ran it.
 */
export function loosenSends(
  ranks: RankReplay[],
  keepsCalls: boolean,
  departures: Departures,
): 'always' | 'if buffered' | 'never' {
  let needsBuffering = false;
  function relieve(blocked: Blocked[]): Blocked[] {
    const sends = blocked.filter(({ send }) => send);
    const polled = sends.filter(({ waiting, send }) => waiting.verb.startsWith('Test') && !send?.request?.maker);
    polled.forEach(stopPolling);
    if (polled.length > 0 || blocked.length === 0) return polled;
    const large = sends.filter(
      ({ begun, send }) => begun.verb in BUFFERED_FORMS && Number(send?.bytes) > SURELY_BUFFERED_BYTES,
    );
    if (keepsCalls || large.length === 0) {
      needsBuffering = true;
      return sends.length > 0 ? sends : blocked;
    }
    for (const { begun } of large) begun.verb = BUFFERED_FORMS[begun.verb];
    departures.add('Large sends that the run relied on MPI to buffer are made as buffered sends', large.length);
    return large;
  }
  const dryRanks = ranks.map(({ actions }) => ({ actions, peerOf: recordedPeer }));
  if (!runsThrough(dryRanks, ranks.length, true, relieve)) return 'never';
  if (needsBuffering)
    departures.add('As in the run, it ends only if MPI buffers some sends, or lets a rank leave a collective early', 0);
  return needsBuffering ? 'if buffered' : 'always';
}
