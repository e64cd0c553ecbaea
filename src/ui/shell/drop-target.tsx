import { type JSX, useEffect, useState } from 'react';
import { filesOfDrop } from '../../client/picked-files.ts';
import { openPicked } from '../share/picked.ts';

let takeDrop: ((data: DataTransfer) => void) | null = null;

/** Drops go to `take`, and not to the page, until the function that this gives is called. */
export function takeDrops(take: (data: DataTransfer) => void): () => void {
  takeDrop = take;
  return () => {
    takeDrop = null;
  };
}

/** Takes files that are dropped anywhere on the page. */
export function DropTarget(): JSX.Element | null {
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const life = new AbortController();
    const on = (type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', handle?: (data: DataTransfer) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        handle?.(event.dataTransfer);
      };
      window.addEventListener(type, listener, { signal: life.signal });
    };
    // Entering a child comes before leaving its parent, so the count is 0 only outside the window.
    on('dragenter', () => setDepth((before) => before + 1));
    on('dragleave', () => setDepth((before) => Math.max(0, before - 1)));
    on('dragover');
    on('drop', (data) => {
      setDepth(0);
      if (takeDrop) takeDrop(data);
      else openPicked([...data.files], filesOfDrop(data));
    });
    return () => life.abort();
  }, []);
  if (depth === 0) return null;
  return (
    <div className="drop-veil">
      <p className="card">Drop to open</p>
    </div>
  );
}
