import type { JSX } from 'react';
import { baseName, type Frame, functionOf, lineOf } from '../../protocol/stacks.ts';
import './stacks.css';

export function FrameWords({ frame }: { frame: Frame }): JSX.Element {
  return (
    <>
      <span className="frame-function" title={functionOf(frame)}>
        {functionOf(frame)}
      </span>
      <span className="frame-place quiet" title={frame.file || frame.module}>
        {lineOf(frame) || (frame.function && baseName(frame.module))}
      </span>
    </>
  );
}

/** A sampled stack in a tooltip, innermost first. `frames` go outermost first. */
export function SampleFacts({ frames, mostFrames }: { frames: Frame[]; mostFrames: number }): JSX.Element {
  return (
    <>
      <p className="event-name sampled">Sampled here</p>
      <ol className="frames">
        {frames
          .slice(-mostFrames)
          .reverse()
          .map((frame, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a recursive function has the same frame twice
            <li key={place}>
              <FrameWords frame={frame} />
            </li>
          ))}
        {frames.length > mostFrames && <li className="quiet">and {frames.length - mostFrames} more callers</li>}
      </ol>
    </>
  );
}
