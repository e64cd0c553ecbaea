import { hcl, lab } from 'd3';
import { CallKind, SHADE_COUNT, SHADES_PER_KIND } from '../protocol/vocabulary.ts';

export type ThemeName = 'light' | 'dark';

export interface Theme {
  name: ThemeName;
  background: string;
  /** Time outside any call. */
  track: string;
  grid: string;
  text: string;
  quietText: string;
  accent: string;
  danger: string;
  /** Calls that are not highlighted, while others are. */
  dim: string;
  /** By `Name.shade`: a call's colour, and that of a label on it. */
  shades: string[];
  inks: string[];
  markers: string[];
}

export const KIND_LABELS: Record<CallKind, string> = {
  [CallKind.region]: 'User regions',
  [CallKind.runtime]: 'Runtime',
  [CallKind.gpuCompute]: 'GPU compute',
  [CallKind.gpuCopy]: 'GPU copies',
  [CallKind.gpuCommunication]: 'GPU communication',
  [CallKind.fileIo]: 'File I/O',
  [CallKind.otherMpi]: 'Other MPI',
  [CallKind.pointToPoint]: 'Point-to-point',
  [CallKind.waiting]: 'Waiting',
  [CallKind.collective]: 'Collectives',
};

// Hue, chroma, and lightness in the light and the dark theme. Families whose hues look alike to colour-blind
// readers (red, amber and green; blue and purple) are set apart by lightness.
const FAMILIES: Record<CallKind, [number, number, number, number]> = {
  [CallKind.region]: [178, 22, 78, 44],
  [CallKind.runtime]: [80, 4, 80, 34],
  [CallKind.gpuCompute]: [282, 48, 46, 60],
  [CallKind.gpuCopy]: [350, 40, 56, 80],
  [CallKind.gpuCommunication]: [62, 70, 68, 70],
  [CallKind.fileIo]: [326, 42, 40, 76],
  [CallKind.otherMpi]: [268, 12, 68, 46],
  [CallKind.pointToPoint]: [262, 44, 56, 58],
  [CallKind.waiting]: [33, 60, 52, 54],
  [CallKind.collective]: [76, 64, 76, 76],
};

// Hue and lightness, from the family's own.
const SHADE_STEPS = [
  [0, 0],
  [-12, 11],
  [8, -10],
  [-20, 5],
  [12, 7],
  [-8, -6],
  [16, -3],
  [3, 14],
];

function shadesOf(name: ThemeName): string[] {
  return Array.from({ length: SHADE_COUNT }, (_, shade) => {
    const kind = Math.floor(shade / SHADES_PER_KIND) as CallKind;
    const [hue, chroma, onLight, onDark] = FAMILIES[kind];
    const [hueStep, lightStep] = SHADE_STEPS[shade % SHADES_PER_KIND];
    const base = name === 'light' ? onLight : onDark;
    // A pale family has little room above it before it meets the background.
    const lightness = base + (base > 70 && lightStep > 0 ? lightStep * 0.6 : lightStep);
    const hueSpread = kind === CallKind.region ? 2.2 : kind === CallKind.collective ? -0.9 : 1;
    return hcl(hue + hueStep * hueSpread, chroma * (lightStep > 9 ? 0.78 : 1), lightness).formatHex();
  });
}

function withShades(theme: Omit<Theme, 'shades' | 'inks'>): Theme {
  const shades = shadesOf(theme.name);
  return { ...theme, shades, inks: shades.map((shade) => (lab(shade).l > 57 ? '#14181f' : '#ffffff')) };
}

export const THEMES: Record<ThemeName, Theme> = {
  light: withShades({
    name: 'light',
    background: '#ffffff',
    track: '#f1f2f4',
    grid: '#dfe2e7',
    text: '#1b2029',
    quietText: '#5c6573',
    accent: '#2457d6',
    danger: '#b92d20',
    dim: '#d9dce1',
    markers: ['#1b2029', '#007a5e', '#c2187a', '#1d4ed8', '#9a5200', '#6d28d9', '#00758f'],
  }),
  dark: withShades({
    name: 'dark',
    background: '#14171c',
    track: '#20242b',
    grid: '#30353e',
    text: '#e7eaef',
    quietText: '#9ba4b2',
    accent: '#86abff',
    danger: '#ff8f82',
    dim: '#383e48',
    markers: ['#f4f6f9', '#4fe0b0', '#ff8ac6', '#9dbcff', '#ffc470', '#c9a8ff', '#6fdcf2'],
  }),
};

export function colourOfKind(theme: Theme, kind: number): string {
  return theme.shades[kind * SHADES_PER_KIND];
}

export function packColour(colour: string): number {
  return Number.parseInt(colour.slice(1), 16);
}
