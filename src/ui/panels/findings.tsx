import type { JSX } from 'react';
import type { Finding } from '../../protocol/vocabulary.ts';
import { Icon } from '../shell/icons.tsx';
import { report } from '../state/page.ts';
import { useSession, useTrace, useTraceInfo } from '../state/session.ts';
import { showCalls } from '../timeline/navigation.ts';
import { EfficiencyPlot, Headline } from './efficiency.tsx';
import { Scroller } from './scroller.tsx';

function FindingItem({ finding }: { finding: Finding }): JSX.Element {
  const session = useSession();
  const { severity, kind, message, evidence = [], advice, ranks, calls = [] } = finding;
  const hasPlace = ranks.length > 0 || calls.length > 0;
  return (
    <li className="finding">
      <Icon name={severity} />
      <div>
        {hasPlace ? (
          <button
            type="button"
            className="message"
            title="Show this on the timeline"
            onClick={() => showCalls(session, ranks, calls).catch(report)}
          >
            {message}
          </button>
        ) : (
          <p className="message">{message}</p>
        )}
        {evidence.length > 0 && (
          <ul className="evidence">
            {[...new Set(evidence)].map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        )}
        {advice && (
          <p className="advice">
            <strong>Try</strong> {advice}
          </p>
        )}
      </div>
      <span className="kind quiet">
        {severity} · {kind}
      </span>
    </li>
  );
}

export function FindingsPanel(): JSX.Element {
  const { findings } = useTraceInfo();
  const isPending = useTrace(({ status }) => status.isAnalysing || status.phase === 'loading');
  return (
    <div className="split findings">
      <Scroller label="List of findings">
        <Headline />
        <ul>
          {findings.map((finding) => (
            <FindingItem key={`${finding.kind} ${finding.message}`} finding={finding} />
          ))}
        </ul>
        {isPending ? (
          <p className="empty">Analysing…</p>
        ) : (
          findings.length === 0 && <p className="empty">No errors or warnings.</p>
        )}
      </Scroller>
      <EfficiencyPlot />
    </div>
  );
}
