import type { ButtonHTMLAttributes, JSX } from 'react';

/** Strokes on a grid of 16. */
const ICONS = {
  back: 'M13 8H3m4-4L3 8l4 4',
  forward: 'M3 8h10M9 4l4 4-4 4',
  up: 'M4 10l4-4 4 4',
  down: 'M4 6l4 4 4-4',
  plus: 'M3 8h10M8 3v10',
  minus: 'M3 8h10',
  close: 'M4 4l8 8M12 4l-8 8',
  fit: 'M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10',
  focus: 'M2 3v10M14 3v10M4.5 8h7M6.5 6l-2 2 2 2m3-4l2 2-2 2',
  search: 'M10.5 10.5L14 14M11.5 7a4.5 4.5 0 11-9 0 4.5 4.5 0 019 0',
  folder: 'M1.5 3.5h4.5l1.5 1.5h7v8h-13z',
  file: 'M3.5 1.5h6l3 3v10h-9zM9 1.5V5h3.5',
  download: 'M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11',
  image: 'M2 3h12v10H2zM2 11l3.5-3.5 3 3 2-2L14 12M10.5 5.8h.1',
  share: 'M8 10V2M5 4.5L8 2l3 2.5M5 7.5H3V14h10V7.5h-2',
  note: 'M2.5 2.5h11v8H8l-3 3v-3H2.5zM5 5.5h6M5 7.8h4',
  sun: 'M11 8a3 3 0 11-6 0 3 3 0 016 0M8 1v1.5m0 11V15M1 8h1.5m11 0H15M3 3l1 1m8 8l1 1M3 13l1-1m8-8l1-1',
  moon: 'M13.5 9.5A6 6 0 116.5 2.5a5 5 0 007 7',
  keyboard: 'M1.5 4h13v8h-13zM4 6.5h.1m2.5 0h.1m2.6 0h.1m2.6 0h.1M5 9.5h6',
  error: 'M14 8A6 6 0 112 8a6 6 0 0112 0M6 6l4 4m0-4l-4 4',
  warning: 'M8 2l6.5 11.5h-13zM8 6.5v3m0 2v.1',
  info: 'M14 8A6 6 0 112 8a6 6 0 0112 0M8 7.5V11m0-6v.1',
  check: 'M14 8A6 6 0 112 8a6 6 0 0112 0M5.5 8l2 2 3-4',
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg className={`icon ${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface IconButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  icon: IconName;
  label: string;
  shortcut?: string;
}

export function IconButton({ icon, label, shortcut, ...rest }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      className="icon-button"
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      {...rest}
    >
      <Icon name={icon} />
    </button>
  );
}

export function Logo(): JSX.Element {
  return (
    <svg width="20" height="20" viewBox="0 0 20 20" aria-hidden="true">
      <path d="M1 2h10v4H1zM1 14h7v4H1z" fill="#3d8fd1" />
      <path d="M12 2h7v4h-7zM15 8h4v4h-4zM9 14h10v4H9z" fill="#e8a93c" />
      <path d="M1 8h13v4H1z" fill="#d24f45" />
    </svg>
  );
}
