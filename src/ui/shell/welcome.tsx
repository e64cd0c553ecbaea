import type { JSX } from 'react';
import { CallKind } from '../../protocol/vocabulary.ts';
import { colourOfKind } from '../../scene/theme.ts';
import { usePage } from '../state/page.ts';
import { Picker } from './pickers.tsx';
import { Samples } from './samples.tsx';
import { useTheme } from './theme-choice.ts';
import { useFormats } from './use-formats.ts';

/** Four ranks compute, exchange and meet, twice; the third is late. */
function Sketch(): JSX.Element {
  const { theme } = useTheme();
  const { region, pointToPoint, waiting, collective } = CallKind;
  const bars = [
    [52, 22],
    [64, 10],
    [104, 0],
    [44, 34],
  ].flatMap(([work, wait], rank) =>
    [0, 182].flatMap((start) => {
      let x = start;
      return [
        [region, work],
        [pointToPoint, 22],
        [waiting, wait],
        [collective, 156 - work - wait],
      ].map(([kind, width]) => {
        x += width;
        return { x: x - width, y: rank * 20, width: width - 2, fill: colourOfKind(theme, kind) };
      });
    }),
  );
  return (
    <svg className="sketch" viewBox="0 0 358 74" aria-hidden="true">
      {bars.map((bar) => bar.width > 0 && <rect key={`${bar.x} ${bar.y}`} height="14" rx="2" {...bar} />)}
    </svg>
  );
}

export function Welcome(): JSX.Element | null {
  const isLoading = usePage(({ isOpening }) => isOpening);
  const { read } = useFormats();
  if (isLoading) return null;
  return (
    <div className="welcome">
      <section className="drop-zone">
        <Sketch />
        <h2>Drop a trace folder here</h2>
        <p className="quiet">See every rank on one timeline. The files are read in this browser and go nowhere else.</p>
        <div className="actions">
          <Picker kind="folder" className="button primary">
            Choose a folder
          </Picker>
          <Picker kind="file" className="button">
            Choose files
          </Picker>
        </div>
        <p className="quiet small">
          {read.join(' · ')}
          <br />
          as they are, or packed as .gz, .zip, .tar or .tar.gz
        </p>
      </section>
      <Samples />
    </div>
  );
}
