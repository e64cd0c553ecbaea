import { type JSX, useState } from 'react';
import { markdownOf } from '../../reports/markdown.ts';
import { Dialog } from '../shell/dialog.tsx';
import { notify, report } from '../state/page.ts';
import { useSession, useTraceInfo } from '../state/session.ts';
import { currentView } from '../state/view-store.ts';
import { currentLink } from './links.ts';
import { SharedFileForm } from './shared-file-form.tsx';

export function ShareDialog({ onClose }: { onClose(): void }): JSX.Element {
  const session = useSession();
  const info = useTraceInfo();
  const [uncopied, setUncopied] = useState<string | null>(null);
  async function copy(text: string, what: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      notify(`Copied ${what}.`);
      onClose();
    } catch {
      // A page that came over plain http has no clipboard.
      setUncopied(text);
    }
  }
  async function copyMarkdown(): Promise<void> {
    await copy(markdownOf(info, await session.query('sparseSummary', null), currentView(session)), 'the report');
  }
  const linkHint = new URLSearchParams(location.search).has('trace')
    ? 'Opens this trace at this view.'
    : 'Holds the view and the notes. Whoever opens it needs the trace too.';
  return (
    <Dialog title="Share" onClose={onClose}>
      <SharedFileForm onSaved={onClose} />
      <ul className="choices">
        <li>
          <button type="button" data-testid="copy-link" onClick={() => copy(currentLink(session), 'the link')}>
            <strong>Copy link</strong>
            <span className="quiet">{linkHint}</span>
          </button>
        </li>
        <li>
          <button type="button" data-testid="copy-markdown" onClick={() => copyMarkdown().catch(report)}>
            <strong>Copy as Markdown</strong>
            <span className="quiet">The findings, the notes and the summary, for a bug report.</span>
          </button>
        </li>
      </ul>
      {uncopied !== null && (
        <label className="uncopied">
          This browser does not let the page copy. Copy it from here:
          <textarea readOnly rows={5} value={uncopied} onFocus={({ target }) => target.select()} />
        </label>
      )}
    </Dialog>
  );
}
