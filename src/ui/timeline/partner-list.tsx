import type { JSX } from 'react';
import { formatBytes, formatCount, formatDuration } from '../../base/units.ts';
import type { Partner } from '../../protocol/analysis.ts';
import { isCannotTell } from '../../protocol/answer.ts';
import type { EventInfo } from '../../protocol/events.ts';
import { useAnalysis } from '../panels/answer.tsx';
import { useSession } from '../state/session.ts';
import { useView } from '../state/view-store.ts';
import { showEvent } from './navigation.ts';

const MOST_LISTED = 8;

const ROLE_WORDS: Record<Partner['role'], string> = {
  sender: 'from',
  receiver: 'to',
  member: 'with',
  flow: 'flow with',
  launch: 'launched on',
  kernel: 'runs on',
};

function lagOf(lagNs: number): string {
  return `began ${formatDuration(Math.abs(lagNs))} ${lagNs < 0 ? 'earlier' : 'later'}`;
}

/** Whom the selected call exchanged with, the latest first. */
export function PartnerList({ event }: { event: EventInfo }): JSX.Element | null {
  const session = useSession();
  const { id } = event;
  const clock = useView(({ view }) => view.clock);
  const { reply, isPending } = useAnalysis('partners', { clock, id: { lane: id.lane, row: id.row } });
  if (!reply || isPending) return null;
  if (isCannotTell(reply)) return <p className="partners quiet">{reply.cannotTell}</p>;
  if (reply.partners.length === 0) return null;
  const listed = reply.partners.toSorted((a, b) => b.startNs - a.startNs).slice(0, MOST_LISTED);
  return (
    <section className="partners" aria-label="Partners">
      <p>{reply.sentence}</p>
      <ul>
        {listed.map((partner, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two messages can join the same two calls
          <li key={place}>
            <button type="button" onClick={() => showEvent(session, partner, 'reveal')}>
              <span className="link">
                {ROLE_WORDS[partner.role]} rank {partner.rank}
              </span>
              <span className="quiet">
                {partner.role === 'member' ? lagOf(partner.startNs - event.startNs) : partner.name}
                {partner.bytes > 0 && ` · ${formatBytes(partner.bytes)}`}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {reply.total > listed.length && <p className="quiet">and {formatCount(reply.total - listed.length)} more</p>}
    </section>
  );
}
