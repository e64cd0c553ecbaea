import { addTo } from '../../base/maps.ts';
import { STATE_NAMES } from './extrae-names.ts';

// The .pcf names states, event types and values. The .row names nodes and threads. Both are optional.

export interface TypeLabels {
  label: string;
  /** The number of its gradient. Extrae gives 7 to hardware counters. */
  gradient: number;
  /** Shared by the types of one block. */
  values: Map<number, string>;
  /** Values are written multiplied by ten to this power. */
  precision: number;
}

export interface Labels {
  states: Map<number, string>;
  types: Map<number, TypeLabels>;
}

function linesOf(text: string): string[] {
  return text.split(/[\r\n]+/).map((line) => line.trim());
}

export function parsePcf(text: string): Labels {
  const labels: Labels = { states: new Map(), types: new Map() };
  let section = '';
  let block: TypeLabels[] = [];
  let values = new Map<number, string>();
  for (const line of linesOf(text)) {
    const [, keyword, rest = line] = /^([a-z_]+)\b\s*(.*)$/i.exec(line) ?? [];
    if (keyword) section = keyword.toUpperCase();
    if (keyword && section === 'EVENT_TYPE') [block, values] = [[], new Map()];
    const [, number, label] = /^(-?\d+)\s*(.*)$/.exec(rest) ?? [];
    if (number === undefined) continue;
    if (section === 'STATES') labels.states.set(Number(number), label);
    else if (section === 'VALUES') values.set(Number(number), label);
    else if (section === 'PRECISION') for (const type of block) type.precision = Math.min(18, Number(number));
    else if (section === 'EVENT_TYPE') {
      const [, type, name] = /^(\d+)\s*(.*)$/.exec(label) ?? [];
      if (type === undefined) continue;
      const entry = { label: name, gradient: Number(number), values, precision: 0 };
      block.push(entry);
      labels.types.set(Number(type), entry);
    }
  }
  numberRepeatedLabels(labels.types);
  return labels;
}

/** Types with one label would otherwise become one marker or counter. */
function numberRepeatedLabels(types: Map<number, TypeLabels>): void {
  const uses = new Map<string, number>();
  for (const { label } of types.values()) addTo(uses, label, 1);
  for (const [type, entry] of types) {
    if (entry.label !== '' && uses.get(entry.label) !== 1) entry.label += ` (${type})`;
  }
}

/** The labels of each level, by the level's name in upper case. */
export function parseRow(text: string): Map<string, string[]> {
  const levels = new Map<string, string[]>();
  let labels: string[] = [];
  for (const line of linesOf(text)) {
    const level = /^LEVEL\s+(\w+)\s+SIZE\b/i.exec(line)?.[1];
    if (level) {
      labels = [];
      levels.set(level.toUpperCase(), labels);
    } else if (line !== '') labels.push(line);
  }
  return levels;
}

export function stateTextOf(state: number, { states }: Labels): string {
  const text = states.get(state) || (STATE_NAMES.get(state) ?? `State ${state}`);
  // A state that is named after an MPI call must not be counted as one.
  return /^p?mpi_/i.test(text) ? `In ${text}` : text;
}
