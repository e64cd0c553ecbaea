import { type JSX, useState } from 'react';
import { isCannotTell } from '../../protocol/answer.ts';
import type { CallId } from '../../protocol/vocabulary.ts';
import { useTraceInfo } from '../state/session.ts';
import { useQuery } from '../use-query.ts';
import { FrameWords } from './frame-list.tsx';

function Source({ call, frame, line }: { call: CallId; frame: number; line: number }): JSX.Element | null {
  const { reply, isPending } = useQuery('sourceLines', { call, frame });
  if (!reply || isPending) return null;
  if (isCannotTell(reply)) return <p className="quiet">{reply.cannotTell}</p>;
  const indent = Math.min(...reply.lines.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  const numbered = reply.lines.map((text, offset) => ({ number: reply.firstLine + offset, text: text.slice(indent) }));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways
    <pre className="source" data-testid="source" tabIndex={0}>
      {numbered.map(({ number, text }) => (
        <span key={number} aria-current={number === line}>
          <span className="quiet">{number}</span>
          {text}
        </span>
      ))}
    </pre>
  );
}

/** Where a call was made, innermost first, with the source of the chosen frame. Give it a key for each call. */
export function CallStack({ call }: { call: CallId }): JSX.Element | null {
  const { reply } = useQuery('callStack', useTraceInfo().hasStacks ? call : undefined);
  const [picked, setPicked] = useState<number | null>(null);
  const [showsAll, setShowsAll] = useState(false);
  if (!reply || reply.frames.length === 0) return null;
  const chosen = picked ?? reply.site;
  const all = [...reply.frames.entries()].reverse();
  const shown = all.filter(([index, { isRuntime }]) => showsAll || !isRuntime || index === reply.site);
  return (
    <section className="call-stack" aria-label="Call stack">
      <ol className="frames">
        {shown.map(([index, frame]) => (
          <li key={index}>
            <button type="button" aria-pressed={index === chosen} onClick={() => setPicked(index)}>
              <FrameWords frame={frame} />
            </button>
            {index === chosen && frame.line > 0 && <Source call={call} frame={index} line={frame.line} />}
          </li>
        ))}
      </ol>
      {shown.length < all.length && (
        <button type="button" className="link" onClick={() => setShowsAll(true)}>
          Show library frames
        </button>
      )}
    </section>
  );
}
