import type { JSX } from 'react';
import { Fragment } from 'react';
import { SecondRun } from './compare/second-run.tsx';
import { Drawer } from './panels/drawer.tsx';
import { DropTarget } from './shell/drop-target.tsx';
import { Header } from './shell/header.tsx';
import { Notices } from './shell/notices.tsx';
import { OpenQuestion } from './shell/open-question.tsx';
import { Shortcuts } from './shell/shortcuts.tsx';
import { Welcome } from './shell/welcome.tsx';
import { usePage } from './state/page.ts';
import { SessionContext } from './state/session.ts';
import { Details } from './timeline/details.tsx';
import { Legend } from './timeline/legend.tsx';
import { Overview } from './timeline/overview.tsx';
import { Timeline } from './timeline/timeline.tsx';
import { Toolbar } from './timeline/toolbar.tsx';

export function App(): JSX.Element {
  const session = usePage(({ shown }) => shown);
  return (
    <SessionContext value={session}>
      <Header />
      <main>
        {session && (
          <Fragment key={`above ${session.key}`}>
            <Toolbar />
            <Overview />
          </Fragment>
        )}
        <div className="stage">
          <Timeline />
          {session ? <Details key={session.key} /> : <Welcome />}
          <Notices />
        </div>
        {session && (
          <Fragment key={`below ${session.key}`}>
            <SecondRun />
            <Legend />
            <Drawer />
          </Fragment>
        )}
      </main>
      <OpenQuestion />
      <Shortcuts />
      <DropTarget />
    </SessionContext>
  );
}
