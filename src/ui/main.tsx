import './browser-check.ts';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { startLinks } from './share/links.ts';
import { embeddedRuns } from './share/shared-file.ts';
import { followTheme } from './shell/theme-choice.ts';
import './styles/base.css';
import './styles/shell.css';
import './styles/timeline.css';
import './styles/panels.css';
import './styles/table.css';

followTheme();
startLinks(embeddedRuns());
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
