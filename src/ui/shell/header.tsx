import { type JSX, useContext, useEffect } from 'react';
import { describeTrace } from '../../protocol/info.ts';
import { commonClock } from '../../protocol/line-up.ts';
import { CompareWith } from '../compare/compare-with.tsx';
import { ShareButtons } from '../share/share-buttons.tsx';
import { SkeletonButton } from '../skeleton/skeleton-button.tsx';
import { closeTrace } from '../state/opening.ts';
import { SessionContext, useTraceInfo } from '../state/session.ts';
import { useView } from '../state/view-store.ts';
import { Convert } from './convert.tsx';
import { IconButton, Logo } from './icons.tsx';
import { Picker } from './pickers.tsx';
import { showShortcuts } from './shortcuts.tsx';
import { switchTheme, useTheme } from './theme-choice.ts';

function TraceTitle(): JSX.Element {
  const info = useTraceInfo();
  const clock = useView(({ view }) => commonClock(view.clock));
  useEffect(() => {
    document.title = `${info.title} · Rankline`;
    return () => {
      document.title = 'Rankline';
    };
  }, [info]);
  return (
    <p className="trace-title">
      <strong title={info.title}>{info.title}</strong>
      <span className="quiet">
        {info.formatLabel} · {describeTrace(info, info.durationNs[clock])}
      </span>
    </p>
  );
}

export function Header(): JSX.Element {
  const session = useContext(SessionContext);
  const isDark = useTheme(({ theme }) => theme.name === 'dark');
  return (
    <header className="header">
      <h1>
        <button
          type="button"
          className="home"
          title="Close the trace, and go to the start page"
          disabled={!session}
          onClick={closeTrace}
        >
          <Logo />
          <span className="label">Rankline</span>
        </button>
      </h1>
      {session && <TraceTitle />}
      <span className="spring" />
      <Picker kind="folder" className="button plain">
        Open folder
      </Picker>
      <Picker kind="file" className="button plain">
        Open files
      </Picker>
      {session && <CompareWith key={`compare ${session.key}`} />}
      {session && <Convert key={`convert ${session.key}`} />}
      {session && <SkeletonButton key={`skeleton ${session.key}`} />}
      <span className="rule" />
      <ShareButtons key={session?.key} />
      <span className="rule" />
      <IconButton
        icon={isDark ? 'sun' : 'moon'}
        label={isDark ? 'Light theme' : 'Dark theme'}
        shortcut="T"
        onClick={switchTheme}
      />
      <IconButton icon="keyboard" label="Shortcuts" shortcut="?" onClick={showShortcuts} />
    </header>
  );
}
