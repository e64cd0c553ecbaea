import { Component, type ReactNode } from 'react';
import { messageOf } from '../../base/errors.ts';

/** Keeps a fault in one panel from taking the page, and the open trace with it. */
export class PanelGuard extends Component<{ children: ReactNode }, { fault: string | null }> {
  override state: { fault: string | null } = { fault: null };

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) };
  }

  override render(): ReactNode {
    const { fault } = this.state;
    return fault === null ? this.props.children : <p className="empty">This panel could not be shown: {fault}</p>;
  }
}
