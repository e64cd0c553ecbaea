// The ways in which further runs come into the page.
import type { PickedFile } from '../../client/connection.ts';
import type { TraceChoice } from '../../protocol/info.ts';
import { showPanel } from '../panels/drawer.tsx';
import { type Adopt, openFiles } from '../state/opening.ts';
import { type Question, usePage } from '../state/page.ts';
import type { Session } from '../state/session.ts';
import { changeView } from '../state/view-store.ts';
import { COMPARISON_PANEL } from './comparison-panel.tsx';
import { addRun, releaseRuns, runsOf } from './runs.ts';

function adoptedBy(a: Session): Adopt {
  return (run) => {
    addRun(a, run);
    showPanel(a, COMPARISON_PANEL);
  };
}

export function compareWith(a: Session, files: PickedFile[] | Promise<PickedFile[]>): Promise<void> {
  return openFiles(files, {}, adoptedBy(a));
}

/** Opens run A with `openFirst`, and if that went well each of the others beside it. */
export async function openCompared(
  openFirst: () => Promise<void>,
  openers: ((adopt: Adopt) => Promise<void>)[],
): Promise<void> {
  const before = usePage.getState().settled;
  await openFirst();
  const a = usePage.getState().settled;
  for (const open of a && a !== before ? openers : []) {
    const { settled, refusal, question } = usePage.getState();
    if (settled !== a || refusal || question) return;
    await open(adoptedBy(a as Session));
  }
}

export function compareChoices([first, ...others]: TraceChoice[], answer: Question['answer']): Promise<void> {
  const optionsOf = ({ format, path }: TraceChoice): Parameters<typeof answer>[0] => ({ choice: { format, path } });
  return openCompared(
    () => answer(optionsOf(first)),
    others.map((choice) => (adopt) => answer(optionsOf(choice), adopt)),
  );
}

/** Run B becomes the page's trace, which the others are compared with. */
export function swapRuns(a: Session): void {
  const b = runsOf(a).getState().shown;
  if (!b) return;
  const others = releaseRuns(a).filter((run) => run !== b);
  changeView(b, { beside: null });
  usePage.setState({ shown: b, settled: b });
  for (const run of [...others, a]) adoptedBy(b)(run);
}

/** Opens the first of some traces, each of which is a list of files, and the others beside it. */
export function openRuns([first, ...others]: (() => PickedFile[] | Promise<PickedFile[]>)[]): Promise<void> {
  return openCompared(
    () => openFiles(first()),
    others.map((filesOf) => (adopt) => openFiles(filesOf(), {}, adopt)),
  );
}
