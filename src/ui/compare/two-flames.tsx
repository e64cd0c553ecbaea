import type { JSX } from 'react';
import { messageOf } from '../../base/errors.ts';
import { isCannotTell } from '../../protocol/answer.ts';
import type { FlameNode } from '../../protocol/stacks.ts';
import type { TableRequest } from '../../protocol/tables.ts';
import { useTheme } from '../shell/theme-choice.ts';
import { FlameGraph } from '../stacks/flame-graph.tsx';
import { changeColours, differentialFlame } from '../stacks/flame-nodes.ts';
import { type Session, useSession } from '../state/session.ts';
import { currentView } from '../state/view-store.ts';
import { useTask } from '../use-task.ts';

/** The flame graphs of both runs as one. Where run B has no stacks, `alone` is shown, and why. */
export function TwoFlames({
  runB,
  request,
  alone,
}: {
  runB: Session;
  request: TableRequest;
  alone: JSX.Element;
}): JSX.Element {
  const session = useSession();
  const { theme } = useTheme();
  const { result, error } = useTask(
    JSON.stringify([runB.key, request]),
    async ({ signal }): Promise<FlameNode[] | string> => {
      const { clock, ruler: range } = currentView(runB);
      const a = await session.query('flameGraph', request, signal);
      const b = await runB.query('flameGraph', { ...request, clock, range }, signal);
      if (isCannotTell(a) || isCannotTell(b)) return [a, b].find(isCannotTell)?.cannotTell ?? '';
      return a.hasSamples === b.hasSamples ? [a.root, b.root] : 'Only one of the runs has samples.';
    },
  );
  if (result === undefined) return <p className="empty">{error ? messageOf(error) : 'Analysing…'}</p>;
  if (typeof result === 'string') {
    return (
      <>
        <p className="quiet table-caveat">This is run A alone. {result}</p>
        {alone}
      </>
    );
  }
  const { more, less } = changeColours(theme);
  const keys = [
    { text: 'More time in B', colour: more },
    { text: 'Less time in B', colour: less },
  ];
  return (
    <FlameGraph
      title="Time by stack over all shown ranks, from A to B"
      keys={keys}
      root={differentialFlame(result[1], result[0], theme, ['in B', 'in A'])}
    />
  );
}
