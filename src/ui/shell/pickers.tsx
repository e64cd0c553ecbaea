import { type ChangeEvent, type JSX, useRef } from 'react';
import { filesOfInput } from '../../client/picked-files.ts';
import { openPicked } from '../share/picked.ts';
import { Icon } from './icons.tsx';

function openChosen({ target }: ChangeEvent<HTMLInputElement>): void {
  if (target.files?.length) openPicked([...target.files], filesOfInput(target.files));
  // Without this, picking the same folder again would go unnoticed.
  target.value = '';
}

export function Picker({
  kind,
  className,
  children,
}: {
  kind: 'folder' | 'file';
  className: string;
  children: string;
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
        onChange={openChosen}
        {...(kind === 'folder' && { webkitdirectory: '' })}
      />
    </>
  );
}
