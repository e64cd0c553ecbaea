import { type InputHTMLAttributes, type JSX, type KeyboardEvent, useId, useRef, useState } from 'react';
import { completionsAt } from '../../protocol/filter/complete.ts';
import type { FilterError } from '../../protocol/filter/tokens.ts';
import type { ColumnInfo } from '../../protocol/rows/batch.ts';
import { useTraceInfo } from '../state/session.ts';
import './filter.css';

function Mistake({ filter, mistake: { problem, place } }: { filter: string; mistake: FilterError }): JSX.Element {
  return (
    <div className="filter-mistake" role="alert">
      <code>
        {filter.slice(0, place.from)}
        <mark>{filter.slice(place.from, place.to) || ' '}</mark>
        {filter.slice(place.to)}
      </code>
      <p className="fault">{problem[0].toUpperCase() + problem.slice(1)}</p>
    </div>
  );
}

interface FilterInputProps extends Omit<InputHTMLAttributes<HTMLInputElement>, 'onChange'> {
  value: string;
  columns: readonly ColumnInfo[];
  mistake: FilterError | null;
  onChange(text: string): void;
}

/** An input that completes columns and names, and points at a mistake. Put it in a `.field`. */
export function FilterInput({ value, columns, mistake, onChange, onKeyDown, ...more }: FilterInputProps): JSX.Element {
  const { names } = useTraceInfo();
  const listId = useId();
  const input = useRef<HTMLInputElement>(null);
  const [caret, setCaret] = useState<number | null>(null);
  const [active, setActive] = useState(-1);
  const valuesOf = (column: string): string[] => (column === 'name' ? names.map(({ text }) => text) : []);
  const { from, to, options } = completionsAt(value, caret ?? 0, columns, valuesOf);
  const isOpen = caret !== null && options.length > 0;
  const change = (text: string, at: number | null): void => {
    onChange(text);
    setCaret(at);
    setActive(-1);
  };
  const complete = (option: number): void => {
    const element = input.current as HTMLInputElement;
    element.setRangeText(`${options[option].text} `, from, to, 'end');
    change(element.value, element.selectionStart);
  };
  const press = (event: KeyboardEvent<HTMLInputElement>): void => {
    const { key } = event;
    const isTaken = key === 'Enter' ? active >= 0 : key === 'Tab' && !event.shiftKey && (active >= 0 || to > from);
    if (isOpen && isTaken) complete(Math.max(0, active));
    else if (isOpen && key === 'ArrowDown') setActive((active + 1) % options.length);
    else if (isOpen && key === 'ArrowUp') setActive(active <= 0 ? options.length - 1 : active - 1);
    else if (key === 'ArrowDown') setCaret(event.currentTarget.selectionStart);
    else {
      if (key.length > 1) setCaret(null);
      onKeyDown?.(event);
      return;
    }
    event.preventDefault();
  };
  return (
    <>
      <input
        {...more}
        ref={input}
        aria-controls={listId}
        aria-autocomplete="list"
        aria-activedescendant={isOpen && active >= 0 ? `${listId}-${active}` : undefined}
        aria-invalid={mistake !== null && !isOpen}
        autoComplete="off"
        spellCheck={false}
        value={value}
        onChange={({ target }) => change(target.value, target.selectionStart)}
        onClick={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
        onBlur={() => setCaret(null)}
        onKeyDown={press}
      />
      <div className="card filter-help" hidden={!isOpen && !mistake}>
        {!isOpen && mistake && <Mistake filter={value} mistake={mistake} />}
        <div id={listId} role="listbox" aria-label="Completions" hidden={!isOpen}>
          {isOpen &&
            options.map(({ text, hint }, option) => (
              <div
                key={text}
                id={`${listId}-${option}`}
                ref={(element) => (option === active ? element?.scrollIntoView({ block: 'nearest' }) : undefined)}
                role="option"
                tabIndex={-1}
                aria-selected={option === active}
                onMouseDown={(event) => {
                  // The input keeps the focus.
                  event.preventDefault();
                  complete(option);
                }}
              >
                <code>{text}</code>
                <span className="quiet">{hint}</span>
              </div>
            ))}
        </div>
      </div>
    </>
  );
}
