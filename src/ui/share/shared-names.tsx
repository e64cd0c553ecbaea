import { type JSX, useState } from 'react';
import { formatCount } from '../../base/units.ts';
import type { OwnName } from '../../protocol/share.ts';

const MOST_SHOWN = 200;

interface Props {
  names: OwnName[];
  kept: string[];
  onChange(kept: string[]): void;
}

/** The user's own names, with a tick for each that anonymising should leave. */
export function SharedNames({ names, kept, onChange }: Props): JSX.Element {
  const [search, setSearch] = useState('');
  if (names.length === 0) return <p className="quiet">This trace has no names of your own.</p>;
  const found = names.filter(({ text }) => text.toLowerCase().includes(search.toLowerCase()));
  const ticked = new Set(kept);
  const areAllTicked = found.every(({ text }) => ticked.has(text));
  function tick(changed: OwnName[], isKept: boolean): void {
    for (const { text } of changed) ticked[isKept ? 'add' : 'delete'](text);
    onChange([...ticked]);
  }
  return (
    <fieldset className="own-names" data-testid="own-names">
      <legend className="quiet">
        Tick your own names to keep them: {formatCount(kept.length)} of {formatCount(names.length)}
      </legend>
      <div className="actions">
        <input
          className="spring"
          type="search"
          aria-label="Find a name"
          placeholder="Find a name"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <button type="button" className="link" disabled={found.length === 0} onClick={() => tick(found, !areAllTicked)}>
          {areAllTicked ? 'Untick' : 'Tick'} {search ? 'these' : 'all'}
        </button>
      </div>
      <ul>
        {found.slice(0, MOST_SHOWN).map((name) => (
          <li key={name.text}>
            <label>
              <input
                className="tick"
                type="checkbox"
                checked={ticked.has(name.text)}
                onChange={(event) => tick([name], event.target.checked)}
              />
              <span className="spring" title={name.text}>
                {name.text}
              </span>
              <span className="quiet">{name.kind}</span>
            </label>
          </li>
        ))}
        {found.length > MOST_SHOWN && <li className="quiet">and {formatCount(found.length - MOST_SHOWN)} more</li>}
      </ul>
    </fieldset>
  );
}
