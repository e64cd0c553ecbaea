import { type JSX, useEffect, useState } from 'react';
import type { PickedFile } from '../../client/connection.ts';
import { filesOfDrop } from '../../client/picked-files.ts';
import { Dialog } from '../shell/dialog.tsx';
import { takeDrops } from '../shell/drop-target.tsx';
import { Picker } from '../shell/pickers.tsx';
import { useSession } from '../state/session.ts';
import { compareWith } from './open-runs.ts';

function CompareDialog({ onClose }: { onClose(): void }): JSX.Element {
  const session = useSession();
  const add = (files: PickedFile[] | Promise<PickedFile[]>): void => {
    onClose();
    void compareWith(session, files);
  };
  useEffect(() => takeDrops((data) => add(filesOfDrop(data))));
  return (
    <Dialog title="Compare with another run" onClose={onClose}>
      <p className="quiet">Drop its folder or files here, or pick them. It may have other ranks and another format.</p>
      <div className="actions">
        <Picker kind="folder" className="button" onPick={add}>
          Pick a folder
        </Picker>
        <Picker kind="file" className="button" onPick={add}>
          Pick files
        </Picker>
      </div>
    </Dialog>
  );
}

export function CompareWith({ className = 'button plain' }: { className?: string }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className={className} onClick={() => setOpen(true)}>
        Compare with
      </button>
      {isOpen && <CompareDialog onClose={() => setOpen(false)} />}
    </>
  );
}
