import { type ChangeEvent, type JSX, useRef } from 'react';
import type { PickedFile } from '../../client/connection.ts';
import { filesOfInput } from '../../client/picked-files.ts';
import { openPicked } from '../share/picked.ts';
import { Icon } from './icons.tsx';

function openChosen({ target }: ChangeEvent<HTMLInputElement>, onPick?: (files: PickedFile[]) => void): void {
  if (target.files?.length && onPick) onPick(filesOfInput(target.files));
  else if (target.files?.length) openPicked([...target.files], filesOfInput(target.files));
  // Without this, picking the same folder again would go unnoticed.
  target.value = '';
}

export function Picker({
  kind,
  className,
  children,
  onPick,
}: {
  kind: 'folder' | 'file';
  className: string;
  children: string;
  /** Takes the files, which otherwise become the page's trace. */
  onPick?(files: PickedFile[]): void;
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className={className} onClick={() => input.current?.click()}>
        <Icon name={kind} />
        <span className="label">{children}</span>
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        onChange={(event) => openChosen(event, onPick)}
        {...(kind === 'folder' && { webkitdirectory: '' })}
      />
    </>
  );
}
