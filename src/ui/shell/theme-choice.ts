import { create } from 'zustand';
import { THEMES, type Theme, type ThemeName } from '../../scene/theme.ts';
import { withStorage } from '../state/storage.ts';

const STORAGE_KEY = 'rankline.theme';
const CSS_COLOURS = ['background', 'track', 'grid', 'text', 'quietText', 'accent', 'danger'] as const;

export const useTheme = create<{ theme: Theme }>(() => ({ theme: THEMES.light }));

/** The style sheets take their colours from the timeline's theme, so that the two cannot drift apart. */
function applyTheme(name: ThemeName): void {
  const root = document.documentElement;
  root.dataset.theme = root.style.colorScheme = name;
  for (const key of CSS_COLOURS) root.style.setProperty(`--${key}`, THEMES[name][key]);
  useTheme.setState({ theme: THEMES[name] });
}

/** Follows the system's theme until the user picks one. */
export function followTheme(): void {
  const prefersDark = matchMedia('(prefers-color-scheme: dark)');
  const update = (): void => {
    const chosen = withStorage((storage) => storage.getItem(STORAGE_KEY));
    applyTheme(chosen === 'light' || chosen === 'dark' ? chosen : prefersDark.matches ? 'dark' : 'light');
  };
  prefersDark.addEventListener('change', update);
  update();
}

export function switchTheme(): void {
  const name = useTheme.getState().theme.name === 'light' ? 'dark' : 'light';
  withStorage((storage) => storage.setItem(STORAGE_KEY, name));
  applyTheme(name);
}
