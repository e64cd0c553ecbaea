import type { JSX } from 'react';

interface SegmentsProps<Value> {
  label: string;
  /** Each one's value, its text, and a hint. */
  options: [Value, string, string?][];
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** A choice between a few values, all in sight. */
export function Segments<Value extends string>({ label, options, value, onChange }: SegmentsProps<Value>): JSX.Element {
  return (
    <fieldset className="segments" aria-label={label}>
      <span className="quiet">{label}</span>
      <div>
        {options.map(([option, text, hint]) => (
          <button
            key={option}
            type="button"
            title={hint}
            aria-pressed={option === value}
            onClick={() => onChange(option)}
          >
            {text}
          </button>
        ))}
      </div>
    </fieldset>
  );
}
