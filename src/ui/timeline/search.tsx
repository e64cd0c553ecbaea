import type { JSX } from 'react';
import { useStore } from 'zustand';
import { formatCount } from '../../base/units.ts';
import { EVENT_COLUMNS } from '../../protocol/rows/paged-tables.ts';
import { FilterInput } from '../filter/filter-input.tsx';
import { Icon, IconButton } from '../shell/icons.tsx';
import { useSession } from '../state/session.ts';
import { useView } from '../state/view-store.ts';
import { findMatch, searchOf, stopSearch, typeSearch } from './search-state.ts';

export const SEARCH_INPUT_ID = 'search';

export function Search(): JSX.Element {
  const session = useSession();
  const { text, isFilter, mistake, total, progress, match } = useStore(searchOf(session));
  const isOnMatch = useView(({ view }) => view.selection === match?.id);
  const position = match && isOnMatch ? `${formatCount(match.position)} of ` : '';
  const count = total === null ? '' : total === 0 ? 'none' : position + formatCount(total);
  return (
    <search className={`field search ${isFilter ? 'has-filter' : ''}`}>
      <Icon name="search" />
      <FilterInput
        id={SEARCH_INPUT_ID}
        type="search"
        aria-label="Search calls, markers and paths"
        placeholder="Search, or filter: bytes > 1MiB"
        value={text}
        columns={EVENT_COLUMNS}
        mistake={mistake}
        onChange={(typed) => typeSearch(session, typed)}
        onKeyDown={(event) => event.key === 'Enter' && findMatch(session, event.shiftKey ? 'previous' : 'next')}
      />
      <output className="quiet">{progress === null ? count : `${Math.floor(100 * progress)}%`}</output>
      {progress !== null && <IconButton icon="close" label="Stop the search" onClick={() => stopSearch(session)} />}
      <IconButton
        icon="up"
        label="Previous match"
        shortcut="Shift+Enter"
        disabled={!total}
        onClick={() => findMatch(session, 'previous')}
      />
      <IconButton
        icon="down"
        label="Next match"
        shortcut="Enter"
        disabled={!total}
        onClick={() => findMatch(session, 'next')}
      />
    </search>
  );
}
