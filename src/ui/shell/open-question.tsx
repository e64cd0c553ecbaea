import { type FormEvent, type JSX, useState } from 'react';
import { messageOf } from '../../base/errors.ts';
import { countOf, formatBytes, parseRanks } from '../../base/units.ts';
import { CompareChoices } from '../compare/compare-choices.tsx';
import type { Question } from '../state/page.ts';
import { usePage } from '../state/page.ts';
import { Dialog } from './dialog.tsx';

const dismiss = (): void => usePage.setState({ question: null });

function Choose({ choices, answer, isBeside }: Extract<Question, { outcome: 'choose' }>): JSX.Element {
  return (
    <Dialog title="Which trace?" onClose={dismiss}>
      <p className="quiet">
        These files hold {countOf(choices.length, 'trace')}. Open one{isBeside ? '' : ', or compare them'}.
      </p>
      <ul className="choices">
        {choices.map(({ format, formatLabel, path, fileCount, bytes }) => (
          <li key={`${format} ${path}`}>
            <button type="button" onClick={() => answer({ choice: { format, path } })}>
              <strong>{path || 'The dropped files'}</strong>
              <span className="quiet">
                {formatLabel} · {countOf(fileCount, 'file')} · {formatBytes(bytes)}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {!isBeside && <CompareChoices choices={choices} answer={answer} />}
    </Dialog>
  );
}

function TooLarge({ message, ranksThatFit, answer }: Extract<Question, { outcome: 'too-large' }>): JSX.Element {
  const [ranks, setRanks] = useState(ranksThatFit ?? '');
  const [fault, setFault] = useState('');
  function openSome(event: FormEvent): void {
    event.preventDefault();
    try {
      parseRanks(ranks);
      answer({ ranks });
    } catch (error) {
      setFault(messageOf(error));
    }
  }
  return (
    <Dialog title="This trace may not fit in a tab" onClose={dismiss}>
      <p className="lines">{message}</p>
      <form className="actions" onSubmit={openSome}>
        {ranksThatFit !== null && (
          <>
            <label className="field">
              Ranks
              <input required value={ranks} onChange={(event) => setRanks(event.target.value)} />
            </label>
            <button type="submit" className="button primary">
              Open these ranks
            </button>
          </>
        )}
        <button type="button" className="button" onClick={() => answer({ force: true })}>
          Open all anyway
        </button>
      </form>
      {fault && (
        <p className="fault" role="alert">
          {fault}
        </p>
      )}
    </Dialog>
  );
}

/** What an opening needs to know before it can go on. */
export function OpenQuestion(): JSX.Element | null {
  const question = usePage((page) => page.question);
  if (!question) return null;
  return question.outcome === 'choose' ? <Choose {...question} /> : <TooLarge {...question} />;
}
