import type { JSX } from 'react';
import { Drawer } from './panels/drawer.tsx';
import { useSession } from './session.ts';
import { DropTarget } from './shell/drop-target.tsx';
import { Header } from './shell/header.tsx';
import { Notices } from './shell/notices.tsx';
import { OpenQuestion } from './shell/open-question.tsx';
import { Shortcuts } from './shell/shortcuts.tsx';
import { Welcome } from './shell/welcome.tsx';
import { Details } from './timeline/details.tsx';
import { Legend } from './timeline/legend.tsx';
import { Overview } from './timeline/overview.tsx';
import { Timeline } from './timeline/timeline.tsx';
import { Toolbar } from './timeline/toolbar.tsx';

export function App(): JSX.Element {
  const hasTrace = useSession((session) => session.info !== null);
  return (
    <>
      <Header />
      <main>
        {hasTrace && <Toolbar />}
        {hasTrace && <Overview />}
        <div className="stage">
          <Timeline />
          {hasTrace ? <Details /> : <Welcome />}
          <Notices />
        </div>
        {hasTrace && <Legend />}
        {hasTrace && <Drawer />}
      </main>
      <OpenQuestion />
      <Shortcuts />
      <DropTarget />
    </>
  );
}
