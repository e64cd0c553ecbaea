import { type JSX, useContext, useState } from 'react';
import { Icon, type IconName } from '../shell/icons.tsx';
import { report } from '../state/page.ts';
import { SessionContext, useTraceOf } from '../state/session.ts';
import { FigureDialog } from './figure-dialog.tsx';
import { downloadFigure } from './figures.ts';
import { ShareDialog } from './share-dialog.tsx';
import './share.css';

export function ShareButtons(): JSX.Element {
  const session = useContext(SessionContext);
  const isWhole = useTraceOf(session, ({ status }) => status.phase === 'ready');
  const [dialog, setDialog] = useState<'figure' | 'share' | null>(null);
  const close = (): void => setDialog(null);
  const button = (id: string, icon: IconName, text: string, hint: string, act: () => unknown): JSX.Element => (
    <button
      type="button"
      className="button"
      data-testid={id}
      title={hint}
      disabled={id === 'share' ? !isWhole : !session}
      onClick={act}
    >
      <Icon name={icon} />
      <span className={icon === 'download' ? undefined : 'label'}>{text}</span>
    </button>
  );
  return (
    <>
      {button(
        'export-png',
        'download',
        'PNG',
        'Download this view as a PNG',
        () => session && downloadFigure(session, 'png').catch(report),
      )}
      {button(
        'export-svg',
        'download',
        'SVG',
        'Download this view as an SVG',
        () => session && downloadFigure(session, 'svg').catch(report),
      )}
      {button('figure', 'image', 'Figure', 'A figure for a paper: PDF, size, font and what it holds', () =>
        setDialog('figure'),
      )}
      {button('share', 'share', 'Share', 'A link, a report, or one file with the trace', () => setDialog('share'))}
      {session && dialog === 'figure' && <FigureDialog onClose={close} />}
      {isWhole && dialog === 'share' && <ShareDialog onClose={close} />}
    </>
  );
}
