import { type JSX, useState } from 'react';
import type { FigureOptions } from '../../scene/export/figure.ts';
import { PAPER_DPI, PAPER_FONT_PT, PX_PER_UNIT, type Unit } from '../../scene/export/figure-size.ts';
import { hasCounters } from '../../scene/figure.ts';
import { Segments } from '../shell/segments.tsx';
import { useTrace } from '../state/session.ts';
import { useView } from '../state/view-store.ts';

const UNITS = (['px', 'mm', 'in'] as const).map((unit): [Unit, string] => [unit, unit]);
const SCALES = [1, 2, 3, 4].map((scale): [string, string] => [`${scale}`, `${scale}×`]);
const DENSITIES = [150, 300, 600].map((dpi): [string, string] => [`${dpi / PX_PER_UNIT.in}`, `${dpi} dpi`]);
/** One column of a two-column journal. */
const COLUMN = { mm: { width: 85, height: 55 }, in: { width: 3.4, height: 2.2 } };

interface FieldsProps {
  options: FigureOptions;
  choose(change: Partial<FigureOptions>): void;
  /** Goes back to the size of the screen. */
  forgetSize(): void;
}

function NumberField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number;
  onChange(value: number): void;
}): JSX.Element {
  // Half a number, such as `3.`, must stay as it is typed.
  const [typed, setTyped] = useState('');
  return (
    <label className="field size">
      {label}
      <input
        type="number"
        step="any"
        value={Number(typed) === value ? typed : Number(value.toFixed(2))}
        onChange={({ target }) => {
          setTyped(target.value);
          onChange(Number(target.value));
        }}
      />
    </label>
  );
}

export function SizeFields({ options, choose, forgetSize }: FieldsProps): JSX.Element {
  const { width, height, unit, fontPt, scale } = options;
  function changeUnit(next: Unit): void {
    const factor = PX_PER_UNIT[unit] / PX_PER_UNIT[next];
    if (next === unit) return;
    if (next === 'px') forgetSize();
    else if (unit !== 'px') choose({ unit: next, width: width * factor, height: height * factor });
    else
      choose({
        unit: next,
        ...COLUMN[next],
        isTrimmed: false,
        fontPt: PAPER_FONT_PT,
        scale: PAPER_DPI / PX_PER_UNIT.in,
        theme: 'light',
      });
  }
  return (
    <div className="actions">
      <NumberField label="Width" value={width} onChange={(value) => choose({ width: value })} />
      <NumberField label="Height" value={height} onChange={(value) => choose({ height: value, isTrimmed: false })} />
      <Segments label="Unit" options={UNITS} value={unit} onChange={changeUnit} />
      <NumberField label="Font, pt" value={fontPt} onChange={(value) => choose({ fontPt: value })} />
      <Segments
        label="Pixels"
        options={unit === 'px' ? SCALES : DENSITIES}
        value={`${scale}`}
        onChange={(value) => choose({ scale: Number(value) })}
      />
    </div>
  );
}

export function Switches({ options, choose }: Omit<FieldsProps, 'forgetSize'>): JSX.Element {
  const view = useView((state) => state.view);
  const canShowCounters = useTrace(({ info }) => !!info && hasCounters(info));
  const hasOpenedRows = view.rowMode === 'open' || view.openedRanks.length > 0;
  const switches = [
    ['hasStamp', 'Stamp', options.hasStamp],
    ['hasLegend', 'Legend', options.hasLegend],
    ['showsArrows', 'Arrows', options.showsArrows ?? view.showsArrows],
    ['showsCounters', 'Counters', options.showsCounters ?? hasOpenedRows],
    ['isFromZero', 'Time from zero', options.isFromZero],
  ] as const;
  return (
    <>
      {switches.map(
        ([key, label, isOn]) =>
          (key !== 'showsCounters' || canShowCounters) && (
            <label key={key} className="check">
              <input type="checkbox" checked={isOn} onChange={() => choose({ [key]: !isOn })} />
              {label}
            </label>
          ),
      )}
    </>
  );
}
